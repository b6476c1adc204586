// cameras.json of 3D Gaussian splatting: camera to world, with axes right, down and forward.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading, Writer } from '../format.js';
import type { Document } from '../parsing/document.js';
import { jsonFile } from '../parsing/files.js';
import { extrasOf, fileExtras, otherKeys, ownExtras } from '../scene/extras.js';
import { calibrate, centred, warnOfCentreAndDistortion, withLens } from '../scene/pinhole.js';
import { rowsOf, setRows } from '../scene/pose-matrix.js';
import { listed } from '../scene/warnings.js';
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
  // Forks add these.
  cx: z.number().optional(),
  cy: z.number().optional(),
});

/** Keys of other forks, whose meanings differ. */
const OTHER_LENS = /^([kp]\d|pp[xy]?|p[xy]|skew)$|dist(ortion|_?coef)|principal|intrinsic|fisheye/i;

/** Whether a value says anything: it is not 0, false or a list of zeros. */
const isSet = (value: unknown) => [value].flat(2).some(Boolean);

function readSplat(document: Document, { warn }: Reading): Scene {
  const file = fileExtras('splat', document.name);
  const cameras = document.check(z.array(entry.loose())).map((given, i) =>
    document.at([i], () => {
      const { img_name, width, height, position, rotation, fx, fy, cx = width / 2, cy = height / 2 } = given;
      const name = String(img_name ?? i);
      const others = otherKeys(given, [...Object.keys(entry.shape), ...(given.id === i ? ['id'] : [])]);
      const otherLens = listed(
        Object.keys(others).filter((key) => OTHER_LENS.test(key) && isSet(others[key])),
      );
      const named = withLens(name, {
        calibration: { ...centred(fx, [width, height]), fy, cx, cy },
        otherLens,
      });
      const rows = rotation.map((row, k) => [...row, position[k]]);
      setRows(named.camera, rows, 'RDF', (text) => warn(text, name));
      return { ...named, extras: extrasOf(file, others, { hasCentre: 'cx' in given || 'cy' in given }) };
    }),
  );
  return { cameras };
}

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

export const splatWriter: Writer = {
  format: splat,
  fileName: /^cameras\.json$/i,
  holds: ['lenses', 'extras'],
  write(cameras, warn) {
    const entries = calibrate(cameras, 0.5, warn).map((named, id) => {
      const { name, camera, calibration } = named;
      const { width, height, fx, fy, cx, cy } = calibration;
      const extras = ownExtras<never, { hasCentre: boolean }>(named, 'splat');
      const centre = extras?.part?.hasCentre && { cx, cy };
      warnOfCentreAndDistortion(
        centre ? { ...calibration, cx: width / 2, cy: height / 2 } : calibration,
        name,
        warn,
      );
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
        ...centre,
        ...extras?.keys,
      };
    });
    return [jsonFile('cameras.json', entries)];
  },
};
