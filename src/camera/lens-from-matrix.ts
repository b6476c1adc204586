import { matrix, multiplyMatrices } from '../math/arithmetic.js';
import { fail, read } from '../math/checks.js';
import { clipUp, lowestDepth } from './clip-space.js';
import { type Convention, OPEN_GL, parseConvention } from './convention.js';
import type { Lens } from './lens-types.js';
import { morph, offAxis, orthographic } from './lenses.js';
import { fromEye } from './matrices.js';
import { edgesOf } from './optics.js';

/** A share of an entry that is only rounding, even after float32. */
const ROUNDING = 1e-6;

/**
 * Returns the lens whose projection matrix this is, as a map, an AR library or a portal hands you. The lens is
 * `offAxis` or `orthographic` and has four edges, so it gives the same matrix in any viewport.
 *
 * @param projection 16 numbers, from view space to clip space, laid out as WebGL expects.
 * @param convention Says what the view space and the clip space are. Default `conventions.openGL`.
 * @throws RangeError, naming the cause, if no lens has that matrix: if it shears, mirrors or turns the view, has
 * an oblique near plane, or is of another convention.
 * @example
 * ```ts
 * camera.setLens(lensFromMatrix([1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0], conventions.openGL));
 * ```
 */
export function lensFromMatrix(projection: ArrayLike<number>, convention: Convention = OPEN_GL): Lens {
  const { view } = parseConvention(convention);
  const product = read('matrix', projection, matrix());
  multiplyMatrices(product, product, fromEye(view));
  const demand = (isMet: boolean, requirement: string) => isMet || fail('matrix', requirement, projection);
  const isNone = (entry: number, beside: number) => Math.abs(entry) <= ROUNDING * Math.abs(beside);

  // Any multiple of a matrix projects alike. In a lens's own, w is 1 at a depth of 1.
  const scale = product[11] + product[15];
  demand(scale > 0, `one that looks along the forward axis of the convention's view, '${convention.view}'`);
  const m = product.map((entry) => entry / scale);
  const b = isNone(m[15], 1) ? 1 : isNone(m[11], 1) ? 0 : m[11];
  const a = 1 - b;
  const isSquare = isNone(m[4], m[0]) && isNone(m[1], m[5]) && isNone(m[3], 1) && isNone(m[7], 1);
  demand(isSquare && b >= 0 && b <= 1, 'a projection alone, with no turn, shear or view matrix in it');
  demand(isNone(m[2], m[10] || 1) && isNone(m[6], m[10] || 1), 'one without an oblique near plane');

  const [halfWidth, halfHeight] = [1 / m[0], clipUp(convention) / m[5]];
  demand(
    m[0] > 0 && halfHeight > 0 && halfHeight < Infinity,
    "unmirrored, with clip y as the convention's clipYDown says",
  );
  const [centerX, centerY] = [0, 1].map((i) => -(m[8 + i] + m[12 + i]) / m[5 * i] + 0);
  const meetsAtEye = [0, 1].every((i) => isNone(m[8 + i] * a - m[12 + i] * b, m[5 * i]));
  demand(meetsAtEye, 'a projection alone, with no oblique rays or view matrix in it');

  const ends = [lowestDepth(convention), 1];
  const [atNear, atFar] = convention.reversedDepth ? ends.reverse() : ends;
  const [near, end] = [atNear, atFar].map((z) => (z * a - m[14]) / (m[10] - z * b));
  // Some libraries nudge an infinite far plane, so that rounding cannot clip the sky.
  const far = b === 1 && (end === Infinity || (end < 0 && isNone(m[10] - atFar, 10))) ? Infinity : end;
  demand(
    far > near && (b < 1 || near > 0),
    "one whose depth runs as the convention's depth and reversedDepth say",
  );

  const edges = edgesOf({ a, b, centerX, centerY, halfWidth, halfHeight, near, far }, b === 1 ? near : 1);
  if (b === 1) return offAxis({ ...edges, near, far });
  return b === 0 ? orthographic({ ...edges, near, far }) : morph({ ...edges, near, far, perspective: b });
}
