import { cross, type Vector, vector } from './arithmetic.js';

/** Three perpendicular unit vectors. Coordinates *in* a frame are always (right, up, forward). */
export interface Frame {
  readonly right: Vector;
  readonly up: Vector;
  readonly forward: Vector;
}

export const frame = (): Frame => ({ right: vector(), up: vector(), forward: vector() });

/** How far `v` reaches along each of the frame's axes. */
export function toFrame(out: Vector, { right, up, forward }: Frame, v: Vector): void {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  out[0] = right[0] * x + right[1] * y + right[2] * z;
  out[1] = up[0] * x + up[1] * y + up[2] * z;
  out[2] = forward[0] * x + forward[1] * y + forward[2] * z;
}

/** The vector that has the given coordinates in the frame. */
export function fromFrame(out: Vector, { right, up, forward }: Frame, coordinates: Vector): void {
  const r = coordinates[0];
  const u = coordinates[1];
  const f = coordinates[2];
  out[0] = right[0] * r + up[0] * u + forward[0] * f;
  out[1] = right[1] * r + up[1] * u + forward[1] * f;
  out[2] = right[2] * r + up[2] * u + forward[2] * f;
}

/** Radians between two directions below which their cross product is mostly rounding. */
export const PARALLEL = 1e-8;

/** Normalises in place. False, with `v` left alone, if it is too short to have a direction. */
function makeUnit(v: Vector): boolean {
  const size = Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  if (size < PARALLEL) return false;
  for (let i = 0; i < 3; i++) v[i] /= size;
  return true;
}

/** The next axis in the cycle right, up, forward, from the two before it. False if those are parallel. */
export function thirdAxis(out: Vector, handedness: number, first: Vector, second: Vector): boolean {
  if (handedness > 0) cross(out, first, second);
  else cross(out, second, first);
  return makeUnit(out);
}

/** Lays a unit vector on the plane across `up`. False if it stands along `up`. */
export function flatten(out: Vector, v: Vector, up: Vector): boolean {
  const height = v[0] * up[0] + v[1] * up[1] + v[2] * up[2];
  for (let i = 0; i < 3; i++) out[i] = v[i] - up[i] * height;
  return makeUnit(out);
}
