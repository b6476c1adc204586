// cameras.json of 3D Gaussian splatting: camera to world, with axes right, down and forward.
import * as z from 'zod';
import { conventions } from '../camera/conventions.js';
import type { Document } from './document.js';
import { jsonFile } from './files.js';
import { calibrate, calibratedCamera, setColumns, warnIfOffCentre } from './pinhole.js';
import type { Reading, Scene, Writer } from './types.js';

const triple = z.array(z.number()).length(3);
const list = z.array(
  z.object({
    img_name: z.union([z.string(), z.number()]).optional(),
    width: z.number(),
    height: z.number(),
    position: triple,
    rotation: z.array(triple).length(3),
    fx: z.number(),
    fy: z.number(),
  }),
);

export function readSplat(document: Document, { warn }: Reading): Scene {
  const cameras = document.check(list).map(({ img_name, width, height, position, rotation, fx, fy }, i) =>
    document.at([i], () => {
      const name = String(img_name ?? i);
      const camera = calibratedCamera({
        fx,
        fy,
        cx: width / 2,
        cy: height / 2,
        width,
        height,
        pixelCenter: 0.5,
      });
      const axes = [1, -1, 1].map((sign, column) => rotation.map((row) => sign * row[column]));
      return { name, camera: setColumns(camera, [...axes, position], (text) => warn(text, name)) };
    }),
  );
  return { cameras };
}

export const splatWriter: Writer = {
  convention: conventions.openCV,
  holdsPoints: false,
  write(cameras, warn) {
    const entries = calibrate(cameras, 0.5, warn).map(({ name, camera, calibration }, id) => {
      warnIfOffCentre(calibration, name, warn);
      const { width, height, fx, fy } = calibration;
      const { right, up, forward, position } = camera;
      return {
        id,
        img_name: name,
        width,
        height,
        position,
        rotation: [0, 1, 2].map((i) => [right[i], -up[i], forward[i]]),
        fy,
        fx,
      };
    });
    return [jsonFile('cameras.json', entries)];
  },
};
