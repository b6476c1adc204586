// Record3D's metadata: ARKit's poses, which are camera to world, RUB, with Y up.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading } from '../format.js';
import type { Document } from '../parsing/document.js';
import { extrasOf, fileExtras, otherKeys } from '../scene/extras.js';
import { calibratedCamera } from '../scene/pinhole.js';
import { ASSUMED_CORNER } from '../scene/warnings.js';
import type { Scene } from '../types.js';

const numbers = (count: number) => z.array(z.number()).length(count);
const schema = z.object({
  w: z.number(),
  h: z.number(),
  /** Column by column. */
  K: numbers(9).refine(
    (k) => k[2] === 0 && k[5] === 0,
    'it should be column by column, and end with cx, cy and 1',
  ),
  fps: z.number().positive().optional(),
  /** The quaternion's x, y, z and w, and then the position. */
  poses: z.array(numbers(7)),
  /** fx, fy, cx and cy, which drift as the lens focuses. */
  perFrameIntrinsicCoeffs: z.array(numbers(4)).default([]),
  frameTimestamps: z.array(z.number()).default([]),
});

function readRecord3d(document: Document, { warn }: Reading): Scene {
  const {
    w: width,
    h: height,
    K,
    fps,
    poses,
    perFrameIntrinsicCoeffs,
    frameTimestamps,
  } = document.check(schema);
  warn(ASSUMED_CORNER);
  const extras = extrasOf(
    fileExtras('record3d', document.name, otherKeys(document.value, Object.keys(schema.shape))),
  );
  const cameras = poses.map((pose, i) =>
    document.at(['poses', i], () => {
      const [fx, fy, cx, cy] = perFrameIntrinsicCoeffs[i] ?? [K[0], K[4], K[6], K[7]];
      const camera = calibratedCamera(
        { fx, fy, cx, cy, width, height, pixelCenter: 0.5 },
        conventions.openGL,
      );
      camera.setPose(pose.slice(4), pose.slice(0, 4));
      const time = frameTimestamps.length === poses.length ? frameTimestamps[i] : fps && i / fps;
      return { name: `${i}.jpg`, camera, extras, ...(time !== undefined && { time }) };
    }),
  );
  return { cameras };
}

export const record3d: Format = {
  name: 'record3d',
  axes: 'RUB',
  convention: conventions.openGL,
  imageDir: '',
  isTrajectory: true,
  photographFolders: ['rgb', 'rgbd', 'images', '.'],
  recognise: ({ json }) => json?.has('poses') && json.has('K') && json.has('w') && 'likely',
  read: (inputs, reading) => inputs.map(({ document }) => readRecord3d(document, reading)),
};
