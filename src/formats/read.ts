import { parseAxes } from '../camera/convention.js';
import type { Lens } from '../camera/lens-types.js';
import { calibrated, checkLens } from '../camera/lenses.js';
import { callback, fail, flag, oneOf, onlyKeys, positive, read } from '../math/checks.js';
import type { Vec2 } from '../math/types.js';
import { doAllCoincide, isCentreOutside } from './analysis/findings.js';
import type { Format, Reading } from './format.js';
import { FormatError, mayBeCutShort } from './parsing/files.js';
import { recognise } from './recognise.js';
import { type Extras, unlisted } from './scene/extras.js';
import { type PoseReading, reread } from './scene/pose-matrix.js';
import { CUT_SHORT, collectWarnings, listed } from './scene/warnings.js';
import type { CameraFile, NamedCamera, ReadOptions, ReadResult, Scene } from './types.js';

const OPTIONS = [
  'imageSize',
  'imageSizeOf',
  'image',
  'fisheye',
  'from',
  'direction',
  'axes',
  'intrinsics',
  'animation',
  'fps',
  'pixelCenter',
  'rotationOrder',
];

function checkedSize(size: readonly number[] | undefined): Vec2 | undefined {
  if (size === undefined) return undefined;
  const [width, height] = read('imageSize', size, new Float64Array(2));
  return [positive('imageSize', width), positive('imageSize', height)];
}

function checkArguments(files: readonly CameraFile[], options: ReadOptions): void {
  const {
    imageSize,
    image = 'raw',
    fisheye = false,
    direction,
    axes,
    animation = false,
    fps = 1,
    pixelCenter = 0,
  } = onlyKeys('options', options, OPTIONS);
  checkedSize(imageSize);
  if (options.imageSizeOf !== undefined) callback('imageSizeOf', options.imageSizeOf);
  if (pixelCenter !== 0 && pixelCenter !== 0.5) fail('pixelCenter', '0 or 0.5', pixelCenter);
  oneOf('image', image, ['raw', 'rectified']);
  flag('fisheye', fisheye);
  flag('animation', animation);
  positive('fps', fps);
  if (direction !== undefined) oneOf('direction', direction, ['camera-to-world', 'world-to-camera']);
  if (axes !== undefined) parseAxes('axes', axes);
  const isFile = (file: CameraFile) =>
    typeof file?.name === 'string' && ArrayBuffer.isView(file.bytes) && file.bytes.BYTES_PER_ELEMENT === 1;
  if (!Array.isArray(files) || files.length === 0 || !files.every(isFile)) {
    fail('files', 'an array of one or more { name, bytes }, with bytes a Uint8Array', files, TypeError);
  }
}

function givenLens(
  intrinsics: Lens | readonly number[],
  name: string,
  { givenSize, pixelCenter = 0.5, warn }: Reading,
) {
  if ('kind' in Object(intrinsics)) {
    const lens = checkLens(intrinsics as Lens);
    return lens.kind === 'calibrated' ? lens : fail('intrinsics', 'a calibrated lens', lens.kind);
  }
  const [fx, fy, cx, cy] = read('intrinsics', intrinsics, new Float64Array(4));
  const size = givenSize(name);
  const [width, height] = size ?? [cx, cy].map((middle) => Math.round(2 * (middle + 0.5 - pixelCenter)));
  if (!size)
    warn(
      `The image was taken to be ${width} x ${height}; give its size with the imageSize option, or --image-size`,
    );
  return calibrated({ fx, fy, cx, cy, width, height, pixelCenter });
}

/** Gives the caller's lens to the cameras that have none. */
function withLenses(cameras: NamedCamera[], reading: Reading): NamedCamera[] {
  const { intrinsics, warn } = reading;
  const isWanted = cameras.some(({ hasNoLens }) => hasNoLens);
  if (isWanted && !intrinsics)
    warn(
      'The file has no lens, so one of 60 degrees at 1920 x 1080 was assumed; give one with the intrinsics option, or --intrinsics',
    );
  if (intrinsics && !isWanted) warn('The file has a lens of its own, so the given intrinsics were ignored');
  if (!intrinsics || !isWanted) return cameras;
  return cameras.map(({ hasNoLens, ...named }) => {
    if (hasNoLens) {
      const lens = givenLens(intrinsics, named.name, reading);
      named.camera.setLens(lens);
      named.camera.setViewport(lens.width, lens.height);
    }
    return named;
  });
}

