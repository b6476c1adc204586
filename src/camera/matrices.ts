// Every matrix is a product of two of the maps between eye space and another space.
import { type Matrix, matrix, multiplyMatrices, vector, writeOut } from '../math/arithmetic.js';
import { checkLength, fail, read } from '../math/checks.js';
import { type Frame, frame, fromFrame, toFrame } from '../math/frame.js';
import type { NumberArray } from '../math/types.js';
import { setAxes } from './aim.js';
import { handednessOf } from './convention.js';
import type { CameraState } from './state.js';

/** How far a view matrix may be from rigid: enough for float32, or for four printed digits. */
const RIGID_TOLERANCE = 1e-3;

const ZERO = vector();
const into = matrix();
const outOf = matrix();
const product = matrix();
const offset = vector();

/** From the space in which the axes and the eye are given, to eye space. */
export function toEye(axes: Frame, eye = ZERO): Matrix {
  toFrame(offset, axes, eye);
  for (let i = 0; i < 3; i++) {
    into[4 * i] = axes.right[i];
    into[4 * i + 1] = axes.up[i];
    into[4 * i + 2] = axes.forward[i];
    into[12 + i] = -offset[i];
  }
  into[15] = 1;
  return into;
}

/** From eye space to the space in which the axes and the eye are given. */
export function fromEye(axes: Frame, eye = ZERO): Matrix {
  for (let i = 0; i < 3; i++) {
    outOf[i] = axes.right[i];
    outOf[4 + i] = axes.up[i];
    outOf[8 + i] = axes.forward[i];
    outOf[12 + i] = eye[i];
  }
  outOf[15] = 1;
  return outOf;
}

export const matrixOut = <T extends NumberArray>(out?: T): T =>
  out === undefined ? (new Array(16) as unknown as T) : checkLength(out, 16);

/** Writes the map that applies `first` and then `second`. */
export function chain<T extends NumberArray>(first: Matrix, second: Matrix, out: T | undefined): T {
  multiplyMatrices(product, second, first);
  return writeOut(matrixOut(out), product);
}

const row = vector();
const found = frame();
const foundAxes = [found.right, found.up, found.forward];

/** Sets the pose from a view matrix of the state's convention. */
export function readViewMatrix(state: CameraState, input: ArrayLike<number>): void {
  const { view, handedness } = state.spaces;
  multiplyMatrices(product, toEye(view), read('matrix', input, product));
  let error = Math.abs(product[15] - 1);
  for (let i = 0; i < 3; i++) {
    for (let j = 0; j < 3; j++) foundAxes[i][j] = product[4 * j + i];
  }
  for (let i = 0; i < 3; i++) {
    toFrame(row, found, foundAxes[i]);
    error = Math.max(error, Math.abs(product[4 * i + 3]), Math.abs(row[i] - 1), Math.abs(row[(i + 1) % 3]));
  }
  if (error > RIGID_TOLERANCE) fail('matrix', 'a rotation, with a translation at 12-14', input);
  if (handednessOf(found) !== handedness) fail('matrix', "of the convention's handedness", input);
  setAxes(state, found);
  for (let i = 0; i < 3; i++) row[i] = -product[12 + i];
  fromFrame(state.position, found, row);
}
