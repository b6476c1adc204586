// Bare 4 x 4 or 3 x 4 matrices, which say nothing of their direction or axes.
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading, Warn, Writer } from '../format.js';
import { at, FormatError, linesFile, stemOf } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { isNpy, npyFile, readNpy, shapeOf } from '../parsing/npy.js';
import { checkWidth, eachRow, firstRows, looksLikePose } from '../parsing/table.js';
import { frameName, naturalOrder } from '../scene/names.js';
import { lensless } from '../scene/pinhole.js';
import { inRows, type Rows, rowsOf, setRows, withLastRow } from '../scene/pose-matrix.js';
import { NOT_A_NUMBER } from '../scene/warnings.js';
import type { NamedCamera } from '../types.js';

/** A camera with no lens at a camera-to-world pose in OpenCV's axes; none if tracking was lost. */
export function posed(name: string, rows: Rows, warn: Warn): NamedCamera[] {
  if (!rows.flat().every(Number.isFinite)) {
    warn(NOT_A_NUMBER, name);
    return [];
  }
  const named = lensless(name);
  setRows(named.camera, rows, 'RDF', (text) => warn(text, name));
  return [named];
}

function fromNpy(input: Input, warn: Warn): NamedCamera[] {
  const { shape, numbers } = readNpy(input);
  const [last, size] = [shape.slice(-2).join(), shape[shape.length - 1]];
  const each =
    shape.length <= 3 && /^[34],4$/.test(last)
      ? 4 * shape[shape.length - 2]
      : shape.length <= 2 && /^1[26]$/.test(`${size}`) && size;
  if (!each)
    throw new FormatError(
      input.name,
      `its shape is (${shape.join(', ')}), and poses are N x 4 x 4, N x 3 x 4, or LLFF's N x 17`,
    );
  return inRows(numbers, each).flatMap((pose, i) =>
    at(
      () => `${input.name}, pose ${i}`,
      () => posed(frameName(i), inRows(pose), warn),
    ),
  );
}

/** One a line, or a row a line. Open3D's .log has a line of three whole numbers before each. */
function fromText(input: Input, warn: Warn): NamedCamera[] {
  const cameras: NamedCamera[] = [];
  const fourth = firstRows(input).filter((row) => row.length === 4)[3];
  // The last row is three zeros and a number, and a rotation's is never that.
  const height = fourth && !fourth.slice(0, 3).some((value) => Math.abs(value) > 1e-3) ? 4 : 3;
  let [rows, count]: [number[][], number] = [[], 0];
  eachRow(input, (numbers) => {
    if (numbers.length === 3 && rows.length === 0 && numbers.every(Number.isInteger)) return;
    checkWidth(numbers, ...(rows.length > 0 ? [4] : [4, 12, 16]));
    rows.push(...inRows(numbers));
    if (numbers.length === 4 && rows.length < height) return;
    cameras.push(...posed(frameName(count++), rows, warn));
    rows = [];
  });
  if (rows.length > 0)
    throw new FormatError(input.name, `it ends after ${rows.length} rows of its last matrix`);
  return cameras;
}

function readPoses(input: Input, { warn }: Reading, isOneOfSeveral: boolean): NamedCamera[] {
  const remarks: Parameters<Warn>[] = [];
  const cameras = (isNpy(input) ? fromNpy : fromText)(input, (...remark) => remarks.push(remark));
  const stem = stemOf(input.name).replace(/\.pose$/, '');
  // A file of one matrix is that frame's, even if its tracking was lost.
  const names = [...cameras.map(({ name }) => name), ...remarks.map(([, name]) => name)];
  const isOneFrame = names.every((name) => name === frameName(0));
  const fullName = (name = '') => (isOneFrame ? stem : isOneOfSeveral ? `${stem}/${name}` : name);
  for (const [text, name] of remarks) warn(text, fullName(name));
  return cameras.map((named) => ({ ...named, name: fullName(named.name) }));
}

export const poses: Format = {
  name: 'poses',
  axes: 'RDF',
  convention: conventions.openCV,
  photographFolders: ['images', '../images', '../color', '../rgb', '.'],
  precedence: -2,
  recognise(input) {
    if (isNpy(input))
      return (/(^|,)([34],4|1[26]),?$/.test(shapeOf(input)) || /'\|O'/.test(input.head)) && 'likely';
    const rows = firstRows(input).filter((row, i) => i > 0 || row.length !== 3);
    const matrix = rows[0]?.length === 16 ? inRows(rows[0]) : rows.filter((row) => row.length === 4);
    return looksLikePose(matrix) && 'likely';
  },
  read(inputs, reading) {
    const assumed = [
      !reading.direction && 'camera to world (see --direction)',
      !reading.axes && "in OpenCV's axes, RDF (see --axes)",
    ];
    if (assumed.some(Boolean))
      reading.warn(`Bare matrices were assumed to be ${assumed.filter(Boolean).join(' and ')}`);
    const inOrder = [...inputs].sort((a, b) => naturalOrder(a.name, b.name));
    return inOrder.map((input) => ({ cameras: readPoses(input, reading, inputs.length > 1) }));
  },
};

export const posesWriter: Writer = {
  format: poses,
  fileName: /^(?!poses_bounds).*\.npy$/i,
  holds: [],
  isNameless: true,
  write(cameras, _warn, { binary }) {
    const matrices = cameras.map(({ camera }) => withLastRow(rowsOf(camera, 'RDF')).flat());
    if (binary) return [npyFile('poses.npy', [matrices.length, 4, 4], matrices.flat())];
    const header = '# A 4 x 4 matrix a line, row by row: camera to world, with x right, y down and z forward';
    return [linesFile('poses.txt', [header, ...matrices.map((numbers) => numbers.join(' '))])];
  },
};
