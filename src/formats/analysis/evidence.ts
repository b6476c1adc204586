// Whether the poses have been read in the right way. From poses alone that mostly cannot be told.

import type { Axes } from '../../camera/convention.js';
import { handednessOf, parseAxes } from '../../camera/convention.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { toVec3 } from '../../math/arithmetic.js';
import { dot, lengthOf } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { project } from '../../queries/project.js';
import { eachObservation, type Part, type Whole } from '../codecs/colmap/model.js';
import type { Named } from '../format.js';
import { hasNewLens, NOT_RESIZED, ownExtras } from '../scene/extras.js';
import { isInImage } from '../scene/in-view.js';
import { type PoseReading, reread } from '../scene/pose-matrix.js';
import type { Points, PoseDirection } from '../types.js';
import { doAllCoincide } from './findings.js';
import { medianOf } from './statistics.js';

/** Another reading is tried on no more cameras than this. */
const MOST_TRIED = 30;
/** Pixels. A model whose mean error is more has not converged, or is not read as it was written. */
export const WORST_ERROR = 8;

export interface BetterReading extends PoseReading {
  readonly evidence: string;
}

/** Measures a camera, which may be one that is read in another way. */
type Measure = (named: Named, camera: ReadonlyCamera) => number[];

const DIRECTIONS: PoseDirection[] = ['camera-to-world', 'world-to-camera'];

/** All the axes of the same handedness. */
function axesLike(axes: Axes): Axes[] {
  const orders = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
  ];
  const spell = (order: number[], signs: number) =>
    order.map((pair) => ['RL', 'DU', 'FB'][pair][(signs >> pair) & 1]).join('') as Axes;
  const handedness = (code: Axes) => handednessOf(parseAxes('axes', code));
  return orders
    .flatMap((order) => Array.from({ length: 8 }, (_, signs) => spell(order, signs)))
    .filter((code) => handedness(code) === handedness(axes));
}

/** Gives the pixels by which a camera misses each of its observations. None counts for more than a whole image, as one that is behind it does. */
export function reprojector(cameras: readonly Named[], points: Points | undefined): Measure | undefined {
  const { tracks, order = [] } = ownExtras<Whole, Part>(cameras[0], 'colmap')?.file.whole ?? {};
  const positions = points?.positions ?? [];
  if (!tracks || positions.length !== 3 * order.length) return undefined;
  const indices = new Map(Array.from(order, (k, i) => [tracks.ids[k], 3 * i]));
  return (named, camera) => {
    const { part, resized = NOT_RESIZED } = ownExtras<Whole, Part>(named, 'colmap') ?? {};
    const [[sx, dx], [sy, dy]] = resized;
    const errors: number[] = [];
    if (!part?.image || named.otherLens || hasNewLens(named)) return errors;
    eachObservation(part.image.observations, (x, y, pointId) => {
      const i = indices.get(pointId);
      if (i === undefined) return;
      const [u, v, depth] = project(camera, [positions[i], positions[i + 1], positions[i + 2]]);
      const miss = depth > 0 ? Math.hypot(u - sx * x - dx, v - sy * y - dy) : Infinity;
      errors.push(Math.min(miss, Math.hypot(...camera.viewport)));
    });
    return errors;
  };
}

/** Each reading with the median of a measure, the present one first. */
function scores(
  cameras: readonly Named[],
  present: PoseReading,
  axes: Axes[],
  measure: Measure,
): [PoseReading, number][] {
  const tried = cameras.filter((_, i) => i % Math.ceil(cameras.length / MOST_TRIED) === 0);
  const others = axes.flatMap((code) => DIRECTIONS.map((direction) => ({ direction, axes: code })));
  return [present, ...others].map((reading) => [
    reading,
    medianOf(tried.flatMap((named) => measure(named, reread(named.camera, present, reading)))),
  ]);
}

export function byObservations(
  cameras: readonly Named[],
  present: PoseReading,
  measure: Measure,
): BetterReading | undefined {
  const [[, now], ...others] = scores(cameras, present, axesLike(present.axes), measure);
  const [[best, error]] = others.sort((a, b) => a[1] - b[1]);
  const evidence = `half of the observations are within ${Math.max(error, 0.01).toFixed(2)} px`;
  return error < WORST_ERROR && error < now / 5 ? { ...best, evidence } : undefined;
}

/** What is in view says nothing of a roll, so only OpenCV's axes and OpenGL's are told apart. */
export function byPoints(
  cameras: readonly Named[],
  present: PoseReading,
  points: readonly Vec3[],
): [share: number, better?: BetterReading] {
  const shareInView: Measure = (_, camera) => [
    points.filter((point) => isInImage(camera, point)).length / points.length,
  ];
  const [[, now], ...others] = scores(cameras, present, [present.axes, 'RDF', 'RUB'], shareInView);
  // Of readings that do about equally well, the nearest to the present one.
  const most = Math.max(...others.map(([, share]) => share));
  const [best, share] = others.find(([, share]) => share >= most - 0.02) ?? others[0];
  // A street or a room shows each camera only a little of itself, and a wrong reading may well stand farther off.
  const isBetter = (now < 0.002 && share > 0.05) || (now < 0.25 && share > 0.9);
  const evidence = `the cameras see ${Math.round(100 * share)}% of the points, and not ${Math.round(100 * now)}%`;
  return [now, isBetter ? { ...best, evidence } : undefined];
}

/**
 * Cameras that ring a subject, read the wrong way round, all stand where each saw it: ahead, on their own axis of view.
 * A camera that pans on a tripod may stand there too, but the other reading does not part its frames.
 */
export function byCoincidence(cameras: readonly Named[], present: PoseReading): BetterReading | undefined {
  const { position } = cameras[0].camera;
  const forward = toVec3(parseAxes('axes', present.axes).forward);
  if (!doAllCoincide(cameras) || !(dot(position, forward) > 0.99 * lengthOf(position))) return undefined;
  const other = { direction: DIRECTIONS[1 - DIRECTIONS.indexOf(present.direction)], axes: present.axes };
  const inverted = cameras.map(({ name, camera }) => ({ name, camera: reread(camera, present, other) }));
  return doAllCoincide(inverted)
    ? undefined
    : { ...other, evidence: 'the cameras stand round the origin, and not all at one place' };
}
