// Key views on a line of time. Each edit gives a new timeline, so that undoing is going back to the last.
import {
  type Axes,
  type Camera,
  cameraFromJSON,
  createPath,
  type Path,
  type ReadonlyCamera,
  type Vec3,
  type View,
} from 'eyepoint';
import { plainView } from '../lenses.js';
import { twinIn } from '../scene/axes.js';

export interface Key extends View {
  /** Seconds. The first key's is 0. */
  readonly time: number;
}

/** The world that keys were made in. Its up shapes the curve between them. */
interface Space {
  readonly world: Axes;
  readonly up: Vec3;
}

export interface Timeline {
  /** Absent until there is a key. */
  readonly space?: Space;
  readonly keys: readonly Key[];
  readonly loop: boolean;
  /** Seconds from the last key back to the first, in a loop. */
  readonly closing: number;
  readonly pivot: 'eye' | 'target';
}

/** Seconds from a key to one that is added after it. */
const LEG = 2.5;
const TURNTABLE_KEYS = 8;
/** More could not be edited by hand. */
const MOST_KEYS = 30;

export const EMPTY: Timeline = { keys: [], loop: true, closing: LEG, pivot: 'target' };

export const spaceOf = ({ convention, worldUp }: ReadonlyCamera): Space => ({
  world: convention.world,
  up: worldUp,
});

export const endOf = ({ keys }: Timeline): number => keys.at(-1)?.time ?? 0;

function withKeys(timeline: Timeline, keys: readonly Key[]): Timeline {
  const sorted = [...keys].sort((a, b) => a.time - b.time);
  return { ...timeline, keys: sorted.map((key) => ({ ...key, time: key.time - sorted[0].time })) };
}

export const added = (timeline: Timeline, view: View): Timeline =>
  withKeys(timeline, [...timeline.keys, { ...view, time: endOf(timeline) + LEG }]);

export const removed = (timeline: Timeline, index: number): Timeline =>
  withKeys(
    timeline,
    timeline.keys.filter((_, i) => i !== index),
  );

/** Two keys change places, and the times stay. */
export function swapped(timeline: Timeline, a: number, b: number): Timeline {
  const { keys } = timeline;
  return withKeys(
    timeline,
    keys.map(({ time }, i) => ({ ...keys[i === a ? b : i === b ? a : i], time })),
  );
}

/** @throws Error if another key has that time. */
export function retimed(timeline: Timeline, index: number, time: number): Timeline {
  const taken = timeline.keys.findIndex((key, i) => i !== index && Math.abs(key.time - time) < 1e-6);
  if (taken >= 0) throw new Error(`key ${taken + 1} is at ${time} s already`);
  return withKeys(
    timeline,
    timeline.keys.map((key, i) => (i === index ? { ...key, time } : key)),
  );
}

/** Once round a camera's target. It turns the camera. */
export function turntable(camera: Camera): Timeline {
  const closing = 1.5;
  const keys = Array.from({ length: TURNTABLE_KEYS }, (_, i) => {
    if (i > 0) camera.orbit((2 * Math.PI) / TURNTABLE_KEYS, 0);
    return { ...plainView(camera), time: i * closing };
  });
  return { keys, loop: true, closing, pivot: 'target' };
}

/** Evenly through a list, with both its ends. */
export function thinned<T>(all: readonly T[]): T[] {
  const length = Math.min(all.length, MOST_KEYS);
  return Array.from({ length }, (_, i) => all[Math.round((i * (all.length - 1)) / (length - 1)) || 0]);
}

/** At the cameras' own times if those rise, and otherwise a second apart. */
export function through(frames: readonly { camera: ReadonlyCamera; time?: number }[]): Timeline {
  const isTimed = frames.every(({ time = Number.NaN }, i) => time > (frames[i - 1]?.time ?? -Infinity));
  const keys = frames.map(({ camera, time }, i) => ({
    ...plainView(camera),
    time: isTimed ? Number(time) : i,
  }));
  return withKeys({ ...EMPTY, loop: false, pivot: 'eye' }, keys);
}

/** @param shown Gives the path its picture size, and its space if it has none yet. */
export function pathAlong(timeline: Timeline, shown: ReadonlyCamera): Path {
  const { keys, loop, closing, pivot, space = spaceOf(shown) } = timeline;
  const camera = twinIn(space.world, shown);
  camera.setWorldUp(space.up);
  return createPath(camera, keys, { loop, pivot, duration: loop ? endOf(timeline) + closing : undefined });
}

export function timelineOf(path: Path): Timeline {
  const { keys, loop, duration } = path;
  const closing = loop ? duration - keys[keys.length - 1].time : LEG;
  const { camera, options } = path.toJSON();
  return withKeys(
    { keys, loop, closing, pivot: options.pivot ?? 'eye', space: spaceOf(cameraFromJSON(camera)) },
    keys,
  );
}
