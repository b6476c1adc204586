// The CSV of internal and external camera parameters from RealityCapture, which is now RealityScan.
import Papa from 'papaparse';
import { conventions } from '../../camera/conventions.js';
import { after, rotationOf } from '../../math/rotations.js';
import type { Vec3 } from '../../math/types.js';
import type { Format, Reading } from '../format.js';
import { at, FormatError, textOf, toNumber } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { brownFrom, calibratedCamera, centred, imageSizeOf } from '../scene/pinhole.js';
import { warnOfLoss } from '../scene/warnings.js';
import type { NamedCamera, Scene } from '../types.js';

const DEGREE = Math.PI / 180;
/** A spreadsheet may have put the columns in any order. */
const HEADER = /^(?=.*\bname\b)(?=.*\b(heading|yaw)\b)(?=.*\bpitch\b)(?=.*\broll\b).*/im;
const NEWER_NAMES: Record<string, string> = {
  yaw: 'heading',
  f_35mm: 'f',
  px_norm: 'px',
  py_norm: 'py',
  z: 'alt',
};
const NEEDED = ['name', 'x', 'y', 'alt', 'heading', 'pitch', 'roll', 'f'];
const OPTIONAL = ['px', 'py', 'k1', 'k2', 'k3', 'k4', 't1', 't2'];

function cameraOf(name: string, numberAt: (column: string) => number, reading: Reading): NamedCamera {
  const [x, y, alt, heading, pitch, roll, f] = NEEDED.slice(1).map(numberAt);
  const [px, py, k1, k2, k3, k4, t1, t2] = OPTIONAL.map(numberAt);
  const [width, height] = imageSizeOf(undefined, undefined, name, reading);
  const longer = Math.max(width, height);
  if (t1 || t2) reading.warn("t1 and t2 were taken as OpenCV's p2 and p1, which is unconfirmed", name);
  if (k1 && !k2) reading.warn("A lone k1 was taken as Brown's, and may be that of the division model", name);
  if (height > width)
    reading.warn(
      'The focal length of an upright image was taken against its longer side, which is unconfirmed',
    );
  const lens = {
    cx: width / 2 + px * longer,
    cy: height / 2 + py * longer,
    distortion: brownFrom({ k1, k2, k3, k4, p1: t2, p2: t1 }),
  };
  const camera = calibratedCamera(
    { ...centred((f * longer) / 36, [width, height]), ...lens },
    conventions.blender,
  );
  const turns: Vec3[] = [
    [0, 0, -heading * DEGREE],
    [pitch * DEGREE, 0, 0],
    [0, roll * DEGREE, 0],
  ];
  camera.setPose([x, y, alt], turns.map(rotationOf).reduce(after));
  return { name, camera };
}

/** Degrees of longitude and latitude hardly change, where the height in metres does. */
function looksGeographic(cameras: readonly NamedCamera[]): boolean {
  const spanOf = (axis: number) =>
    cameras.reduce(
      (most, { camera }) =>
        Math.max(most, Math.abs(camera.position[axis] - cameras[0].camera.position[axis])),
      0,
    );
  return cameras.length > 2 && Math.max(spanOf(0), spanOf(1)) < Math.min(0.1, spanOf(2) / 20);
}

function readCsv(input: Input, reading: Reading): Scene {
  const text = textOf(input).replace(/\r\n?/g, '\n');
  const header = text.match(HEADER);
  const [delimiter] = header?.[0].match(/[,;\t|]/) ?? [','];
  const before = text.slice(0, header?.index ?? 0).split('\n').length;
  const [titles = [], ...rows] = Papa.parse<string[]>(text.slice(header?.index), { delimiter }).data;
  const columns = titles
    .map((title) => title.replace('#', '').trim().toLowerCase())
    .map((title) => (Object.hasOwn(NEWER_NAMES, title) ? NEWER_NAMES[title] : title));
  const missing = NEEDED.find((column) => !columns.includes(column));
  if (missing) throw new FormatError(`${input.name}, line ${before}`, `the header has no column ${missing}`);
  warnOfLoss(
    reading.warn,
    columns.filter((column) => column && ![...NEEDED, ...OPTIONAL].includes(column)),
  );

  function read(row: string[]): NamedCamera {
    if (row.slice(columns.length).some((cell) => cell.trim()))
      throw new RangeError(`it has ${row.length} cells, and the header ${columns.length}`);
    const cellAt = (column: string) => row[columns.indexOf(column)]?.trim();
    // A spreadsheet that puts something else between cells may have decimal commas.
    const numberAt = (column: string) =>
      columns.includes(column)
        ? toNumber(delimiter === ',' ? cellAt(column) : cellAt(column)?.replace(',', '.'), column)
        : 0;
    return cameraOf(cellAt('name') ?? '', numberAt, reading);
  }
  const cameras = rows.flatMap((row, i) =>
    row.some((cell) => cell.trim())
      ? at(
          () => `${input.name}, line ${before + i + 1}`,
          () => read(row),
        )
      : [],
  );
  if (looksGeographic(cameras))
    reading.warn(
      'x and y look like longitude and latitude, and were read as lengths; export in a projected or local system',
    );
  return { cameras };
}

export const realityCapture: Format = {
  name: 'realitycapture',
  axes: 'RUB',
  convention: conventions.blender,
  imageDir: '',
  recognise: ({ head, syntax }) => !syntax && HEADER.test(head) && 'likely',
  read: (inputs, reading) => inputs.map((input) => readCsv(input, reading)),
};
