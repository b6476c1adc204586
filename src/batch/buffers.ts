import { fail, within } from '../math/checks.js';
import { HEADER, instantiate, PADDING } from './kernels.js';

/** Keeps the largest layout within the 2 GB that a WebAssembly offset can reach. */
const MOST_ITEMS = 80_000_000;

/** The items, and where in their buffer there is room for the results. */
function allocate(count: number, itemSize: number, outBytes: number): [Float32Array<ArrayBuffer>, number] {
  if (!Number.isInteger(within('count', count, 0, MOST_ITEMS))) fail('count', 'a whole number', count);
  const outStart = HEADER + 4 * count * itemSize + PADDING;
  const bytes = outStart + count * outBytes;
  return [
    new Float32Array(instantiate(bytes)?.buffer ?? new ArrayBuffer(bytes), HEADER, count * itemSize),
    outStart,
  ];
}

/**
 * Allocates the input and output arrays of `projectPoints` for `count` points. They live in WebAssembly
 * memory, which saves a copy on each call. Parts of them from `subarray` work too. Without WebAssembly they
 * are ordinary arrays.
 *
 * @throws RangeError unless `count` is a whole number up to 80 million.
 * @example
 * ```ts
 * const { xyz, out } = pointBuffers(100_000);
 * xyz.set([0, 1, -5]);
 * projectPoints(camera, xyz, out);
 * ```
 */
export function pointBuffers(count: number): { xyz: Float32Array; out: Float32Array } {
  const [xyz, outStart] = allocate(count, 3, 12);
  return { xyz, out: new Float32Array(xyz.buffer, outStart, 3 * count) };
}

/**
 * Allocates the arrays of `cullSpheres` for `count` spheres, in the same way as {@link pointBuffers}.
 *
 * @example
 * ```ts
 * const { xyzr, mask } = sphereBuffers(100_000);
 * xyzr.set([0, 1, -5, 0.5]);
 * cullSpheres(camera, xyzr, mask);
 * ```
 */
export function sphereBuffers(count: number): { xyzr: Float32Array; mask: Uint8Array } {
  const [xyzr, outStart] = allocate(count, 4, 1);
  return { xyzr, mask: new Uint8Array(xyzr.buffer, outStart, count) };
}

/**
 * Allocates the arrays of `cullBoxes` for `count` boxes, in the same way as {@link pointBuffers}.
 *
 * @example
 * ```ts
 * const { minMax, mask } = boxBuffers(100_000);
 * minMax.set([-1, -1, -6, 1, 1, -4]);
 * cullBoxes(camera, minMax, mask);
 * ```
 */
export function boxBuffers(count: number): { minMax: Float32Array; mask: Uint8Array } {
  const [minMax, outStart] = allocate(count, 6, 1);
  return { minMax, mask: new Uint8Array(minMax.buffer, outStart, count) };
}
