// NumPy's arrays of floats.
import { dump, parse } from 'npyjs';
import type { CameraFile } from '../types.js';
import { checkSize, FormatError } from './files.js';
import type { Input } from './input.js';

export const isNpy = ({ head }: Input): boolean => head.startsWith('NUMPY', 1);

/** The shape that a file's header gives, as in `'5,17'`. */
export const shapeOf = ({ head }: Input): string =>
  (head.match(/'shape'\s*:\s*\(([^)]*)/)?.[1] ?? '').replaceAll(' ', '');

/** Its numbers, with the last index running fastest. */
export function readNpy(input: Input): { shape: number[]; numbers: number[] } {
  const { name, bytes, head } = input;
  checkSize(name, bytes.length);
  const [, type] = head.match(/'descr'\s*:\s*'([^']*)'/) ?? [];
  if (type?.endsWith('O'))
    throw new FormatError(name, 'it holds pickled objects, which are not read; save a plain array of floats');
  if (type !== '<f4' && type !== '<f8')
    throw new FormatError(
      name,
      `it should be a .npy of little-endian float32 or float64, and has ${type?.slice(0, 20) ?? 'no type'}`,
    );
  const cutShort = new FormatError(
    `${name}, offset ${bytes.length}`,
    `it is cut short or damaged, and does not hold the (${shapeOf(input).slice(0, 40)}) numbers that it declares`,
  );
  let array: ReturnType<typeof parse>;
  try {
    array = parse(Uint8Array.from(bytes).buffer);
  } catch {
    throw cutShort;
  }
  const { shape, fortranOrder } = array;
  const data = array.data as Float64Array;
  if (data.length !== shape.reduce((product, side) => product * side, 1)) throw cutShort;
  function inFortranOrder(index: number): number {
    let [rest, place] = [index, 0];
    for (let axis = shape.length - 1; axis >= 0; axis--)
      [rest, place] = [Math.floor(rest / shape[axis]), place * shape[axis] + (rest % shape[axis])];
    return place;
  }
  return { shape, numbers: Array.from(data, (value, i) => (fortranOrder ? data[inFortranOrder(i)] : value)) };
}

export const npyFile = (name: string, shape: number[], numbers: number[]): CameraFile => ({
  name,
  bytes: new Uint8Array(dump(Float64Array.from(numbers), shape)),
});
