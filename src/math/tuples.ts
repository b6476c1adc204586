// Arithmetic on the tuples that a camera's getters give, for code that does not run on every frame.
import type { Vec3 } from './types.js';

export const plus = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (v: Vec3, factor: number): Vec3 => [v[0] * factor, v[1] * factor, v[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const lengthOf = (v: Vec3): number => Math.sqrt(dot(v, v));
export const distanceBetween = (a: Vec3, b: Vec3): number => lengthOf(minus(a, b));
export const unitOf = (v: Vec3): Vec3 => times(v, 1 / lengthOf(v));
/** The point a share of the way from `a` to `b`. */
export const between = (a: Vec3, b: Vec3, share: number): Vec3 => plus(a, times(minus(b, a), share));
/** What is left of a vector without its part along a unit axis. */
export const across = (v: Vec3, axis: Vec3): Vec3 => minus(v, times(axis, dot(v, axis)));

export const ORIGIN: Vec3 = [0, 0, 0];
