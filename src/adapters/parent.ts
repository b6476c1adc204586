// An engine's camera may have a parent, whose space it is placed in.
import { aimAlong } from '../camera/aim.js';
import type { CameraState } from '../camera/state.js';
import { add, equalSixteen, type Matrix, normalize, set, subtract } from '../math/arithmetic.js';
import { cross, dot, times } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import { isInUse } from './engine-camera.js';

/** Most cameras that have a parent are in a scene's root. */
const IDENTITY = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

export const hasEffect = (parent: Matrix): boolean => isInUse(parent) && !equalSixteen(parent, IDENTITY);

/** A parent's three axes and its origin. */
const columnsOf = (parent: Matrix): Matrix[] =>
  [0, 4, 8, 12].map((start) => (isInUse(parent) ? parent : IDENTITY).subarray(start));

/** 0 for a parent that is scaled to nothing, which has no space of its own. */
export function volumeOf(parent: Matrix): number {
  const [x, y, z] = columnsOf(parent);
  return dot(x, cross(y, z));
}

/** Applies a linear map, given by its rows, to the eye and to the way that it faces. */
function transform(state: CameraState, [x, y, z]: Vec3[]): void {
  const { position, forward, up } = state;
  for (const v of [position, forward, up]) set(v, dot(x, v), dot(y, v), dot(z, v));
  normalize(forward, forward);
  normalize(up, up);
  aimAlong(state, forward, up);
}

/** Turns a state from the world's space into its parent's. */
export function enterParent(state: CameraState, parent: Matrix): void {
  const [x, y, z, origin] = columnsOf(parent);
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const volume = dot(x, rows[0]);
  if (volume === 0) return;
  const inverse = rows.map((row) => times(row, 1 / volume));
  subtract(state.position, state.position, origin);
  transform(state, inverse);
}

export function leaveParent(state: CameraState, parent: Matrix): void {
  const [x, y, z, origin] = columnsOf(parent);
  const rows = [0, 1, 2].map((i): Vec3 => [x[i], y[i], z[i]]);
  transform(state, rows);
  add(state.position, state.position, origin);
}
