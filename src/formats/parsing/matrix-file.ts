// A file that is one matrix, as text, JSON or .npy.
import * as z from 'zod';
import type { Input } from './input.js';
import { isNpy, readNpy } from './npy.js';
import { eachRow } from './table.js';

/**
 * Its numbers, row by row.
 *
 * @param key Where JSON has them, if it is an object.
 * @throws FormatError if it holds anything else.
 */
export function readMatrixFile(input: Input, key?: string): number[] {
  if (isNpy(input)) return readNpy(input).numbers;
  // What NumPy prints has brackets too, and no commas.
  if (input.syntax === 'json' && input.head.includes(',')) {
    const { document } = input;
    const numbers = z.preprocess((value) => [value].flat(2), z.array(z.number()));
    return document.check(numbers, Array.isArray(document.value) ? undefined : key);
  }
  const rows: number[][] = [];
  eachRow(input, (row) => rows.push(row));
  return rows.flat();
}
