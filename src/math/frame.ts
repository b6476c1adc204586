import { type Vector, vector } from './arithmetic.js';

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
