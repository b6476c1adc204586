// The lens of a transforms.json, which may be at its top level or in each frame.
import * as z from 'zod';
import type { Reading } from '../../format.js';
import {
  brownFrom,
  type Calibration,
  type FileLens,
  hasTerms,
  imageSizeOf,
  isPanorama,
  panoramaLens,
  termsOf,
} from '../../scene/pinhole.js';
import { FOCAL_LENGTHS_DISAGREE, listed } from '../../scene/warnings.js';

/** In the order of `distortion_params`, which is not OpenCV's. */
const TERMS = ['k1', 'k2', 'k3', 'k4', 'p1', 'p2'] as const;
const NUMBERS = [
  'w',
  'h',
  'fl_x',
  'fl_y',
  'cx',
  'cy',
  'camera_angle_x',
  'camera_angle_y',
  'x_fov',
  'y_fov',
  ...TERMS,
] as const;
const MODELS = ['SIMPLE_PINHOLE', 'PINHOLE', 'SIMPLE_RADIAL', 'RADIAL', 'OPENCV', 'OPENCV_FISHEYE'];
const PANORAMA = 'EQUIRECTANGULAR';
/** Switches and terms for lenses that a calibration cannot describe. */
const OTHER_LENS =
  /^(equirectangular|orthographic|ftheta_p\d|k[5-9]|p[34]|s[1-4]|s[xy]1|b[12]|xi|omega|skew|tau_?[xy])$/i;

const optionalNumbers = Object.fromEntries(NUMBERS.map((key) => [key, z.number().optional()]));
export const intrinsics = z.looseObject({
  ...(optionalNumbers as Record<(typeof NUMBERS)[number], z.ZodOptional<z.ZodNumber>>),
  camera_model: z.string().optional(),
  is_fisheye: z.boolean().optional(),
  latlong: z.boolean().optional(),
  distortion_params: z.array(z.number()).optional(),
});

type Intrinsics = z.infer<typeof intrinsics>;

const isOtherModel = ({ camera_model: model }: Intrinsics) =>
  model !== undefined && ![...MODELS, PANORAMA].includes(model);

const hasOtherTerms = ({ distortion_params = TERMS }: { distortion_params?: readonly unknown[] }) =>
  distortion_params.length !== TERMS.length;

/** The keys of one level that its lens accounts for. */
export const lensKeysOf = (level: Intrinsics): string[] =>
  Object.keys(intrinsics.shape).filter(
    (key) =>
      !(key === 'camera_model' && isOtherModel(level)) &&
      !(key === 'distortion_params' && hasOtherTerms(level)),
  );

/** Whole, from the first level that has any. */
function distortionOf(levels: Intrinsics[], given: Intrinsics): Calibration['distortion'] {
  const level = levels.find((level) => level.distortion_params || TERMS.some((term) => term in level));
  if (level && hasOtherTerms(level)) return undefined;
  const [k1, k2, k3, k4, p1, p2] = level?.distortion_params ?? TERMS.map((term) => level?.[term] ?? 0);
  return brownFrom(
    { k1: k1 === NEARLY_ZERO ? 0 : k1, k2, k3, k4, p1, p2 },
    given.camera_model === 'OPENCV_FISHEYE' || given.is_fisheye,
  );
}

const fromAngle = (size: number, angle?: number) =>
  angle === undefined ? angle : size / 2 / Math.tan(angle / 2);

/** Both from one level of the file; a missing axis copies the other. */
function focalLengthsOf(given: Intrinsics, width: number, height: number): number[] {
  const focal = (size: number, degrees?: number, length?: number, radians?: number) =>
    fromAngle(size, degrees && (degrees * Math.PI) / 180) ?? length ?? fromAngle(size, radians);
  const across = focal(width, given.x_fov, given.fl_x, given.camera_angle_x);
  const down = focal(height, given.y_fov, given.fl_y, given.camera_angle_y);
  const either = across ?? down;
  return either === undefined ? [] : [either, down ?? either];
}

export function lensOf(shared: Intrinsics, frame: Intrinsics, name: string, reading: Reading): FileLens {
  const warn = (text: string) => reading.warn(text, name);
  const isNerfstudio = shared.camera_model !== undefined;
  if (NUMBERS.some((key) => key in frame && key in shared && frame[key] !== shared[key]))
    warn(
      `A frame and the top level disagree; ${isNerfstudio ? 'the top level won, as in nerfstudio' : 'the frame won'}`,
    );
  const levels = isNerfstudio ? [shared, frame] : [frame, shared];
  const given = { ...levels[1], ...levels[0] };
  const [width, height] = imageSizeOf(given.w, given.h, name, reading);
  if (given.camera_model === PANORAMA || given.latlong) return panoramaLens([width, height]);
  // Nerfstudio reads no angles.
  const focalLevels = isNerfstudio && shared.fl_x === undefined ? [frame, shared] : levels;
  const [fx, fy] = focalLevels.flatMap((level) => focalLengthsOf(level, width, height));
  if (fx === undefined) throw new RangeError('there is no focal length: neither fl_x nor camera_angle_x');
  const disagrees = ({ fl_x, camera_angle_x }: Intrinsics) =>
    fl_x && Math.abs((fromAngle(width, camera_angle_x) ?? fl_x) / fl_x - 1) > 0.02;
  if (levels.some(disagrees)) warn(FOCAL_LENGTHS_DISAGREE);
  const { cx = width / 2, cy = height / 2 } = given;
  const calibration: Calibration = {
    fx,
    fy,
    cx,
    cy,
    width,
    height,
    pixelCenter: 0.5,
    distortion: distortionOf(levels, given),
  };
  const others = Object.keys(given).filter((key) => OTHER_LENS.test(key) && given[key]);
  if (isOtherModel(given)) others.unshift(`the model ${given.camera_model?.slice(0, 40)}`);
  else if (hasOtherTerms(given)) others.unshift(`${given.distortion_params?.length} distortion_params`);
  return { calibration, otherLens: listed(others) || undefined };
}

/** instant-ngp takes a fisheye whose terms are all 0 for a pinhole. This moves no pixel, and is not 0 in float32. */
const NEARLY_ZERO = 1e-30;

/** The keys that say a calibration, which must have been refitted to this format's models. */
export function keysOfLens(lens: FileLens) {
  const { calibration } = lens;
  const { fx, fy, cx, cy, width, height, distortion } = calibration;
  const [k1, k2, third, fourth, k3, k4] = termsOf(calibration);
  const pinhole = { w: width, h: height, fl_x: fx, fl_y: fy, cx, cy };
  if (isPanorama(lens)) return { ...pinhole, fl_y: height, camera_model: PANORAMA, latlong: true };
  const angles = {
    camera_angle_x: 2 * Math.atan(width / 2 / fx),
    camera_angle_y: 2 * Math.atan(height / 2 / fy),
  };
  const model = distortion?.model.endsWith('fisheye')
    ? { camera_model: 'OPENCV_FISHEYE', is_fisheye: true }
    : { camera_model: 'OPENCV' };
  const terms =
    distortion?.model === 'fisheye'
      ? { k3: third, k4: fourth }
      : { k3, ...(k4 !== 0 && { k4 }), p1: third, p2: fourth };
  const isPlainFisheye = distortion?.model === 'fisheye' && !hasTerms(distortion.coefficients);
  return { ...pinhole, ...angles, ...model, k1: isPlainFisheye ? NEARLY_ZERO : k1, k2, ...terms };
}
