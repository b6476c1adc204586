// What the calibration files of ROS and OpenCV share.
import * as z from 'zod';
import { textFile, toNumber } from './files.js';
import type { Calibration } from './pinhole.js';
import type { CameraFile } from './types.js';

export const yamlNumber = z.string().transform((word, context) => {
  try {
    return toNumber(word, 'this');
  } catch (error) {
    context.addIssue((error as Error).message);
    return z.NEVER;
  }
});

/** `{ rows, cols, data }`, row by row. It gives the data. */
export const yamlMatrix = (rows?: number, cols?: number) =>
  z
    .object({ rows: yamlNumber, cols: yamlNumber, data: z.array(yamlNumber) })
    .refine(
      (matrix) => matrix.rows === (rows ?? matrix.rows) && matrix.cols === (cols ?? matrix.cols),
      `it should be ${rows ?? 'N'} x ${cols}`,
    )
    .refine(
      ({ rows, cols, data }) => data.length === rows * cols,
      'its data does not have rows x cols numbers',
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

export const matrixLines = (key: string, rows: number, data: readonly number[], tagged = false): string[] => [
  `${key}:${tagged ? ' !!opencv-matrix' : ''}`,
  `  rows: ${rows}`,
  `  cols: ${data.length / rows}`,
  ...(tagged ? ['  dt: d'] : []),
  `  data: [${data.map(yamlFloat).join(', ')}]`,
];

/** One file for each camera, under a name that is safe as a file's and is like no other. */
export function calibrationFiles(cameras: { name: string; lines: string[] }[]): CameraFile[] {
  return cameras.map(({ name, lines }, i) => {
    const safe =
      name
        .replace(/[^\w-]+/g, '_')
        .replace(/^[_-]+/, '')
        .slice(0, 80) || 'camera';
    return textFile(
      `${cameras.length > 1 ? `${String(i + 1).padStart(String(cameras.length).length, '0')}-` : ''}${safe}.yaml`,
      `${lines.join('\n')}\n`,
    );
  });
}
