import { cameraFromJSON, readVersioned } from '../camera/json.js';
import { type CameraJSON, ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import type { Globe } from '../controls/globe.js';
import { fail, finite, flag, nonNegative, oneOf, onlyKeys, positive } from '../math/checks.js';
import { cameraAt, type Destination } from './destination.js';
import { lensBetween } from './lens-between.js';
import { evenPace, knotsByLength, placeAt } from './pace.js';
import { spline } from './spline.js';
import { eyeOf, numbersOf, onMap, poseAs, type ShotPivot, unwind } from './view-numbers.js';

/**
 * A keyframe of a path: a `View`, or `{ position, target }`. Whatever it leaves out is taken from the key
 * before.
 */
export interface PathKey extends Destination {
  /** Seconds from the start. Give times for all keys, in rising order, or for none. */
  readonly time?: number;
}

export interface PathOptions {
  /**
   * The path's length in seconds. If the keys have no times, the camera passes through them at constant
   * speed; the default is 2 seconds for each segment. If they have times, only a loop may have a `duration`:
   * it is when the first key comes round again, by default one average segment after the last key.
   */
  duration?: number;
  /** Whether the path returns smoothly to its first key and repeats. Default false. */
  loop?: boolean;
  /**
   * Which point follows the spline. With `'target'` the eye swings round the target, as in `moveTo`. Default
   * `'target'` if all keys have the same target, and otherwise `'eye'`.
   */
  pivot?: ShotPivot;
}

/** A saved path, from `path.toJSON()`. Every release reads every earlier `version`. */
export interface PathJSON {
  readonly format: 'eyepoint-path';
  readonly version: 1;
  /** Gives the keys their convention, world up and viewport. */
  readonly camera: CameraJSON;
  readonly keys: readonly PathKey[];
  readonly options: PathOptions;
  /** Present if the path was made on a globe. You must then pass that globe to `pathFromJSON`. */
  readonly onGlobe?: true;
}

/**
 * A keyframed camera animation, from `createPath`. It has no playback state: sample it with `viewAt`, or use
 * `playPath`.
 */
export interface Path {
  /** The path's length in seconds. */
  readonly duration: number;
  readonly loop: boolean;
  /** The keyframes as complete views, each with its time in seconds. */
  readonly keys: readonly (View & { readonly time: number })[];
  /**
   * Returns the view at a time in seconds. Outside its duration a loop repeats, and any other path stays at
   * its ends.
   */
  viewAt(time: number): View;
  /** Returns the path as plain data, which `pathFromJSON` restores. */
  toJSON(): PathJSON;
}

const OPTIONS = ['duration', 'loop', 'pivot'];

function checkTimes(keys: readonly PathKey[]): number[] | undefined {
  if (keys.every(({ time }) => time === undefined)) return undefined;
  const times = keys.map(({ time }, i) => nonNegative(`keys[${i}].time`, time));
  times.forEach((time, i) => {
    if (time <= times[i - 1]) fail(`keys[${i}].time`, `later than the key before (${times[i - 1]})`, time);
  });
  return times;
}

function checkDuration(
  times: number[] | undefined,
  stretches: number,
  { duration, loop }: PathOptions,
): number {
  if (!times) return duration === undefined ? 2 * stretches : positive('duration', duration);
  const [first, last] = [times[0], times[times.length - 1]];
  if (!loop)
    return duration === undefined ? last : fail('duration', 'left out when the keys have times', duration);
  if (first !== 0) fail('keys[0].time', '0 in a loop', first);
  if (duration === undefined) return last + (last / (stretches - 1) || 1);
  return positive('duration', duration) > last
    ? duration
    : fail('duration', `more than the last key's time (${last})`, duration);
}

const shareTarget = (cameras: ReadonlyCamera[]): boolean =>
  cameras.every(({ target, distance }) =>
    target.every((x, i) => Math.abs(x - cameras[0].target[i]) < 1e-6 * distance),
  );

/**
 * Makes a smooth camera path (a spline) through keyframes, for a fly-through or a tour. It does not overshoot
 * between unevenly spaced keys, turns the short way from each key to the next, and keeps the horizon level
 * between level keys.
 *
 * @param camera Supplies the convention, the world's up, and whatever the first key leaves out. Later changes
 * to it do not affect the path.
 * @throws RangeError or TypeError, naming the cause, for no keys, a bad key, or times out of order.
 * @example
 * ```ts
 * const keys = [{ position: [0, 2, 9], target: [0, 0, 0] }, { position: [7, 4, 0] }];
 * await playPath(controls, createPath(camera, keys, { duration: 6 }));
 * ```
 */
export function createPath(
  camera: ReadonlyCamera,
  keys: readonly PathKey[],
  options: PathOptions = {},
): Path {
  const { loop = false } = onlyKeys('options', options, OPTIONS);
  flag('loop', loop);
  if (!Array.isArray(keys) || keys.length === 0) fail('keys', 'an array of at least one key', keys);
  const cameras: ReadonlyCamera[] = [];
  for (const [i, key] of keys.entries())
    cameras.push(cameraAt(stateOf(cameras[i - 1] ?? camera), key, `keys[${i}]`));
  const pivot = oneOf('pivot', options.pivot ?? (shareTarget(cameras) ? 'target' : 'eye'), [
    'eye',
    'target',
  ] as const);
  const times = checkTimes(keys);
  const duration = checkDuration(times, keys.length - (loop ? 0 : 1), options);

  // A lone key makes one stretch with itself.
  const stops = loop || keys.length === 1 ? [...cameras, cameras[0]] : cameras;
  const { ground } = stateOf(camera);
  const maps = ground.mapsAlong?.(stops.map(stateOf), pivot) ?? [];
  const flatStops = stops.map((stop, i) => onMap(stateOf(stop), maps[i]));
  const stopNumbers = flatStops.map((stop) => numbersOf(stop, pivot));
  for (let i = 1; i < stopNumbers.length; i++) unwind(stopNumbers[i], stopNumbers[i - 1]);
  const knots = times
    ? [...times, loop ? duration : duration + 1].slice(0, stopNumbers.length)
    : knotsByLength(stopNumbers);
  const numbersAt = spline(stopNumbers, knots, loop);
  const state = stateOf(cameras[0]).clone();

  const sample = stopNumbers[0].slice();
  const eyeAt = (key: number, share: number) => eyeOf(numbersAt(key, share, sample), pivot);
  const pace = times ? { times: knots, marksAStretch: 1 } : evenPace(stopNumbers, eyeAt, duration);
  const views = cameras.map((stop, i) => ({ ...stop.getView(), time: pace.times[i * pace.marksAStretch] }));
  const saved = JSON.stringify({
    format: 'eyepoint-path',
    version: 1,
    camera: cameras[0].toJSON(),
    keys: views.map(({ time, ...view }) => (times ? { time, ...view } : view)),
    options: { duration: options.duration, loop, pivot },
    ...(ground.globe && { onGlobe: true }),
  } satisfies PathJSON);

  return {
    duration,
    loop,
    keys: views,
    viewAt(time) {
      finite('time', time);
      const [key, share] = placeAt(pace, loop ? time - duration * Math.floor(time / duration) : time);
      const isPause = stopNumbers[key].every((value, i) => value === stopNumbers[key + 1][i]);
      if (share === 0 || share === 1 || isPause) return stops[key + Math.floor(share)].getView();
      const numbers = numbersAt(key, share);
      state.ground = flatStops[key].ground;
      poseAs(state, numbers, pivot);
      maps[key]?.bend(state);
      const lens = lensBetween(numbers, stops[key].lens, stops[key + 1].lens, state.size);
      return { ...new ReadonlyCamera(state).getView(), lens };
    },
    toJSON: () => JSON.parse(saved),
  };
}

/**
 * Restores a path that `path.toJSON()` saved.
 *
 * @param json The saved object, or its JSON text.
 * @param globe The globe that the path was made on, if any.
 * @throws The errors of `cameraFromJSON` and {@link createPath}; and TypeError if the path needs a `globe`
 * and gets none.
 * @example
 * ```ts
 * const saved = JSON.stringify(path);
 * const restored = pathFromJSON(saved);
 * ```
 */
export function pathFromJSON(json: unknown, globe?: Globe): Path {
  const { camera, keys, options, onGlobe } = readVersioned<PathJSON>(json, 'eyepoint-path');
  const owner = cameraFromJSON(camera);
  if (onGlobe) {
    if (!globe?.rules) fail('globe', 'the one that this path was made on', globe, TypeError);
    globe.rules.mount(owner, 'target');
  }
  // A key may leave things out, but a saved one never does: that would be damage.
  if (Array.isArray(keys)) for (const key of keys) owner.setView(key as View);
  return createPath(owner, keys, onlyKeys('options', options, OPTIONS));
}
