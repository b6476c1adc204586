// nerfstudio's camera_path.json, which `ns-render camera-path` plays.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading, Writer } from '../format.js';
import type { Document } from '../parsing/document.js';
import { jsonFile } from '../parsing/files.js';
import { extrasOf, fileExtras, isMoved, otherKeys, ownExtras, withoutStale } from '../scene/extras.js';
import { FPS } from '../scene/frames.js';
import { frameName } from '../scene/names.js';
import { calibrate, calibratedCamera, centred, warnOfAllButFocalLength } from '../scene/pinhole.js';
import { inRows, rowsOf, setRows, withLastRow } from '../scene/pose-matrix.js';
import type { Scene } from '../types.js';

const NAME = 'nerfstudio-path';
const DEGREE = Math.PI / 180;
export const TRAINED_WORLD =
  "A nerfstudio path is in the trained model's world, which its dataparser_transforms.json relates to the dataset's";

const frameSchema = z.object({
  camera_to_world: z.preprocess(
    (value) => (Array.isArray(value) ? value.flat() : value),
    z.array(z.number()).length(16),
  ),
  fov: z.number().gt(0).lt(180),
});
const schema = z.object({
  render_width: z.number(),
  render_height: z.number(),
  seconds: z.number().positive(),
  camera_path: z.array(frameSchema.loose()),
});

function readPath(document: Document, { warn }: Reading): Scene {
  const { render_width: width, render_height: height, seconds, camera_path: frames } = document.check(schema);
  const type = document.check(z.string().nullish(), 'camera_type');
  const isOther = /^(fisheye|equirectangular|omnidirectional|vr180)$/i.test(type ?? '');
  warn(TRAINED_WORLD);
  // nerfstudio ignores the rate and the aspect that a file gives, and so they are written anew.
  const understood = [...Object.keys(schema.shape), 'fps', ...(isOther ? [] : ['camera_type'])];
  const file = fileExtras(NAME, document.name, otherKeys(document.value, understood));
  const cameras = frames.map((frame, i) =>
    document.at(['camera_path', i], () => {
      const name = frameName(i);
      const lens = centred(height / 2 / Math.tan((frame.fov * DEGREE) / 2), [width, height]);
      const camera = setRows(
        calibratedCamera(lens, conventions.blender),
        inRows(frame.camera_to_world),
        'RUB',
        (text) => warn(text, name),
      );
      const extras = extrasOf(file, otherKeys(frame, [...Object.keys(frameSchema.shape), 'aspect']));
      return {
        name,
        camera,
        time: (i * seconds) / frames.length,
        extras,
        ...(isOther && { otherLens: `the type ${type}` }),
      };
    }),
  );
  return { cameras };
}

export const nerfstudioPath: Format = {
  name: NAME,
  axes: 'RUB',
  convention: conventions.blender,
  isTrajectory: true,
  recognise: ({ json }) => json?.has('camera_path') && 'likely',
  read: (inputs, reading) => inputs.map(({ document }) => readPath(document, reading)),
};

export const nerfstudioPathWriter: Writer = {
  format: nerfstudioPath,
  fileName: /^camera_path.*\.json$/i,
  holds: ['lenses', 'times', 'extras'],
  isNameless: true,
  takesAnyLens: true,
  write(named, warn) {
    const cameras = calibrate(named, 0.5, warn);
    const { width, height } = cameras[0].calibration;
    const [first, last] = [cameras[0].time, cameras[cameras.length - 1].time];
    const step = (Number(last) - Number(first)) / (cameras.length - 1);
    const seconds = step > 0 ? step : 1 / FPS;
    if (!(step > 0)) warn(`The cameras have no rising times, so they play at ${FPS} a second`);
    else if (cameras.some(({ time = 0 }, i) => Math.abs(time - Number(first) - i * step) > step / 10))
      warn('The frames are not evenly timed, and nerfstudio will play them as if they were');
    const extras = ownExtras(cameras[0], NAME);
    if (!extras) warn(TRAINED_WORLD);
    const frames = cameras.map((one) => {
      const { name, camera, calibration } = one;
      warnOfAllButFocalLength(one, warn);
      if (calibration.width !== width || calibration.height !== height)
        warn("All frames were given the first one's size", name);
      const fov = (2 * Math.atan(calibration.height / 2 / calibration.fy)) / DEGREE;
      return {
        camera_to_world: withLastRow(rowsOf(camera, 'RUB')).flat(),
        fov,
        aspect: width / height,
        ...ownExtras(one, NAME)?.keys,
      };
    });
    const stale = extras && (extras.moved || isMoved(cameras[0])) ? ['keyframes', 'crop'] : [];
    const timing = { fps: 1 / seconds, seconds: seconds * frames.length };
    const others = withoutStale(extras?.file.keys ?? {}, stale, warn);
    const file = {
      camera_type: 'perspective',
      render_width: width,
      render_height: height,
      ...timing,
      ...others,
      camera_path: frames,
    };
    return [jsonFile('camera_path.json', file)];
  },
};
