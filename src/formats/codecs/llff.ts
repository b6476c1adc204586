// LLFF's poses_bounds.npy. A row is a 3 x 5 matrix, whose last column is height, width and focal length, then two depths.
import { conventions } from '../../camera/conventions.js';
import { withClipRange } from '../../camera/optics.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import type { Vec3 } from '../../math/types.js';
import { project } from '../../queries/project.js';
import type { Format, Reading, Warn, Writer } from '../format.js';
import { at, FormatError } from '../parsing/files.js';
import type { Input } from '../parsing/input.js';
import { isNpy, npyFile, readNpy, shapeOf } from '../parsing/npy.js';
import { isInImage, sampleOf } from '../scene/in-view.js';
import { frameName } from '../scene/names.js';
import {
  calibrate,
  calibratedCamera,
  centred,
  hasOwnClipRange,
  warnOfAllButFocalLength,
} from '../scene/pinhole.js';
import { inRows, rowsOf, setRows } from '../scene/pose-matrix.js';
import type { Scene } from '../types.js';

const AXES = 'DRB';
/** The share of the points that lies before the near depth, and beyond the far one. */
const STRAYS = 0.001;

function readLlff(input: Input, { warn }: Reading): Scene {
  const { shape, numbers } = readNpy(input);
  if (shape.length !== 2 || shape[1] !== 17)
    throw new FormatError(input.name, `its shape is (${shape.join(', ')}), and LLFF's is N x 17`);
  const cameras = inRows(numbers, 17).map((row, i) =>
    at(
      () => `${input.name}, row ${i}`,
      () => {
        const [name, [near, far]] = [frameName(i), row.slice(15)];
        const camera = calibratedCamera(centred(row[14], [row[9], row[4]]));
        if (near > 0 && far > near) camera.setLens(withClipRange(camera.lens, near, far));
        else warn('Depth bounds that are not positive and in order were left out', name);
        return {
          name,
          camera: setRows(camera, inRows(row.slice(0, 15), 5), AXES, (text) => warn(text, name)),
        };
      },
    ),
  );
  return { cameras };
}

/** The camera's own planes, or else the depths of the points that it sees. */
function boundsOf(camera: ReadonlyCamera, points: readonly Vec3[], name: string, warn: Warn): number[] {
  const { near, far } = camera.lens;
  if (hasOwnClipRange(camera.lens) && far < Infinity) return [near, far];
  const depths = Float64Array.from(
    points.filter((point) => isInImage(camera, point)),
    (point) => project(camera, point)[2],
  ).sort();
  const strays = Math.floor(STRAYS * depths.length);
  if (depths.length > 1) return [depths[strays], depths[depths.length - 1 - strays]];
  warn('No points are in view to give the depth bounds, so they were assumed', name);
  return [near, Math.min(far, 1e4 * near)];
}

export const llff: Format = {
  name: 'llff',
  axes: AXES,
  convention: conventions.openCV,
  photographFolders: ['images'],
  // Its loaders sort by character, so 10 comes before 2.
  nameOrder: (a, b) => Number(a > b) - Number(a < b),
  recognise: (input) => isNpy(input) && /,17$/.test(shapeOf(input)) && 'likely',
  read: (inputs, reading) => inputs.map((input) => readLlff(input, reading)),
};

export const llffWriter: Writer = {
  format: llff,
  fileName: /^poses_bounds.*\.npy$/i,
  holds: ['lenses'],
  isNameless: true,
  write(named, warn, { points }) {
    const sample = sampleOf(points, 20_000);
    const cameras = calibrate(named, 0.5, warn, true);
    const rows = cameras.flatMap((one) => {
      const { name, camera, calibration } = one;
      warnOfAllButFocalLength(one, warn);
      const lens = [calibration.height, calibration.width, calibration.fx];
      return [
        ...rowsOf(camera, AXES).flatMap((row, i) => [...row, lens[i]]),
        ...boundsOf(camera, sample, name, warn),
      ];
    });
    return [npyFile('poses_bounds.npy', [cameras.length, 17], rows)];
  },
};
