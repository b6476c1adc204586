import type { CameraState } from '../camera/state.js';
import { fail } from '../math/checks.js';

export type FloatArray = Float32Array | Float64Array;

/** By its tag, which an array from an iframe has too. */
export const isOfType = <T>(value: unknown, Type: { new (): T; name: string }): value is T =>
  Object(value)[Symbol.toStringTag] === Type.name;

export function checkFloats(name: string, array: FloatArray): FloatArray {
  if (isOfType(array, Float32Array) || isOfType(array, Float64Array)) return array;
  return fail(name, 'a Float32Array or a Float64Array', Object(array).constructor?.name, TypeError);
}

/** The number of items, once the two arrays are known to agree on it. */
export function countItems(
  name: string,
  items: FloatArray,
  size: number,
  outName: string,
  out: ArrayLike<number>,
  outSize: number,
): number {
  const count = checkFloats(name, items).length / size;
  if (!Number.isInteger(count)) fail(`${name}.length`, `a multiple of ${size}`, items.length);
  if (out.length !== count * outSize)
    fail(`${outName}.length`, `${count * outSize}, for ${count} items`, out.length);
  return count;
}

/** Whether a camera is of a size at which float32 arithmetic neither overflows nor underflows. */
export function suitsFloat32({ position, optics }: CameraState): boolean {
  const sizes = [optics.halfWidth, optics.halfHeight, Math.abs(optics.near) || 1];
  return position.every((x) => Math.abs(x) < 1e20) && sizes.every((size) => size > 1e-12 && size < 1e12);
}
