// The only module that knows gl-matrix. Every result goes into a float64 array of ours.
//
// V8 allocates for each double that crosses a call it did not inline. Code that promises not to
// allocate therefore passes its numbers in vectors, and leaves `dot`, `scale` and `clamp` to the rest.
import { mat4, quat, quat2, vec3, vec4 } from 'gl-matrix';
import type { NumberArray, Quat, Vec3 } from './types.js';

export type Vector = Float64Array;
export type Quaternion = Float64Array;
export type Matrix = Float64Array;

type Unary = (out: Float64Array, a: Float64Array) => unknown;
type Binary = (out: Float64Array, a: Float64Array, b: Float64Array) => unknown;
type Scaled = (out: Float64Array, a: Vector, amount: number) => unknown;

export const set: (out: Vector, x: number, y: number, z: number) => unknown = vec3.set;
export const copy: Unary = vec3.copy;
export const add: Binary = vec3.add;
export const subtract: Binary = vec3.subtract;
export const scale: Scaled = vec3.scale;
export const scaleAndAdd: (out: Vector, a: Vector, b: Vector, amount: number) => unknown = vec3.scaleAndAdd;
export const cross: Binary = vec3.cross;
export const normalize: Unary = vec3.normalize;
export const dot: (a: Vector, b: Vector) => number = vec3.dot;
export const magnitude: (a: Vector) => number = vec3.length;
export const equal: (a: Vector, b: Vector) => boolean = vec3.exactEquals;
export const isZero = (v: Vector): boolean => v[0] === 0 && v[1] === 0 && v[2] === 0;

export const equalQuaternions: (a: Quaternion, b: Quaternion) => boolean = vec4.exactEquals;
export const quaternionFromMatrix3: Unary = quat.fromMat3;
export const multiplyMatrices: Binary = mat4.multiply;
/** Gives null for a singular matrix. */
export const invertMatrix: Unary = mat4.invert;
export const composeMatrix: (
  out: Matrix,
  rotation: Quaternion,
  translation: Vector,
  scale: Vector,
) => unknown = mat4.fromRotationTranslationScale;
export const multiplyQuaternions: Binary = quat.multiply;
export const rotateVector: Binary = vec3.transformQuat;

// A loop costs three times as much an element as straight code, and these are straight code.
export const equalFour = equalQuaternions;
export const copyEight: Unary = quat2.copy;
export const equalEight: (a: Float64Array, b: Float64Array) => boolean = quat2.exactEquals;
export const copySixteen: Unary = mat4.copy;
export const equalSixteen: (a: Float64Array, b: Float64Array) => boolean = mat4.exactEquals;

export const vector = (x = 0, y = 0, z = 0): Vector => Float64Array.of(x, y, z);
export const quaternion = (): Quaternion => Float64Array.of(0, 0, 0, 1);
export const matrix = (): Matrix => new Float64Array(16);

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** From 0 to 1, with no speed at either end. */
export const smoothStep = (t: number): number => t * t * (3 - 2 * t);

/** Clamps to a range that is widened to hold `current`, so that what is outside may stay or come back. */
export const clampFrom = (current: number, value: number, min: number, max: number): number =>
  clamp(value, Math.min(min, current), Math.max(max, current));

/** Radians, or a relative change, that is only rounding. A step that small at a limit is no step. */
export const NOISE = 1e-12;

/** The share of a step by `factor`, counted in logarithms, that takes `value` no further out of a range. */
export function shareWithin(value: number, factor: number, min: number, max: number): number {
  const allowed = clampFrom(1, factor, min / value, max / value);
  if (allowed === factor) return 1;
  return Math.abs(allowed - 1) < NOISE ? 0 : Math.log(allowed) / Math.log(factor);
}

/** How far from 1 the squared length of something unit may be. */
export const ROUNDING = 2e-15;

/** The squared half angle below which four terms of their series give sine and cosine to the last bit. */
const SMALL_TURN = 1e-3;

/** The rotation about `turn` by its length in radians; with a `sense` of -1, the opposite one. */
export function quaternionFromTurn(out: Quaternion, turn: Vector, sense = 1): void {
  const squared = (turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2]) / 4;
  // A frame's turns are small, and for those the series is much quicker than `Math.sin` and `Math.cos`.
  let cosine = 1 - squared * (1 / 2 - squared * (1 / 24 - squared * (1 / 720)));
  let sineOverAngle = 1 / 2 - squared * (1 / 12 - squared * (1 / 240 - squared * (1 / 10_080)));
  if (squared > SMALL_TURN) {
    const half = Math.sqrt(squared);
    cosine = Math.cos(half);
    sineOverAngle = Math.sin(half) / (2 * half);
  }
  out[0] = turn[0] * sense * sineOverAngle;
  out[1] = turn[1] * sense * sineOverAngle;
  out[2] = turn[2] * sense * sineOverAngle;
  out[3] = cosine;
}

const first = /* @__PURE__ */ quaternion();
const second = /* @__PURE__ */ quaternion();

/** The rotation vector of `a` followed by `b` about the turned axes. About one axis it counts whole turns. */
export function composeTurns(out: Vector, a: Vector, b: Vector): void {
  // Pitch alone is by far the commonest case.
  if (a[1] === 0 && a[2] === 0 && b[1] === 0 && b[2] === 0) {
    out[0] = a[0] + b[0];
    out[1] = out[2] = 0;
  } else composeFreely(out, a, b);
}

function composeFreely(out: Vector, a: Vector, b: Vector): void {
  cross(first, a, b);
  if (Math.abs(first[0]) + Math.abs(first[1]) + Math.abs(first[2]) < ROUNDING) {
    add(out, a, b);
    return;
  }
  quaternionFromTurn(first, a);
  quaternionFromTurn(second, b);
  multiplyQuaternions(first, first, second);
  const sine = Math.sqrt(first[0] * first[0] + first[1] * first[1] + first[2] * first[2]);
  const weight = (2 * Math.atan2(sine, first[3])) / (sine || 1);
  for (let i = 0; i < 3; i++) out[i] = first[i] * weight;
}

/** The same angle, from -π to π. */
export const wrapAngle = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** Hands numbers to a caller. Adding 0 turns -0 into 0, which prints and compares as people expect. */
export function writeOut<T extends NumberArray>(out: T, values: Float64Array): T {
  for (let i = 0; i < values.length; i++) out[i] = values[i] + 0;
  return out;
}

export const toVec3 = (v: Vector | Vec3): Vec3 => [v[0] + 0, v[1] + 0, v[2] + 0];
export const toQuat = (q: Quaternion): Quat => [q[0] + 0, q[1] + 0, q[2] + 0, q[3] + 0];
