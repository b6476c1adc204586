import { Camera } from '../../camera/camera.js';
import type { Convention } from '../../camera/convention.js';
import { conventions } from '../../camera/conventions.js';
import { NO_INSETS } from '../../camera/insets.js';
import type { CalibratedLens, ClipRange, Distortion, Lens } from '../../camera/lens-types.js';
import { calibrated, DEFAULT_FAR, DEFAULT_NEAR } from '../../camera/lenses.js';
import { isPerspective } from '../../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import type { Vec2 } from '../../math/types.js';
import type { Reading, Warn } from '../format.js';
import type { NamedCamera } from '../types.js';

export type Calibration = Omit<CalibratedLens, 'kind' | keyof ClipRange>;

/** A file's lens: as much of it as a calibration can say, and the name of the rest. */
export interface FileLens {
  readonly calibration: Calibration;
  readonly otherLens?: string;
}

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

export function imageSizeOf(
  width: number | undefined,
  height: number | undefined,
  name: string,
  reading: Reading,
): Vec2 {
  const size =
    width !== undefined && height !== undefined ? ([width, height] as const) : reading.givenSize(name);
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

/** What is assumed of a picture that has no photograph, where neither the file nor the caller says. */
export const ASSUMED_HEIGHT = 1080;

const PANORAMA = 'the model EQUIRECTANGULAR';

/** A panorama has no focal length, and stands in as 90 degrees wide. */
export const panoramaLens = (size: Vec2): FileLens => ({
  calibration: centred(size[0] / 2, size),
  otherLens: PANORAMA,
});

export const isPanorama = ({ otherLens }: Pick<NamedCamera, 'otherLens'>): boolean => otherLens === PANORAMA;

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

/** A camera with a file's lens, which is yet to be posed. */
export const withLens = (
  name: string,
  { calibration, otherLens }: FileLens,
  convention?: Convention,
): NamedCamera => ({
  name,
  camera: calibratedCamera(calibration, convention),
  ...(otherLens && { otherLens }),
});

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

export function warnOfCentreAndDistortion(
  { cx, cy, width, height, distortion }: Calibration,
  name: string,
  warn: Warn,
): void {
  if (Math.hypot(cx - width / 2, cy - height / 2) > 1e-6)
    warn('The principal point was moved to the centre', name);
  if (distortion) warn('Distortion was left out', name);
}

/** For formats with one focal length. */
export function warnOfAllButFocalLength({ calibration, name }: Calibrated, warn: Warn): void {
  warnOfCentreAndDistortion(calibration, name, warn);
  if (Math.abs(calibration.fx / calibration.fy - 1) > 1e-9) warn('The pixels were made square', name);
}
