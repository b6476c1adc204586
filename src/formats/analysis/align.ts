// The rotation, scale and translation that fit one set of cameras to another.

import { determinant, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { conventions } from '../../camera/conventions.js';
import { stateOf } from '../../camera/readonly-camera.js';
import { nearest, rotationBetween, turnOf } from '../../math/rotations.js';
import { distanceBetween, dot, lengthOf, minus } from '../../math/tuples.js';
import type { Named } from '../format.js';
import { withNodeOf } from '../scene/extrinsics.js';
import type { Rows } from '../scene/pose-matrix.js';
import { type Pair, pairsOf } from './pairs.js';
import { meanOf, meanOuterProduct } from './statistics.js';

/** How well the `alignTo` option of `adjustCameras` fitted the cameras to the reference ones. */
export interface Alignment {
  /** How many cameras were paired with a reference camera. */
  readonly matched: number;
  /** Whether they were paired by their names or by their timestamps. */
  readonly by: 'name' | 'time';
  /**
   * The root mean square distance that remains between paired positions, in the reference's units. For a trajectory
   * this is the absolute trajectory error (ATE).
   */
  readonly residual: number;
  /** The same for the angle between paired orientations, in radians. */
  readonly angleResidual: number;
}

/** How far some cameras are from the reference ones, as they stand. Both errors are those of evo's APE. */
export function errorsBetween(ours: readonly Named[], theirs: readonly Named[]): Alignment {
  const { pairs, by } = pairsOf(ours, theirs);
  const rootMeanSquare = (errorOf: (pair: Pair) => number) =>
    Math.sqrt(pairs.reduce((sum, pair) => sum + errorOf(pair) ** 2, 0) / pairs.length);
  const orientationOf = ({ camera }: Named) =>
    withNodeOf(stateOf(camera).spaces.handedness < 0 ? conventions.openCV : conventions.unity, camera)
      .orientation;
  return {
    matched: pairs.length,
    by,
    residual: rootMeanSquare(([a, b]) => distanceBetween(a.camera.position, b.camera.position)),
    angleResidual: rootMeanSquare(([a, b]) =>
      lengthOf(turnOf(nearest(rotationBetween(orientationOf(a), orientationOf(b))))),
    ),
  };
}

/** Umeyama's least-squares fit of the cameras' centres. A rigid one has no scale. */
export function fitTo(ours: readonly Named[], theirs: readonly Named[], isRigid: boolean): Rows {
  const { pairs } = pairsOf(ours, theirs);
  const [from, to] = [0, 1].map((side) => pairs.map((pair) => pair[side].camera.position));
  const [fromMean, toMean] = [meanOf(from), meanOf(to)];
  const offsets = from.map((point, i) => [minus(to[i], toMean), minus(point, fromMean)] as const);
  const {
    leftSingularVectors: u,
    rightSingularVectors: v,
    diagonal,
  } = new SingularValueDecomposition(meanOuterProduct(offsets));
  if (!(diagonal[1] > 1e-12 * diagonal[0]))
    throw new RangeError('the matched cameras lie on one line, which leaves the turn about it open');
  const sign = Math.sign(determinant(u) * determinant(v));
  const variance = offsets.reduce((sum, [, offset]) => sum + dot(offset, offset), 0) / offsets.length;
  const scale = isRigid ? 1 : (diagonal[0] + diagonal[1] + sign * diagonal[2]) / variance;
  const linear = u
    .mmul(Matrix.diag([scale, scale, sign * scale]))
    .mmul(v.transpose())
    .to2DArray();
  return linear.map(([x, y, z], i) => [x, y, z, toMean[i] - dot([x, y, z], fromMean)]);
}
