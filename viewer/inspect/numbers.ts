// Numbers as the inspector shows them, and as people type or paste them.
import type { ReadonlyCamera } from 'eyepoint';

/** Rounding error is shown as the 0 that it stands for. `scale` is the size of what the values came from. */
export const withoutNoise = (values: readonly number[], scale = 0): number[] => {
  const largest = Math.max(scale, ...values.filter(Number.isFinite).map(Math.abs));
  return values.map((value) => (Math.abs(value) < 1e-14 * largest ? 0 : value + 0));
};

/** A camera's eye and target. Each is worked out from the other at times, and takes on its rounding error. */
export const placesOf = ({ position, target, distance }: ReadonlyCamera) => ({
  eye: withoutNoise(position, distance),
  target: withoutNoise(target, distance),
});

/** At least five figures, and for a large number three decimals. */
function brief(value: number): string {
  const isLarge = Math.abs(value) >= 100;
  return String(Number(isLarge ? value.toFixed(3) : value.toPrecision(5)));
}

export const listText = (values: readonly number[]): string => withoutNoise(values).map(brief).join(', ');

/** Swaps between a matrix's order in memory and its rows. */
export const transposed = (matrix: readonly number[]): number[] =>
  matrix.map((_, i) => matrix[4 * (i % 4) + (i >> 2)]);

/** Four aligned rows, as a matrix is written on paper. */
export function matrixText(rows: readonly number[]): string {
  const cells = withoutNoise(rows).map((value) =>
    Math.abs(value) < 1e-3 && value !== 0 ? value.toExponential(2) : brief(Number(value.toFixed(5))),
  );
  const widths = [0, 1, 2, 3].map((column) =>
    Math.max(...[0, 4, 8, 12].map((i) => cells[i + column].length)),
  );
  const row = (first: number) => widths.map((width, k) => cells[first + k].padStart(width)).join('  ');
  return [0, 4, 8, 12].map(row).join('\n');
}

/** What languages print round a list: a name before it, a type's name, and NumPy's and PyTorch's settings. */
const WRAPPING = [
  // A browser's console gives the length first, and a typed array's properties last.
  /^\w*\(\d+\)\s*(?=\[)|,\s*buffer:.*/gs,
  // Blender's mathutils, and three's JSON.
  /^<(Matrix \dx\d|Vector)|(?<=\))>$|"?elements"?\s*:\s*(\w*\(\d+\)\s*(?=\[))?/g,
  /\b(dtype|device|grad_fn|requires_grad|shape)\s*=\s*(<[^>]*>|\([^)]*\)|[^,)]+)/g,
  /^[A-Za-z_][\w.:\s]*=(?=[^=]*[([{][^=]*$)/,
  /(?<![\w.])(new\s+)?[A-Za-z_][\w.:]*(<[^>]*>)?\s*(?=[([{])/g,
];

const wordsOf = (text: string) =>
  WRAPPING.reduce((rest, wrapping) => rest.replace(wrapping, ' '), text.trim())
    .split(/[\s,;()[\]{}]+/)
    .filter(Boolean);

/**
 * Reads a list that may be in any language's brackets. A number that still reads as it was shown keeps its exact value.
 *
 * @throws Error whose message is the cause.
 */
export function parseNumbers(text: string, shownText: string, exact: readonly number[]): number[] {
  const [words, shown] = [wordsOf(text), wordsOf(shownText)];
  if (/quat\w*\s*[([{]/i.test(text))
    throw new Error('some libraries put w first and some last, so give the bare numbers as x, y, z, w');
  const stranger = words.find((word) => /^[a-z_]/i.test(word) && word !== 'Infinity');
  if (stranger) throw new Error(`"${stranger}" is not a number`);
  // A pose often comes without its last row.
  if (exact.length === 16 && words.length === 12) words.push('0', '0', '0', '1');
  if (words.length !== exact.length)
    throw new Error(
      `it takes ${exact.length === 1 ? 'one number' : `${exact.length} numbers`}, and got ${words.length}`,
    );
  return words.map((word, i) => {
    const value = word === shown[i] ? exact[i] : Number(word.replace('−', '-').replace(/(?<=[\d.])f$/, ''));
    if (Number.isNaN(value)) throw new Error(`"${word}" is not a number`);
    return value;
  });
}