/** Reads the poses as the caller says, and notes for what view the extras hold. */
function finished(named: NamedCamera, own: PoseReading, wanted: PoseReading): NamedCamera {
  const isOwn = own.direction === wanted.direction && own.axes === wanted.axes;
  const camera = isOwn ? named.camera : reread(named.camera, own, wanted);
  const extras =
    named.extras && unlisted({ ...(named.extras as Extras), name: named.name, view: camera.getView() });
  return { ...named, camera, ...(extras && { extras }) };
}

/** Several files make one trajectory only if each has times of its own. */
function checkPieces(scenes: readonly Scene[], inputs: readonly CameraFile[], { warn }: Reading): void {
  const spans = scenes
    .map(({ cameras }) => [cameras[0]?.time, cameras.at(-1)?.time].map(Number))
    .sort((a, b) => a[0] - b[0]);
  const names = listed(inputs.map(({ name }) => name));
  if (!spans.slice(1).every(([start], i) => start > spans[i][1]))
    throw new FormatError(names, 'they are several trajectories; give one at a time');
  warn(`${names} were joined as one trajectory`);
}

function remarkOn(cameras: NamedCamera[], format: Format, { warn }: Reading): void {
  for (const { name, camera, otherLens } of cameras) {
    if (otherLens)
      warn(`The lens has ${otherLens}, which a camera cannot describe, so projections will be off`, name);
    if (isCentreOutside(camera)) warn('The principal point is outside the image', name);
  }
  if (!format.isTrajectory && doAllCoincide(cameras))
    warn('All the cameras are at one place, so the poses may be inverted; see eyepoint check');
}

/**
 * Reads camera poses, intrinsics and points from COLMAP, NeRF, Gaussian splatting, glTF, ROS, OpenCV and other files.
 * The format is detected, and files of no known format are skipped. Cameras stay in the file's world coordinates, with
 * the image's size as their viewport.
 *
 * @param files One file, or several that belong together, such as those of a COLMAP model.
 * @throws FormatError if a file is damaged, or the files hold no cameras or two rival formats.
 * @throws RangeError or TypeError for a bad argument.
 * @example
 * ```ts
 * const { format, cameras, warnings } = readCameras(files);
 * for (const named of cameras) console.log(named.name, named.camera.position);
 * ```
 */
export function readCameras(files: readonly CameraFile[], options: ReadOptions = {}): ReadResult {
  checkArguments(files, options);
  const { warn, list } = collectWarnings();
  const { imageSize } = options;
  let isSizeUsed = false;
  function givenSize(name: string): Vec2 | undefined {
    isSizeUsed = true;
    return checkedSize(imageSize ?? options.imageSizeOf?.(name));
  }
  const reading = { ...options, warn, files, givenSize };

  const [format, inputs] = recognise(files, options.from, warn);
  const scenes = format.read(inputs, reading);
  if (format.isTrajectory && scenes.length > 1) checkPieces(scenes, inputs, reading);
  for (const { name } of inputs.filter(mayBeCutShort)) warn(CUT_SHORT, name);
  const own = { direction: format.direction ?? 'camera-to-world', axes: format.axes };
  const { direction = own.direction, axes = own.axes } = options;
  const asRead = withLenses(
    scenes.flatMap((scene) => scene.cameras),
    reading,
  );
  const cameras = asRead.map((named) => finished(named, own, { direction, axes }));
  if (cameras.length === 0) throw new FormatError(inputs[0].name, 'it holds no cameras');
  remarkOn(cameras, format, reading);
  if (imageSize && !isSizeUsed && cameras.some(({ camera }) => `${camera.viewport}` !== `${[...imageSize]}`))
    warn(
      'The given image size was ignored, since the file does not need one; for resized images see --downscale',
    );

  const [points, ...more] = scenes.flatMap((scene) => scene.points ?? []);
  if (more.length > 0) warn('Several files have points, and only the first of them were kept');
  return { format: format.name, direction, axes, cameras, ...(points && { points }), warnings: list() };
}
