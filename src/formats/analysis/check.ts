import { onlyKeys } from '../../math/checks.js';
import type { Vec2 } from '../../math/types.js';
import type { Named } from '../format.js';
import { formatNamed } from '../registry.js';
import { sampleOf } from '../scene/in-view.js';
import { isResized } from '../scene/move-scene.js';
import { FOCAL_LENGTHS_DISAGREE } from '../scene/warnings.js';
import type { Points, ReadResult } from '../types.js';
import {
  type BetterReading,
  byCoincidence,
  byObservations,
  byPoints,
  reprojector,
  WORST_ERROR,
} from './evidence.js';
import {
  doAllCoincide,
  type Finding,
  findingFor,
  hasOblongPixels,
  isCentreOutside,
  jumpsIn,
  straysIn,
  twinsIn,
  worstFirst,
} from './findings.js';

/** More evidence for `checkCameras` to judge by. */
export interface CheckOptions {
  /**
   * Points of the scene, in the cameras' world, which the cameras should see if their poses were read correctly.
   * Default the file's own points.
   */
  against?: Points;
  /**
   * The photographs that you found, from each camera's name to `[width, height]` in pixels, or to `undefined` if the
   * size is unknown. A camera with no entry is reported as missing its photograph. By default photographs are not
   * checked.
   */
  photographs?: ReadonlyMap<string, Vec2 | undefined>;
}

/** What `checkCameras` found. */
export interface CheckResult {
  /** Errors first, then warnings, then notes. Empty if there is nothing to report. */
  findings: Finding[];
  /** The mean reprojection error in pixels. Present only for a COLMAP model with 2D observations of its points. */
  reprojectionError?: number;
}

/** Pixels. COLMAP itself drops an observation that is off by more. */
const POOR_ERROR = 4;

function checkPhotographs(
  cameras: readonly Named[],
  photographs: NonNullable<CheckOptions['photographs']>,
): Finding[] {
  const missing = cameras.filter(({ name }) => !photographs.has(name));
  const sizeOf = ({ name, camera }: Named) => photographs.get(name) ?? camera.viewport;
  const wrong = cameras.filter(
    (named) => !named.hasNoLens && `${sizeOf(named)}` !== `${named.camera.viewport}`,
  );
  const shown =
    wrong.find((named) => !isResized(named.camera.viewport, sizeOf(named))) ?? wrong[0] ?? cameras[0];
  const [size, own] = [sizeOf(shown), shown.camera.viewport];
  const advice = isResized(own, size)
    ? ({ imageSize: 'auto' } as const)
    : isResized(own, [size[1], size[0]])
      ? 'They are turned on their side, perhaps by their EXIF orientation.'
      : 'If they were cropped, --crop says how.';
  return [
    ...findingFor(
      missing,
      'error',
      'missing-photographs',
      `${missing.length} of ${cameras.length} photographs are missing.`,
      'If they are elsewhere, --image-dir says where.',
    ),
    ...findingFor(
      wrong,
      'error',
      'photograph-size',
      `Photographs are ${size.join(' x ')}, and their calibration is for ${own.join(' x ')}.`,
      advice,
    ),
  ];
}

function checkLenses({ cameras, warnings }: ReadResult): Finding[] {
  const where = (test: typeof isCentreOutside) => cameras.filter(({ camera }) => test(camera));
  const disagree = warnings.some((text) => text.startsWith(FOCAL_LENGTHS_DISAGREE));
  return [
    ...findingFor(
      where(isCentreOutside),
      'warning',
      'principal-point-outside',
      'The principal point is outside the image. Unless the images were cropped, the calibration is for another size.',
    ),
    ...findingFor(
      where(hasOblongPixels),
      'warning',
      'focal-lengths-disagree',
      'fx and fy differ by more than 10%, so the pixels would not be square.',
    ),
    ...findingFor(
      disagree ? cameras : [],
      'warning',
      'focal-lengths-disagree',
      `${FOCAL_LENGTHS_DISAGREE}. Some trainers read the other.`,
    ),
    ...findingFor(
      cameras.filter(({ otherLens }) => otherLens),
      'note',
      'other-lens',
      'The lens is of a kind that could not be checked.',
    ),
  ];
}

