// An engine's camera may have a parent, whose space it is placed in.
import { aimAlong } from '../camera/aim.js';
import type { CameraState } from '../camera/state.js';
import {
  equalSixteen,
  type Matrix,
  matrix,
  multiplyMatrices,
  normalize,
  transformPoint,
  vector,
} from '../math/arithmetic.js';
import { cross, dot } from '../math/tuples.js';
import { isInUse } from './engine-camera.js';

/** Most cameras that have a parent are in a scene's root. */
const IDENTITY = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

const inverse = matrix();
const linear = matrix();
const forward = vector();
const up = vector();

/** Inverts a parent's matrix, which has no perspective. False if it is scaled to nothing. */
function invert(out: Matrix, parent: Matrix): boolean {
  const [x, y, z, origin] = [0, 4, 8, 12].map((start) => parent.subarray(start));
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const volume = dot(x, rows[0]);
  out.set(IDENTITY);
  rows.forEach((row, i) => {
    for (let j = 0; j < 4; j++) out[4 * j + i] = (row[j] ?? -dot(row, origin)) / volume;
  });
  return volume !== 0;
}

export const hasEffect = (parent: Matrix): boolean => isInUse(parent) && !equalSixteen(parent, IDENTITY);

export function transform(state: CameraState, by: Matrix): void {
  transformPoint(state.position, state.position, by);
  linear.set(by);
  linear[12] = linear[13] = linear[14] = 0;
  transformPoint(forward, state.forward, linear);
  transformPoint(up, state.up, linear);
  normalize(forward, forward);
  normalize(up, up);
  aimAlong(state, forward, up);
}

/** Turns a state into its parent's space. A parent that is scaled to nothing has none. */
export function enterParent(state: CameraState, parent: Matrix): void {
  if (invert(inverse, parent)) transform(state, inverse);
}

/** What has happened to a parent's children; nothing if it is or was scaled to nothing. */
export function motionOf(before: Matrix, now: Matrix): Matrix | undefined {
  const [from, to] = [before, now].map((parent) => (isInUse(parent) ? parent : IDENTITY));
  const motion = matrix();
  if (!invert(motion, to) || !invert(motion, from)) return undefined;
  multiplyMatrices(motion, to, motion);
  return motion;
}
