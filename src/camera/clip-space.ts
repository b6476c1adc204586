// Between eye space, where coordinates are (right, up, forward) from the eye, and a convention's clip space.
import type { Matrix } from '../math/arithmetic.js';
import type { Convention } from './convention.js';
import { type Optics, spreadAt } from './optics.js';

export const lowestDepth = (convention: Convention): number => (convention.depth === 'zero-to-one' ? 0 : -1);

export const clipUp = (convention: Convention): number => (convention.clipYDown ? -1 : 1);

/** The projection of every lens in every clip space. */
export function eyeToClip(out: Matrix, optics: Optics, convention: Convention): void {
  const { a, b, centerX, centerY, halfWidth, near, far } = optics;
  const halfHeight = optics.halfHeight * clipUp(convention);
  const atNear = convention.reversedDepth ? 1 : lowestDepth(convention);
  const atFar = convention.reversedDepth ? lowestDepth(convention) : 1;
  // Clip z is atFar * w plus a term that is full at the near plane and fades to nothing at the far one.
  const excess = (atNear - atFar) * spreadAt(optics, near);
  const fade = excess / (far - near);
  // biome-ignore format: one column a line
  out.set([
    1 / halfWidth, 0, 0, 0,
    0, 1 / halfHeight, 0, 0,
    (-centerX * b) / halfWidth, (-centerY * b) / halfHeight, atFar * b - fade, b,
    (-centerX * a) / halfWidth, (-centerY * a) / halfHeight, atFar * a + excess + fade * near, a,
  ]);
}

/** The inverse of a matrix from {@link eyeToClip}, in closed form. */
export function clipToEye(out: Matrix, projection: Matrix): void {
  // Depth and w form a 2 x 2 block of their own; x and y then follow from them.
  const determinant = projection[10] * projection[15] - projection[14] * projection[11];
  out.fill(0);
  out[10] = projection[15] / determinant;
  out[11] = -projection[11] / determinant;
  out[14] = -projection[14] / determinant;
  out[15] = projection[10] / determinant;
  for (let i = 0; i < 2; i++) {
    out[5 * i] = 1 / projection[5 * i];
    out[12 + i] = -(projection[8 + i] * out[14] + projection[12 + i] * out[15]) * out[5 * i];
  }
}
