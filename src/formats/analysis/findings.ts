// What can be told to be wrong from the cameras alone.

import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { distanceBetween, lengthOf } from '../../math/tuples.js';
import type { Named } from '../format.js';
import type { FormatName, ReadOptions } from '../types.js';
import { medianOf, quantileOf } from './statistics.js';

/** What mends a finding, as the options that the flags of `eyepoint convert` stand for. */
export interface Remedy extends Pick<ReadOptions, 'direction' | 'axes'> {
  /** Fit each lens to its photograph: the `photographs` option of `adjustCameras`. */
  readonly imageSize?: 'auto';
  /** Move the scene to the origin. */
  readonly center?: true;
  /** Write the cameras anew in this format, where its tools look for them. */
  readonly to?: FormatName;
}

/** One problem or remark from `checkCameras`. */
export interface Finding {
  /** An error makes the file unfit to train on. A warning is odd but may be intended, and a note only informs. */
  readonly level: 'error' | 'warning' | 'note';
  /** An identifier to test for, such as `'inverted-poses'`. Codes are stable between releases, and messages are not. */
  readonly code: string;
  /** A sentence for the user. It names the command-line flag that fixes the problem, if there is one. */
  readonly message: string;
  /** The same without its advice, for a program that has controls of its own in place of flags. */
  readonly problem: string;
  /** Present if options alone mend it. */
  readonly remedy?: Remedy;
  /** The names of the cameras that it concerns. */
  readonly cameras: string[];
}

/** An outlier is so many times the usual value. A jump must also be so many times the 90th percentile. */
const TIMES_USUAL = 30;
const TIMES_HIGH = 10;

export function flagsOf({ direction, axes, imageSize, center, to }: Remedy): string[] {
  const values = { direction, axes, 'image-size': imageSize, to };
  const flags = Object.entries(values).flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []));
  return center ? [...flags, '--center'] : flags;
}

/**
 * One finding for some cameras, or none if there are none.
 *
 * @param advice A remedy, or else a sentence on what to try.
 */
export function findingFor(
  cameras: readonly Named[],
  level: Finding['level'],
  code: string,
  problem: string,
  advice?: Remedy | string,
): Finding[] {
  if (cameras.length === 0) return [];
  const remedy = typeof advice === 'object' ? advice : undefined;
  const verb = remedy?.direction || remedy?.axes ? 'Read' : 'Convert';
  const words = remedy ? `${verb} them with ${flagsOf(remedy).join(' ')}.` : advice;
  const message = words ? `${problem} ${words}` : problem;
  return [
    { level, code, message, problem, ...(remedy && { remedy }), cameras: cameras.map(({ name }) => name) },
  ];
}

const LEVELS = ['error', 'warning', 'note'];

export const worstFirst = (findings: readonly Finding[]): Finding[] =>
  [...findings].sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));

export function isCentreOutside({ lens }: ReadonlyCamera): boolean {
  return (
    lens.kind === 'calibrated' &&
    (Math.abs(lens.cx / lens.width - 0.5) > 0.51 || Math.abs(lens.cy / lens.height - 0.5) > 0.51)
  );
}

export function hasOblongPixels({ lens }: ReadonlyCamera): boolean {
  return lens.kind === 'calibrated' && Math.abs(Math.log(lens.fx / lens.fy)) > 0.1;
}

/** Whether several cameras stand at one place and are turned different ways. Calibrations with no pose are all turned one way. */
export function doAllCoincide(cameras: readonly Named[]): boolean {
  const first = cameras[0].camera;
  // Rounding grows with the distance from the origin, but a survey in Earth coordinates is not at one place.
  const rounding = Math.min(1e-4 * lengthOf(first.position), 0.1);
  const differs = (key: 'position' | 'forward' | 'up', most: number) =>
    cameras.some(({ camera }) => distanceBetween(camera[key], first[key]) > most);
  return (
    cameras.length > 3 && !differs('position', rounding) && (differs('forward', 0.01) || differs('up', 0.01))
  );
}

/** Those that have the very pose of another. Where every pose comes equally often, fixed cameras have watched a scene that moves. */
export function twinsIn(cameras: readonly Named[]): Named[] {
  const keys = cameras.map(({ camera }) => `${camera.position} ${camera.orientation}`);
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const twins = cameras.filter((_, i) => counts.get(keys[i]) !== 1);
  const isRepeated = twins.length === cameras.length && new Set(counts.values()).size === 1;
  return isRepeated ? [] : twins;
}

/** The frames of a trajectory that are reached far faster than the rest. */
export function jumpsIn(frames: readonly Named[]): Named[] {
  const steps = frames
    .slice(1)
    .map(({ camera }, i) => distanceBetween(camera.position, frames[i].camera.position));
  const speeds = steps.map(
    (step, i) => step / (Math.abs((frames[i + 1].time ?? 1) - (frames[i].time ?? 0)) || 1),
  );
  const isOutlier = (values: number[]) => {
    const moving = values.filter(Boolean);
    const most = Math.max(TIMES_USUAL * medianOf(moving), TIMES_HIGH * quantileOf(moving, 0.9));
    return (i: number) => values[i] > most;
  };
  // Two stamps that are close make any step fast, and a gap in the record makes any step long.
  const [isFast, isLong] = [isOutlier(speeds), isOutlier(steps)];
  return frames.slice(1).filter((_, i) => isFast(i) && isLong(i));
}

/** The cameras of a set that are far from all the rest. */
export function straysIn(cameras: readonly Named[]): Named[] {
  const positions = cameras.map(({ camera }) => camera.position);
  const [x, y, z] = [0, 1, 2].map((axis) => medianOf(positions.map((position) => position[axis])));
  const distances = positions.map((position) => distanceBetween(position, [x, y, z]));
  const most = TIMES_USUAL * quantileOf(distances, 0.8);
  return cameras.length >= 8 && most > 0 ? cameras.filter((_, i) => distances[i] > most) : [];
}
