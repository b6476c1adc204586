import type { ReadonlyCamera, Vec3 } from 'eyepoint';
import type { FormatName } from 'eyepoint/formats';
import { Matrix3, Vector3 } from 'three';
import { meanOuterProduct } from '../../src/formats/analysis/statistics.js';
import { roughUpOf } from '../../src/formats/analysis/upright.js';
import { axisAlong, UP_AXES, worldUpOf } from './axes.js';

/** How much the cameras' headings must differ before their level horizons outweigh their mean up. */
const DOUBT = 0.01;
/** Radians. A set that leans less than this is taken to have been stood upright already. */
const SNAP = 0.04;

/**
 * Which way is up for photographs whose file does not say. People hold a camera's right axis level however they
 * tilt it, so up is what the right axes have least of, and the cameras' mean up settles what that leaves open.
 * Unlike `estimateUp`, it trusts the right axes by degrees, and snaps to a world axis.
 */
export function uprightOf(cameras: readonly ReadonlyCamera[]): Vec3 {
  const guess = roughUpOf(cameras);
  if (!guess) return cameras[0].worldUp;
  const rights = meanOuterProduct(cameras.map(({ right }) => [right, right]));
  const spread = new Matrix3().fromArray(
    rights.flatMap((row, i) => row.map((value, j) => (i === j ? value + DOUBT : value))),
  );
  spread.invert();
  const estimate = new Vector3(...guess);
  // Inverse iteration. Where the headings are well spread, each round leaves a fiftieth of the guess's error.
  for (let round = 0; round < 3; round++) estimate.applyMatrix3(spread).normalize();
  const up = estimate.toArray();
  const axis = axisAlong(up, SNAP);
  return axis ? UP_AXES[axis].up : up;
}

/** glTF and Eyepoint's JSON say which way is up, but photographs that were converted to them only inherit a default. */
export function upOfSet(format: FormatName, cameras: readonly ReadonlyCamera[]): Vec3 {
  if (!/^(gltf|eyepoint)/.test(format)) return uprightOf(cameras);
  const { worldUp, convention, lens } = cameras[0];
  const declared = new Vector3(...worldUp);
  const isChosen = declared.angleTo(new Vector3(...worldUpOf(convention))) > 1e-6;
  const isLevel = ({ right, up }: ReadonlyCamera) =>
    Math.abs(declared.dot(new Vector3(...right))) < SNAP && declared.dot(new Vector3(...up)) > -SNAP;
  const isTooFewToTell = cameras.length < 3 && lens.kind !== 'calibrated';
  return isChosen || isTooFewToTell || cameras.every(isLevel) ? worldUp : uprightOf(cameras);
}
