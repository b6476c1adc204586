// What the vision formats share: a calibration, and a pose whose axes are right, down and forward.

import { aimAlong } from '../camera/aim.js';
import { Camera } from '../camera/camera.js';
import type { Convention } from '../camera/convention.js';
import { conventions } from '../camera/conventions.js';
import { NO_INSETS } from '../camera/insets.js';
import type { CalibratedLens, ClipRange, Distortion, Lens } from '../camera/lens-types.js';
import { calibrated, DEFAULT_FAR, DEFAULT_NEAR } from '../camera/lenses.js';
import { isPerspective } from '../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import { cross, dot, magnitude, vector } from '../math/arithmetic.js';
import { read, readUnit } from '../math/checks.js';
import type { Quat, QuatLike, Vec2, Vec3Like } from '../math/types.js';
import type { Reading, Warn } from './format.js';
import type { NamedCamera } from './types.js';

export type Calibration = Omit<CalibratedLens, 'kind' | keyof ClipRange>;

/** World to camera, `x' = R x + t`. */
export interface Extrinsics {
  readonly rotation: Quat;
  readonly translation: readonly number[];
}

/** How far axes may be from perpendicular and unit before that is worth a warning. */
const RIGID = 1e-3;

export const hasTerms = (coefficients: readonly number[]): boolean => coefficients.some((term) => term !== 0);

/** A fisheye with no terms is still no pinhole. */
export const distortionFrom = (model: Distortion['model'], coefficients: number[]): Distortion | undefined =>
  model.endsWith('fisheye') || hasTerms(coefficients) ? { model, coefficients } : undefined;

/** The simplest model for four radial and two tangential terms, on a plain lens or a fisheye. */
export function brownFrom(terms: Record<'k1' | 'k2' | 'k3' | 'k4' | 'p1' | 'p2', number>, isFisheye = false) {
  const { k1, k2, k3, k4, p1, p2 } = terms;
  if (isFisheye)
    return p1 || p2
      ? distortionFrom('thin-prism-fisheye', [k1, k2, p1, p2, k3, k4, 0, 0])
      : distortionFrom('fisheye', [k1, k2, k3, k4]);
  return k4
    ? distortionFrom('brown', [k1, k2, p1, p2, k3, k4])
    : distortionFrom('radial-tangential', [k1, k2, p1, p2, ...(k3 ? [k3] : [])]);
}

/** The coefficients, and then zeros. */
export const termsOf = ({ distortion }: Pick<Calibration, 'distortion'>): number[] =>
  Array.from({ length: 14 }, (_, i) => distortion?.coefficients[i] ?? 0);

/** As few of OpenCV's terms as will do, in one of its lengths. */
export const openCVTerms = (terms: number[], least = 5): number[] =>
  terms.slice(
    0,
    [4, 5, 8, 12, 14].find((count) => count >= least && !hasTerms(terms.slice(count))),
  );

export function imageSizeOf(width: number | undefined, height: number | undefined, reading: Reading): Vec2 {
  const size = width !== undefined && height !== undefined ? ([width, height] as const) : reading.givenSize();
  if (size) return size;
  throw new RangeError('the file has no image size; give one with the imageSize option, or --image-size');
}

/** A lens with square pixels, no distortion, and its principal point in the middle. */
export const centred = (focalLength: number, [width, height]: Vec2): Calibration => ({
  fx: focalLength,
  fy: focalLength,
  cx: width / 2,
  cy: height / 2,
  width,
  height,
  pixelCenter: 0.5,
});

/** 60 degrees high, at 1920 x 1080. */
const ASSUMED_LENS = /* @__PURE__ */ calibrated(/* @__PURE__ */ centred(540 * Math.sqrt(3), [1920, 1080]));

/** For a file that has poses alone. */
export const lensless = (name: string, convention: Convention = conventions.openCV): NamedCamera => ({
  name,
  camera: new Camera({ convention, lens: ASSUMED_LENS, viewport: [1920, 1080] }),
  hasNoLens: true,
});

export function calibratedCamera(
  calibration: Calibration,
  convention: Convention = conventions.openCV,
): Camera {
  return new Camera({
    convention,
    lens: calibrated(calibration),
    viewport: [calibration.width, calibration.height],
  });
}

/** For a camera in the OpenCV convention. */
export function setExtrinsics(camera: Camera, rotation: QuatLike, translation: Vec3Like): Camera {
  const [x, y, z, w] = readUnit('the rotation', rotation, new Float64Array(4));
  const [right, down, forward] = read('the translation', translation, vector());
  camera.setPose([0, 0, 0], [-x, -y, -z, w]);
  camera.slide(-right, down, -forward);
  return camera;
}

