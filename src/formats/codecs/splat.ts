// cameras.json of 3D Gaussian splatting: camera to world, with axes right, down and forward.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading, Writer } from '../format.js';
import type { Document } from '../parsing/document.js';
import { jsonFile } from '../parsing/files.js';
import { extrasOf, fileExtras, otherKeys, ownExtras } from '../scene/extras.js';
import { calibrate, calibratedCamera, centred, warnOfCentreAndDistortion } from '../scene/pinhole.js';
import { rowsOf, setRows } from '../scene/pose-matrix.js';
import type { Scene } from '../types.js';

const triple = z.array(z.number()).length(3);
const entry = z.object({
  img_name: z.union([z.string(), z.number()]).optional(),
  width: z.number(),
  height: z.number(),
  position: triple,
  rotation: z.array(triple).length(3),
  fx: z.number(),
  fy: z.number(),
});

function readSplat(document: Document, { warn }: Reading): Scene {
  const file = fileExtras('splat', document.name);
  const cameras = document.check(z.array(entry.loose())).map((given, i) =>
    document.at([i], () => {
      const { img_name, width, height, position, rotation, fx, fy } = given;
      const name = String(img_name ?? i);
      const camera = calibratedCamera({ ...centred(fx, [width, height]), fy });
      const rows = rotation.map((row, k) => [...row, position[k]]);
      setRows(camera, rows, 'RDF', (text) => warn(text, name));
      const others = otherKeys(given, [...Object.keys(entry.shape), ...(given.id === i ? ['id'] : [])]);
      return { name, camera, extras: extrasOf(file, others) };
    }),
  );
  return { cameras };
}

export const splatWriter: Writer = {
  fileName: /^cameras\.json$/i,
  holds: ['lenses', 'extras'],
  write(cameras, warn) {
    const entries = calibrate(cameras, 0.5, warn).map((named, id) => {
      const { name, camera, calibration } = named;
      warnOfCentreAndDistortion(calibration, name, warn);
      const { width, height, fx, fy } = calibration;
      const rotation = rowsOf(camera, 'RDF').map((row) => row.slice(0, 3));
      const { position } = camera;
      return {
        id,
        img_name: name,
        width,
        height,
        position,
        rotation,
        fy,
        fx,
        ...ownExtras(named, 'splat')?.keys,
      };
    });
    return [jsonFile('cameras.json', entries)];
  },
};

export const splat: Format = {
  name: 'splat',
  axes: 'RDF',
  convention: conventions.openCV,
  imageDir: '',
  recognise({ json }) {
    const first = Array.isArray(json?.value) && Object(json.value[0]);
    return first && ['img_name', 'fx', 'rotation'].some((key) => key in first) && 'sure';
  },
  read: (inputs, reading) => inputs.map(({ document }) => readSplat(document, reading)),
};
