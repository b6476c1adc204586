// What the calibration files of ROS, OpenCV and Kalibr share.

import * as z from 'zod';
import type { Calibration } from '../scene/pinhole.js';
import type { CameraFile } from '../types.js';
import { linesFile, toNumber } from './files.js';

/** YAML and XML give a number as text, and JSON as it is. */
export const yamlNumber = z.union([z.string(), z.number()]).transform((word, context) => {
  try {
    return toNumber(String(word), 'this');
  } catch (error) {
    context.addIssue((error as Error).message);
    return z.NEVER;
  }
});

const asList = (value: unknown) =>
  typeof value === 'string'
    ? value.split(/\s+/).filter(Boolean)
    : Array.isArray(value)
      ? value.flat(2)
      : value;

/** A list, nested or not, or XML's words. */
export const numberList = (count?: number) =>
  z.preprocess(asList, count === undefined ? z.array(yamlNumber) : z.array(yamlNumber).length(count));

/** `{ rows, cols, data }`, or a bare list, row by row. It gives the data. */
export const yamlMatrix = (rows?: number, cols?: number) =>
  z
    .preprocess(
      // A key with nothing after it is where a file was cut, and no empty list.
      (value) => (typeof value === 'object' && !Array.isArray(value) ? value : { data: value || undefined }),
      z.object({
        rows: yamlNumber.optional(),
        cols: yamlNumber.optional(),
        dt: z.string().optional(),
        data: numberList(),
      }),
    )
    .refine(
      ({ rows, cols = 0, dt = '', data }) =>
        rows === undefined || data.length === rows * cols * Number(dt.match(/\d+/) ?? 1),
      'its data does not have rows x cols numbers',
    )
    .refine(
      ({ data, cols: given }) =>
        !cols ||
        (rows
          ? data.length === rows * cols
          : data.length % cols === 0 && [undefined, 1, cols].includes(given)),
      `it should be ${rows ?? 'N'} x ${cols}`,
    )
    .transform(({ data }) => data);

/** From a camera matrix, or the left of a projection matrix, with so many columns. */
export function fromCameraMatrix(k: readonly number[], columns: number, warn: (text: string) => void) {
  if (k[0] === 0) throw new RangeError('the camera is not calibrated: its focal length is 0');
  if (k[columns] !== 0 || k[2 * columns] !== 0 || k[2 * columns + 1] !== 0 || k[2 * columns + 2] !== 1) {
    throw new RangeError('the matrix should have the rows fx 0 cx, 0 fy cy and 0 0 1; it may be transposed');
  }
  if (k[1] !== 0) warn(`The skew of ${k[1]} was left out`);
  return { fx: k[0], cx: k[2], fy: k[columns + 1], cy: k[columns + 2], pixelCenter: 0 } as const;
}

export const toCameraMatrix = ({ fx, fy, cx, cy }: Calibration): number[] => [fx, 0, cx, 0, fy, cy, 0, 0, 1];

/** With a point in every mantissa: without one, YAML 1.1 takes 1e-7 for a string. */
const yamlFloat = (value: number) => String(value).replace(/^(-?\d+)(e|$)/, '$1.0$2');

/** A matrix to write. OpenCV's say what type their numbers have. */
export const matrixOf = (rows: number, data: readonly number[], dt?: 'd') => ({
  rows,
  cols: data.length / rows,
  dt,
  data: data.map(yamlFloat),
});

/** Text that must stay text, although it may look like a number. */
export const quoted = (text: string): object => Object(text);

const isPlain = (value: unknown) => typeof value !== 'object' && /^[\w.+-]+$/.test(String(value));

function flowOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowOf).join(', ')}]`;
  if (isPlain(value)) return String(value);
  if (typeof value !== 'object' || value instanceof String || !value) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, part]) => `${flowOf(key)}: ${flowOf(part)}`)
    .join(', ')}}`;
}

/** YAML in the narrow dialect that OpenCV reads too. */
export function yamlLines(entries: object, indent = ''): string[] {
  return Object.entries(entries).flatMap(([key, value]) => {
    const isBlock = typeof value === 'object' && value && !Array.isArray(value) && !(value instanceof String);
    if (value === undefined || key.startsWith('@') || key === 'type_id') return [];
    if (!isBlock) return `${indent}${flowOf(key)}: ${flowOf(value)}`;
    const parts = value.dt ? { ...value, data: asList(value.data) } : value;
    return [
      `${indent}${flowOf(key)}:${value.dt ? ' !!opencv-matrix' : ''}`,
      ...yamlLines(parts, `${indent}  `),
    ];
  });
}

/** One file for each camera, under a name that is safe as a file's and is like no other. */
export function calibrationFiles(cameras: { name: string; lines: string[] }[]): CameraFile[] {
  return cameras.map(({ name, lines }, i) => {
    const safe =
      name
        .replace(/[^\w-]+/g, '_')
        .replace(/^[_-]+/, '')
        .slice(0, 80) || 'camera';
    const number = cameras.length > 1 ? `${String(i + 1).padStart(String(cameras.length).length, '0')}-` : '';
    return linesFile(`${number}${safe}.yaml`, lines);
  });
}