/** Poses a camera from the columns of a camera-to-world matrix. */
export function setColumns(
  camera: Camera,
  [right, up, forward, eye]: number[][],
  warn: (text: string) => void,
): Camera {
  const axes = [right, up, forward].map((axis) => read('the rotation', axis, vector()));
  const normal = vector();
  cross(normal, axes[1], axes[0]);
  const volume =
    (-stateOf(camera).spaces.handedness * dot(normal, axes[2])) /
    axes.reduce((product, axis) => product * magnitude(axis), 1);
  if (!(volume > 0.5))
    throw new RangeError(`the rotation is ${volume < -0.5 ? 'a mirror image' : 'singular'}`);
  if (volume < 1 - RIGID ** 2 || axes.some((axis) => Math.abs(magnitude(axis) - 1) > RIGID)) {
    warn('Scale or shear in the pose was taken out');
  }
  aimAlong(stateOf(camera), readUnit('forward', forward, vector()), readUnit('up', up, vector()));
  camera.setPosition(eye);
  return camera;
}

/** The same pose and world coordinates, with other axes of its own. The camera must be right-handed. */
export function withNodeOf(convention: Convention, camera: ReadonlyCamera): Camera {
  const { forward, up, position } = stateOf(camera);
  const turned = new Camera({ convention });
  aimAlong(stateOf(turned), forward, up);
  turned.setPosition(position);
  return turned;
}

export function extrinsicsOf(camera: ReadonlyCamera): Extrinsics {
  const optical = withNodeOf(conventions.openCV, camera);
  const [x, y, z, w] = optical.orientation;
  const sign = w < 0 ? -1 : 1;
  return {
    rotation: [0 - sign * x, 0 - sign * y, 0 - sign * z, sign * w],
    translation: optical.viewMatrix().slice(12, 15),
  };
}

export const isAtOrigin = ({ rotation, translation }: Extrinsics): boolean =>
  [...rotation.slice(0, 3), ...translation].every((value) => Math.abs(value) < 1e-12);

export function calibrationOf(camera: ReadonlyCamera, pixelCenter: 0 | 0.5): Calibration {
  const { lens, optics, size } = stateOf(camera);
  if (lens.kind === 'calibrated') {
    return {
      ...lens,
      cx: lens.cx + (pixelCenter - lens.pixelCenter),
      cy: lens.cy + (pixelCenter - lens.pixelCenter),
      pixelCenter,
    };
  }
  const [fx, fy] = [size[0] / 2 / optics.halfWidth, size[1] / 2 / optics.halfHeight];
  const [cx, cy] = [size[0] / 2 - fx * optics.centerX, size[1] / 2 + fy * optics.centerY].map(
    (corner) => corner + pixelCenter - 0.5,
  );
  return { fx, fy, cx, cy, width: size[0], height: size[1], pixelCenter };
}

export const hasOwnClipRange = ({ near, far }: Lens) => near !== DEFAULT_NEAR || far !== DEFAULT_FAR;

/** The cameras that a calibration can describe, each with its own. */
export function calibrate(
  cameras: readonly NamedCamera<ReadonlyCamera>[],
  pixelCenter: 0 | 0.5,
  warn: Warn,
  holdsPlanes = false,
) {
  const kept = cameras.flatMap((named) => {
    const { name, camera } = named;
    if (!isPerspective(stateOf(camera).optics)) {
      warn('Only perspective cameras fit this format, so others were left out', name);
      return [];
    }
    if (hasOwnClipRange(camera.lens) && !holdsPlanes) warn('Near and far planes were left out', name);
    if (camera.lens.kind === 'calibrated' && stateOf(camera).insets !== NO_INSETS)
      warn('Insets were left out', name);
    const exact = calibrationOf(camera, pixelCenter);
    const [width, height] = [exact.width, exact.height].map((side) => Math.max(Math.round(side), 1));
    if (width !== exact.width || height !== exact.height)
      warn('The image size was rounded to whole pixels', name);
    if (height === 1) warn('The image is one pixel high, since the viewport was never set', name);
    return [{ ...named, calibration: { ...exact, width, height } }];
  });
  if (kept.length === 0 && cameras.length > 0)
    throw new RangeError('this format holds only perspective cameras, and there are none');
  return kept;
}

export type Calibrated = ReturnType<typeof calibrate>[number];

export function warnIfOffCentre(
  { cx, cy, width, height, distortion }: Calibration,
  name: string,
  warn: Warn,
): void {
  if (Math.hypot(cx - width / 2, cy - height / 2) > 1e-6)
    warn('The principal point was moved to the centre', name);
  if (distortion) warn('Distortion was left out', name);
}

/** For formats with one focal length. */
export function warnUnlessCentred({ calibration, name }: Calibrated, warn: Warn): void {
  warnIfOffCentre(calibration, name, warn);
  if (Math.abs(calibration.fx / calibration.fy - 1) > 1e-9) warn('The pixels were made square', name);
}

/** For formats in which a control character would end a name, or its line. */
export function printableName(name: string, warn: Warn): string {
  const printable = name.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, '_');
  if (printable !== name) warn('Control characters in names were replaced by _', name);
  return printable;
}
