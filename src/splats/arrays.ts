// The arrays that describe splats, and their checks.
import { fail, onlyKeys } from '../math/checks.js';

/** Gaussian splats, or with `positions` alone a point cloud. The arrays are flat, and are kept, not copied. */
export interface Splats {
  /** x, y and z of each centre. */
  readonly positions: ArrayLike<number>;
  /** Three standard deviations for each splat, along its own axes, in the units of `positions`. Not logarithms. */
  readonly scales?: ArrayLike<number>;
  /** A quaternion x, y, z, w for each splat. Default none. */
  readonly rotations?: ArrayLike<number>;
  /** From 0 to 1 for each splat. Not logits. Default 1. */
  readonly opacities?: ArrayLike<number>;
  /** Places them in the world: 16 numbers by columns, such as `mesh.matrixWorld.elements`. Default none. */
  readonly matrix?: ArrayLike<number>;
}

const MOST_SPLATS = 100_000_000;
/** Some compressed formats round an opacity up past 1. */
const MOST_OPACITY = 1.001;

function checkLength(name: string, array: ArrayLike<number> | undefined, each: number, count: number): void {
  if (array !== undefined && array?.length !== each * count)
    fail(`${name}.length`, `${each * count}, which is ${each} for each of ${count} splats`, array?.length);
}

/** Returns how many splats there are. */
export function checkSplats(splats: Splats): number {
  const keys = ['positions', 'scales', 'rotations', 'opacities', 'matrix'];
  const { positions, scales, rotations, opacities } = onlyKeys('splats', splats, keys);
  if (typeof positions?.length !== 'number' || (positions.length > 0 && typeof positions[0] !== 'number'))
    fail('positions', 'a flat array of numbers', Object(positions)[0] ?? positions, TypeError);
  const count = positions.length / 3;
  if (!Number.isInteger(count)) fail('positions.length', 'a multiple of 3', positions.length);
  if (count > MOST_SPLATS) fail('the number of splats', `at most ${MOST_SPLATS}`, count);
  if (rotations && !scales) fail('scales', 'given with rotations', scales, TypeError);
  checkLength('scales', scales, 3, count);
  checkLength('rotations', rotations, 4, count);
  checkLength('opacities', opacities, 1, count);
  return count;
}

/**
 * A splat's largest standard deviation, which is 0 for a point. NaN for one that is to be skipped.
 *
 * @throws RangeError for a value that shows a whole array to be in the wrong form.
 */
export function sizeOf({ positions, scales, rotations, opacities }: Splats, i: number): number {
  const opacity = opacities ? opacities[i] : 1;
  if (opacity < 0 || opacity > MOST_OPACITY) fail(`opacities[${i}]`, 'from 0 to 1, and not a logit', opacity);
  let size = 0;
  let sum = opacity;
  for (let k = 3 * i; k < 3 * i + 3; k++) {
    const scale = scales ? scales[k] : 0;
    if (scale < 0) fail(`scales[${k}]`, 'a standard deviation, and not its logarithm', scale);
    size = Math.max(size, scale);
    sum += positions[k];
  }
  if (rotations) {
    const k = 4 * i;
    sum += 1 / (rotations[k] ** 2 + rotations[k + 1] ** 2 + rotations[k + 2] ** 2 + rotations[k + 3] ** 2);
  }
  return Number.isFinite(sum + size) ? size : Number.NaN;
}

/** Writes a splat's three unit axes, one after the other. */
export function readAxes(out: Float64Array, rotations: ArrayLike<number> | undefined, i: number): void {
  const k = 4 * i;
  const x = rotations ? rotations[k] : 0;
  const y = rotations ? rotations[k + 1] : 0;
  const z = rotations ? rotations[k + 2] : 0;
  const w = rotations ? rotations[k + 3] : 1;
  const s = 2 / (x * x + y * y + z * z + w * w);
  out[0] = 1 - s * (y * y + z * z);
  out[1] = s * (x * y + z * w);
  out[2] = s * (x * z - y * w);
  out[3] = s * (x * y - z * w);
  out[4] = 1 - s * (x * x + z * z);
  out[5] = s * (y * z + x * w);
  out[6] = s * (x * z + y * w);
  out[7] = s * (y * z - x * w);
  out[8] = 1 - s * (x * x + y * y);
}
