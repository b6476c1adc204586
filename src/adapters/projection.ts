import { eyeToClip, lowestDepth } from '../camera/clip-space.js';
import { type Convention, parseConvention } from '../camera/convention.js';
import { chain, toEye } from '../camera/matrices.js';
import type { Optics } from '../camera/optics.js';
import { matrix } from '../math/arithmetic.js';
import { fail } from '../math/checks.js';

/** The projection matrix for an engine whose camera cannot express the optics. */
export function projectionOf(optics: Optics, convention: Convention): number[] {
  const projection = matrix();
  eyeToClip(projection, optics, convention);
  return chain<number[]>(toEye(parseConvention(convention).view), projection, undefined);
}

/** Whether two matrices differ by no more than float32 rounds. */
export const isSameProjection = (a: readonly number[], b: ArrayLike<number>): boolean =>
  a.every((entry, i) => Math.abs(entry - b[i]) <= 1e-6 * Math.max(Math.abs(entry), 1));

/** The optics of a matrix that a program has given its engine, whose view space has x right and y up. */
export function opticsOfProjection(m: ArrayLike<number>, convention: Convention): Optics {
  const ahead = convention.view === 'RUF' ? 1 : -1;
  const [a, b] = [m[15], m[11] * ahead];
  const [centerX, centerY] = [0, 1].map((i) => 0 - (m[8 + i] * ahead + m[12 + i]) / m[5 * i]);
  const ends = [lowestDepth(convention), 1].map((z) => (z * a - m[14]) / (m[10] * ahead - z * b));
  const [near, end] = convention.reversedDepth ? ends.reverse() : ends;
  const [halfWidth, halfHeight, far] = [1 / m[0], 1 / m[5], b && end < 0 ? Infinity : end];
  const optics = { a, b, centerX, centerY, halfWidth, halfHeight, near, far };
  return a + b === 1 && m[0] > 0 && m[5] > 0 && isSameProjection(projectionOf(optics, convention), m)
    ? optics
    : fail("the camera's projection matrix", 'that of a lens: not sheared, mirrored or obliquely clipped', m);
}
