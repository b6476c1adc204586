import { expect, test } from 'vitest';
import { parseNumbers } from '../../viewer/inspect/numbers.ts';

const M = [1, 0, 0, 4, 0, 1, 0, -5, 0, 0, 1, 6.5, 0, 0, 0, 1];
const rows = (count) => [0, 4, 8, 12].slice(0, count).map((i) => M.slice(i, i + 4).join(', '));

test.each([
  `(16) [${M}]`,
  `Float32Array(16) [${M}]`,
  `Float32Array(16) [${M}, buffer: ArrayBuffer(64), byteLength: 64, byteOffset: 0, length: 16]`,
  JSON.stringify({ elements: M }),
  `Matrix4 {elements: Array(16) [${M}]}`,
  `<Matrix 4x4 (${rows(4).join(')\n            (')})>`,
  rows(3).join('\n'),
])('a matrix is read from %s', (text) => {
  expect(parseNumbers(text, '', Array(16).fill(0))).toEqual(M);
});
