// The vector library: small functions that return a value. Only a camera's state, and the damping that
// edits it on every frame, use the in-place kernels of arithmetic.ts, so as to make no garbage.
import type { Vec3 } from './types.js';

/** A tuple, or a vector of a camera's state. */
type Triple = Vec3 | Float64Array;

export const plus = (a: Triple, b: Triple): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Triple, b: Triple): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (v: Triple, factor: number): Vec3 => [v[0] * factor, v[1] * factor, v[2] * factor];
export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Triple, b: Triple): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const lengthOf = (v: Triple): number => Math.sqrt(dot(v, v));
export const distanceBetween = (a: Triple, b: Triple): number => lengthOf(minus(a, b));
export const unitOf = (v: Triple): Vec3 => times(v, 1 / lengthOf(v));
/** The point a share of the way from `a` to `b`. */
export const between = (a: Triple, b: Triple, share: number): Vec3 => plus(a, times(minus(b, a), share));
/** What is left of a vector without its part along a unit axis. */
export const across = (v: Triple, axis: Triple): Vec3 => minus(v, times(axis, dot(v, axis)));

export const ORIGIN: Vec3 = [0, 0, 0];
