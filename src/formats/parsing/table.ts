// Text that is rows of numbers, as poses and trajectories are.

import type { CameraFile } from '../types.js';
import { at, linesIn, textOf, toNumber } from './files.js';
import type { Input } from './input.js';
import { HEAD_BYTES } from './input.js';

/** With semicolons between the numbers, a comma is a decimal one. Brackets are what NumPy prints. */
const wordsOf = (line: string): string[] =>
  (line.includes(';') ? line.replaceAll(',', '.') : line)
    .replace(/#.*/, '')
    .split(/[\s,;"[\]]+/)
    .filter(Boolean);

const isNumeric = (words: readonly string[]) => words.every((word) => /^[-+]?(\.?\d|nan$|inf$)/i.test(word));

/** The first few rows of a file, if it is a table. One line of column names may come before them. */
export function firstRows({ head, syntax, bytes }: Input): number[][] {
  const lines = head.split('\n').slice(0, bytes.length > HEAD_BYTES ? -1 : undefined);
  const rows = syntax
    ? []
    : lines
        .map(wordsOf)
        .filter((words) => words.length > 0)
        .slice(0, 5);
  const body = rows.slice(rows.length > 1 && !isNumeric(rows[0]) ? 1 : 0);
  return body.length > 0 && isNumeric(body[0]) ? body.map((words) => words.map(Number)) : [];
}

/** The cells of each line before the rows, one of which may name the columns. A cell keeps its unit, and no spaces. */
export function headerLinesOf({ head }: Input): string[][] {
  const lines = head.split('\n');
  const first = lines.findIndex((line) => isNumeric([wordsOf(line)[0] ?? '']));
  return lines.slice(0, Math.max(first, 0)).map((line) =>
    line
      .replace(/[#%"]|\s+(?=[[(])/g, '')
      .split(/[,;\t]/.test(line) ? /[,;\t]/ : /\s+/)
      .map((cell) => cell.replaceAll(' ', ''))
      .filter(Boolean),
  );
}

/** Calls `read` for each row, and gives its errors the line. */
export function eachRow(file: CameraFile, read: (numbers: number[]) => void): void {
  const lines = linesIn(textOf(file));
  let [line, isFirst] = [0, true];
  const readAll = () => {
    for (; line < lines.length; line++) {
      const words = wordsOf(lines[line]);
      const isHeader = isFirst && words.every((word) => !isNumeric([word]));
      isFirst &&= words.length === 0;
      if (words.length > 0 && !isHeader)
        read(
          words.map((word, i) =>
            /^[-+]?(nan|inf)$/i.test(word) ? Number.NaN : toNumber(word, `number ${i + 1}`),
          ),
        );
    }
  };
  at(() => `${file.name}, line ${line + 1}`, readAll);
}

export function checkWidth(numbers: readonly number[], ...widths: number[]): void {
  if (!widths.includes(numbers.length))
    throw new RangeError(`it should have ${widths.join(' or ')} numbers, and has ${numbers.length}`);
}

/** Whether the first three numbers of each of three rows could be a rotation, at any scale. */
export function looksLikePose(rows: readonly (readonly number[])[]): boolean {
  const dot = (i: number, k: number) => [0, 1, 2].reduce((sum, j) => sum + rows[i]?.[j] * rows[k]?.[j], 0);
  const isLost = rows.length > 0 && rows[0].every(Number.isNaN);
  return isLost || [0, 1, 2].every((i) => Math.abs(dot(i, (i + 1) % 3)) < 0.05 * dot(i, i));
}
