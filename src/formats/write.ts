import { type Convention, parseConvention } from '../camera/convention.js';
import { convert } from '../camera/convert.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import { equal } from '../math/arithmetic.js';
import { fail, finite, flag, object, oneOf, onlyKeys } from '../math/checks.js';
import { fromFrame, toFrame } from '../math/frame.js';
import { colmapBinaryWriter } from './colmap/binary.js';
import { colmapTextWriter } from './colmap/text.js';
import { eyepointWriter } from './eyepoint.js';
import { gltfWriter } from './gltf.js';
import { nerfWriter } from './nerf.js';
import { openCVWriter } from './opencv.js';
import { rosWriter } from './ros.js';
import { splatWriter } from './splat.js';
import type { CameraFile, FormatName, NamedCamera, Points, WriteOptions, Writer } from './types.js';
import { collectWarnings } from './warnings.js';

export const WRITERS: Record<FormatName, Writer> = {
  'colmap-text': colmapTextWriter,
  'colmap-binary': colmapBinaryWriter,
  nerf: nerfWriter,
  splat: splatWriter,
  gltf: gltfWriter,
  ros: rosWriter,
  opencv: openCVWriter,
  eyepoint: eyepointWriter,
};

const GREY = 128;

/** The same physical points in another convention's world. */
export function convertPoints({ positions, colors }: Points, from: Convention, to: Convention): Points {
  const [source, target] = [from, to].map((convention) => parseConvention(convention).world);
  const converted = Float64Array.from(positions);
  for (let i = 0; i < converted.length; i += 3) {
    const point = converted.subarray(i, i + 3);
    toFrame(point, source, point);
    fromFrame(point, target, point);
  }
  return { positions: converted, colors };
}

/** With colours, or nothing if there are no points. */
function checkPoints(points: Points): Points | undefined {
  const { length } = object('points.positions', object('points', points).positions);
  const { positions, colors = new Uint8Array(length).fill(GREY) } = points;
  if (length % 3 !== 0) fail('points.positions.length', 'a multiple of 3', length);
  if (colors?.length !== length)
    fail('points.colors.length', `${length}, as for the positions`, colors?.length);
  for (let i = 0; i < length; i++) {
    finite('each of points.positions', positions[i]);
    if (colors[i] !== (colors[i] & 255))
      fail(`points.colors[${i}]`, 'a whole number from 0 to 255', colors[i]);
  }
  return length > 0 ? { positions, colors } : undefined;
}

/**
 * Writes cameras, and points where the format has them. World coordinates are written as they are, so
 * `convert` the cameras first for other axes. Whatever the format cannot hold comes back as a warning.
 *
 * @throws RangeError or TypeError for an unknown format, no cameras, none that the format can hold, or bad points.
 */
export function writeCameras(
  cameras: readonly NamedCamera<ReadonlyCamera>[],
  format: FormatName,
  options: WriteOptions = {},
): { files: CameraFile[]; warnings: string[] } {
  const { convention, holdsPoints, write } =
    WRITERS[oneOf('format', format, Object.keys(WRITERS) as FormatName[])];
  const { binary = false } = onlyKeys('options', options, ['points', 'binary']);
  if (!Array.isArray(cameras) || cameras.length === 0)
    fail('cameras', 'an array of one or more { name, camera }', cameras);
  let points = options.points === undefined ? undefined : checkPoints(options.points);
  const { warn, list } = collectWarnings();

  const fitting = cameras.map(({ name, camera }: NamedCamera<ReadonlyCamera>, i) => {
    if (typeof name !== 'string') fail(`cameras[${i}].name`, 'a string', name, TypeError);
    const { spaces, level, distance, movement } = stateOf(camera);
    if (!convention) return { name, camera };
    if (camera.convention.world !== cameras[0].camera.convention.world)
      warn('The cameras have different world axes, which the file cannot say');
    if (distance !== 1) warn('The distance to the target was left out', name);
    if (movement === 'land' || !equal(level.up, spaces.world.up))
      warn("The camera's own world up or land movement was left out", name);
    if (spaces.handedness < 0) return { name, camera };
    warn(`This format is right-handed, so a left-handed world was converted to ${convention.world}`);
    if (points && i === 0) points = convertPoints(points, camera.convention, convention);
    return { name, camera: convert(camera, convention) };
  });
  if (points && !holdsPoints) warn('The points were left out');
  return { files: write(fitting, warn, { points, binary: flag('binary', binary) }), warnings: list() };
}
