// What a path's `toJSON` gives.

import { conventions } from '../../camera/conventions.js';
import { pathFromJSON } from '../../motion/path.js';
import type { Format, Writer } from '../format.js';
import { jsonFile } from '../parsing/files.js';
import { FPS, framesOf, pathOf } from '../scene/frames.js';
import { warnOfLostName } from '../scene/names.js';

export const eyepointPath: Format = {
  name: 'eyepoint-path',
  axes: 'RUB',
  convention: conventions.openGL,
  isTrajectory: true,
  recognise: ({ json }) => Object(json?.value).format === 'eyepoint-path' && 'likely',
  read(inputs, { fps = FPS, warn }) {
    warn(`The path's keys were sampled at ${fps} frames a second; the fps option, or --fps, chooses`);
    return inputs.map(({ document }) => ({
      cameras: document.at([], () => framesOf(pathFromJSON(document.value), { fps })),
    }));
  },
};

export const eyepointPathWriter: Writer = {
  format: eyepointPath,
  fileName: /\.eyepoint-path\.json$/i,
  holds: ['times', 'anyCamera'],
  isNameless: true,
  write(cameras, warn) {
    for (const { name } of cameras) warnOfLostName(name, warn);
    if (cameras[0].time) warn(`The times were made to start at 0, and not at ${cameras[0].time}`);
    for (const { name, otherLens } of cameras)
      if (otherLens) warn(`The lens was written without ${otherLens}`, name);
    return [jsonFile('cameras.eyepoint-path.json', pathOf(cameras))];
  },
};
