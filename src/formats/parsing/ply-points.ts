// The point cloud that goes with a transforms.json or a COLMAP model: a PLY file that starts with its vertices.

import type { Warn } from '../format.js';
import { warnOfLoss } from '../scene/warnings.js';
import type { CameraFile, Points, Scene } from '../types.js';
import { at, FormatError, textFile, textOf, toNumber, viewOf } from './files.js';
import { plyType, readPlyHeader } from './ply-header.js';

const WANTED = ['x', 'y', 'z', 'red', 'green', 'blue'];
/** The level of red, green and blue for a point that has no colour. */
export const GREY = 128;

function read({ name, bytes }: CameraFile, warn: Warn): Scene['points'] {
  const header = readPlyHeader(bytes);
  const vertices = header?.elements[0];
  if (!header || vertices?.name !== 'vertex')
    throw new RangeError('it is not a PLY file that starts with vertices');
  const properties = vertices.properties.map(({ name, type, lengthType }) => ({
    name,
    type,
    size: lengthType ? 0 : (plyType(type)?.size ?? 0),
  }));
  const columns = WANTED.map((wanted) => properties.findIndex(({ name }) => name === wanted));
  const isUsual = (column: number, i: number) =>
    i < 3 ? /float|double/.test(properties[column]?.type) : column < 0 || properties[column].size === 1;
  if (!columns.every(isUsual) || !properties.every(({ size }) => size > 0)) {
    throw new RangeError(
      'its vertices should have floating-point x, y and z, one byte for each colour, and no lists',
    );
  }

  const others = properties.map(({ name }) => name).filter((name) => !WANTED.includes(name));
  warnOfLoss(
    warn,
    others.map((name) => `the points' ${name}`),
  );

  const body = bytes.subarray(header.length);
  const words = header.isText ? textOf({ name, bytes: body }).split(/\s+/).filter(Boolean) : undefined;
  const offsets = [0];
  for (const { size } of properties) offsets.push(offsets[offsets.length - 1] + (words ? 1 : size));
  const [count, stride] = [vertices.count, offsets[properties.length]];
  const held = Math.floor((words ?? body).length / stride);
  if (held < count) throw new RangeError(`it declares ${count} vertices and holds ${held}`);

  const view = viewOf(body);
  const { isLittleEndian } = header;
  function valueAt(i: number, first: number): number {
    const [vertex, column] = [Math.floor(i / 3), columns[first + (i % 3)]];
    if (column < 0) return GREY;
    const [place, { size }] = [vertex * stride + offsets[column], properties[column]];
    if (words) return toNumber(words[place], `a value of vertex ${vertex}`);
    return size === 1
      ? body[place]
      : size === 4
        ? view.getFloat32(place, isLittleEndian)
        : view.getFloat64(place, isLittleEndian);
  }
  return {
    positions: new Float64Array(3 * count).map((_, i) => valueAt(i, 0)),
    colors: new Uint8Array(3 * count).map((_, i) => valueAt(i, 3)),
  };
}

export const readPlyPoints = (file: CameraFile, warn: Warn): Scene['points'] =>
  at(
    () => file.name,
    () => read(file, warn),
  );

/** Points that cannot be read are worth a warning, and not the loss of the cameras. */
export function readPlyPointsOrWarn(file: CameraFile, warn: Warn): Scene['points'] {
  try {
    return readPlyPoints(file, warn);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    warn(`The points were left out: ${error.message}`);
    return undefined;
  }
}

export function writePlyPoints(name: string, { positions, colors = [] }: Points): CameraFile {
  const properties = WANTED.map((property, i) => `property ${i < 3 ? 'double' : 'uchar'} ${property}`);
  const rows = Array.from({ length: positions.length / 3 }, (_, i) =>
    [positions, colors].flatMap((values) => [0, 1, 2].map((k) => values[3 * i + k])).join(' '),
  );
  return textFile(
    name,
    ['ply', 'format ascii 1.0', `element vertex ${rows.length}`, ...properties, 'end_header']
      .concat(rows, '')
      .join('\n'),
  );
}
