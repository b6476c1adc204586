// Which way is up in a scene, as its cameras suggest.
import { SingularValueDecomposition } from 'ml-matrix';
import { type ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import { arc, rotated } from '../../math/rotations.js';
import { across, distanceBetween, dot, lengthOf, minus, times, unitOf } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { linearRows, type Rows } from '../scene/pose-matrix.js';
import type { FormatName } from '../types.js';
import { meanOf, meanOuterProduct } from './statistics.js';

/** The variance that the cameras' rights must have in a second direction to span a plane: about 8 degrees either way. */
const LEAST_SPREAD = 0.02;

/** Radians. A set that leans less than this may have been stood upright already. */
const SLIGHT = 0.04;
// biome-ignore format: by axis
const AXES: readonly Vec3[] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/** A first guess at up, of any length: the mean of the cameras' own. Nothing if they suggest none. */
function roughUpOf(cameras: readonly ReadonlyCamera[]): Vec3 | undefined {
  const meanUp = meanOf(cameras.map(({ up }) => up));
  const meanBack = meanOf(cameras.map(({ forward }) => times(forward, -1)));
  // A survey from the air looks straight down, on headings whose ups cancel.
  const guess = lengthOf(meanUp) < 0.3 * lengthOf(meanBack) ? meanBack : meanUp;
  return lengthOf(guess) > 1e-6 ? guess : undefined;
}

/** People hold a camera level, so up is across all the rights. Where those all agree, the rough guess decides. */
function estimateUp(cameras: readonly ReadonlyCamera[]): Vec3 {
  const rights = new SingularValueDecomposition(meanOuterProduct(cameras.map(({ right }) => [right, right])));
  const [main, , normal] = rights.rightSingularVectors.transpose().to2DArray() as unknown as Vec3[];
  if (rights.diagonal[1] <= LEAST_SPREAD) return unitOf(across(roughUpOf(cameras) ?? cameras[0].up, main));
  // Of the normal's two ends, the one that the cameras' tops lean to, or else the one that they look away from.
  const lean = meanOf(cameras.map(({ up, forward }) => minus(up, times(forward, 0.1))));
  return times(normal, Math.sign(dot(normal, lengthOf(lean) > 1e-6 ? lean : cameras[0].up)) || 1);
}

/** An axis of the world, if it is near the estimate and the cameras are about as level by it. */
function snapped(estimate: Vec3, cameras: readonly ReadonlyCamera[]): Vec3 {
  const tiltBy = (up: Vec3) =>
    Math.sqrt(cameras.reduce((sum, { right }) => sum + dot(right, up) ** 2, 0) / cameras.length);
  const axis = AXES.find((one) => dot(one, estimate) > Math.cos(SLIGHT));
  return axis && tiltBy(axis) <= 2 * tiltBy(estimate) + 1e-9 ? axis : estimate;
}

/** glTF and Eyepoint's JSON say which way is up, but photographs that were converted to them only inherit a default. */
function isSaid(cameras: readonly ReadonlyCamera[]): boolean {
  const [{ worldUp, lens }] = cameras;
  const isChosen = distanceBetween(worldUp, stateOf(cameras[0]).spaces.world.up) > 1e-6;
  const isLevel = ({ right, up }: ReadonlyCamera) =>
    Math.abs(dot(worldUp, right)) < SLIGHT && dot(worldUp, up) > -SLIGHT;
  const isTooFewToTell = cameras.length < 3 && lens.kind !== 'calibrated';
  return isChosen || isTooFewToTell || cameras.every(isLevel);
}

/** Which way is up for a file's cameras. The command and the viewer's page both ask here. */
export function upOf(cameras: readonly ReadonlyCamera[], format?: FormatName): Vec3 {
  if (/^(gltf|eyepoint)/.test(format ?? '') && isSaid(cameras)) return cameras[0].worldUp;
  return snapped(estimateUp(cameras), cameras);
}

/** The least rotation that makes a scene's up the world's. */
export function uprightFor(up: Vec3, worldUp: Vec3): Rows {
  const rotation = arc(up, worldUp, [worldUp[1], worldUp[2], worldUp[0]]);
  return linearRows((axis) => rotated(axis, rotation));
}