function checkPlaces({ cameras, format }: ReadResult): Finding[] {
  if (formatNamed(format).isTrajectory || cameras.every(({ time }) => time !== undefined))
    return findingFor(
      jumpsIn(cameras),
      'warning',
      'jump',
      'The camera jumps: it moves far faster into these frames than elsewhere.',
    );
  if (doAllCoincide(cameras))
    return findingFor(
      cameras,
      'warning',
      'coinciding-cameras',
      'All the cameras are at one place, which suits only a panorama.',
    );
  const isPhotographs = formatNamed(format).imageDir !== undefined;
  return [
    ...findingFor(
      isPhotographs ? twinsIn(cameras) : [],
      'warning',
      'coinciding-cameras',
      'Some cameras have exactly the same pose.',
    ),
    ...findingFor(straysIn(cameras), 'warning', 'jump', 'Some cameras are very far from all the others.'),
  ];
}

function misreading({ cameras, direction, axes }: ReadResult, better: BetterReading): Finding[] {
  const remedy = {
    ...(better.direction !== direction && { direction: better.direction }),
    ...(better.axes !== axes && { axes: better.axes }),
  };
  const finding = (isFound: unknown, code: string, fault: string) =>
    findingFor(
      isFound ? cameras : [],
      'error',
      code,
      `The poses are probably ${fault}: read another way, ${better.evidence}.`,
      remedy,
    );
  return [
    ...finding(remedy.direction, 'inverted-poses', 'inverted'),
    ...finding(remedy.axes, 'other-axes', 'in other axes'),
  ];
}

function checkReading(scene: ReadResult, against: Points | undefined, error: number | undefined): Finding[] {
  const { cameras, format, points } = scene;
  if (error !== undefined && error <= WORST_ERROR) return [];
  const measure = error === undefined ? undefined : reprojector(cameras, points);
  const sample = sampleOf(against ?? points, 2000);
  const [share, seenBetter] = sample.length > 0 ? byPoints(cameras, scene, sample) : [];
  const better = measure
    ? byObservations(cameras, scene, measure)
    : (seenBetter ?? byCoincidence(cameras, scene));
  if (better) return misreading(scene, better);
  if (share === 0)
    return findingFor(
      cameras,
      'warning',
      'points-out-of-view',
      'Most cameras see none of the points, in any reading. They may be in another world.',
      'See --align-to and --transform.',
    );
  // Scripts of all kinds write the formats of photographs, and bare matrices say nothing at all.
  const isInDoubt = share
    ? format === 'poses' && share <= 0.9
    : format === 'poses' || formatNamed(format).imageDir !== undefined;
  return findingFor(
    isInDoubt ? cameras : [],
    'note',
    'unknown-reading',
    `Whether the poses are ${scene.direction} with axes ${scene.axes} cannot be told from ${share ? 'these points' : 'poses alone'}.`,
    share ? undefined : '--against takes points of the scene.',
  );
}

/**
 * Looks for mistakes that would spoil NeRF or Gaussian splatting training: inverted poses, wrong camera axes, a
 * calibration for another image size, a high reprojection error, and stray or duplicate cameras.
 *
 * Poses alone seldom show that they were misread. So that is reported only on evidence: 2D observations, points that
 * are in view with another reading and not with this one, or cameras that all stand at one place.
 *
 * @param scene What `readCameras` returned.
 * @example
 * ```ts
 * const { findings } = checkCameras(readCameras(files));
 * for (const { level, message } of findings) console.log(`${level}: ${message}`);
 * ```
 */
export function checkCameras(scene: ReadResult, options: CheckOptions = {}): CheckResult {
  const { against, photographs } = onlyKeys('options', options, ['against', 'photographs']);
  const { cameras, points } = scene;
  const measure = reprojector(cameras, points);
  const sums = cameras.map((named) => {
    const errors = measure?.(named, named.camera) ?? [];
    return { named, count: errors.length, total: errors.reduce((sum, error) => sum + error, 0) };
  });
  const [count, total] = (['count', 'total'] as const).map((key) =>
    sums.reduce((sum, one) => sum + one[key], 0),
  );
  const error = count > 0 ? total / count : undefined;
  const poor = sums.filter((one) => one.total > POOR_ERROR * one.count).map(({ named }) => named);
  const message = `Some cameras miss their observations by more than ${POOR_ERROR} px on average. The mean of all is ${error?.toFixed(2)} px.`;
  const findings = worstFirst([
    ...checkReading(scene, against, error),
    ...(photographs ? checkPhotographs(cameras, photographs) : []),
    ...findingFor(poor, Number(error) > WORST_ERROR ? 'error' : 'warning', 'reprojection-error', message),
    ...checkLenses(scene),
    ...checkPlaces(scene),
  ]);
  return { findings, ...(error !== undefined && { reprojectionError: error }) };
}
