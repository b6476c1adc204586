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
 * Arrays for `projectPoints` that live in the kernel's memory, so that nothing is copied. Parts of them,
 * from `subarray`, work too. Without WebAssembly they are ordinary arrays.
 *
 * @throws RangeError unless `count` is a whole number up to 80 million.
 */
export function pointBuffers(count: number): { xyz: Float32Array; out: Float32Array } {
  const [xyz, outStart] = allocate(count, 3, 12);
  return { xyz, out: new Float32Array(xyz.buffer, outStart, 3 * count) };
}

/** As {@link pointBuffers}, for `cullSpheres`. */
export function sphereBuffers(count: number): { xyzr: Float32Array; mask: Uint8Array } {
  const [xyzr, outStart] = allocate(count, 4, 1);
  return { xyzr, mask: new Uint8Array(xyzr.buffer, outStart, count) };
}

/** As {@link pointBuffers}, for `cullBoxes`. */
export function boxBuffers(count: number): { minMax: Float32Array; mask: Uint8Array } {
  const [minMax, outStart] = allocate(count, 6, 1);
  return { minMax, mask: new Uint8Array(minMax.buffer, outStart, count) };
}
