import { eyeToClip } from '../camera/clip-space.js';
import { type Convention, parseConvention } from '../camera/convention.js';
import { chain, toEye } from '../camera/matrices.js';
import type { Optics } from '../camera/optics.js';
import { matrix } from '../math/arithmetic.js';

/** The projection matrix for an engine whose camera cannot express the optics. */
export function projectionOf(optics: Optics, convention: Convention): number[] {
  const projection = matrix();
  eyeToClip(projection, optics, convention);
  return chain<number[]>(toEye(parseConvention(convention).view), projection, undefined);
}
