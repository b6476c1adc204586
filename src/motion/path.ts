import { cameraFromJSON, readVersioned } from '../camera/json.js';
import { type CameraJSON, ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import type { Globe } from '../controls/globe.js';
import type { Vector } from '../math/arithmetic.js';
import { fail, finite, flag, nonNegative, oneOf, onlyKeys, positive } from '../math/checks.js';
import { cameraAt, type Destination } from './destination.js';
import { lensBetween } from './lens-between.js';
import { evenPace, knotsByLength, placeAt } from './pace.js';
import { spline } from './spline.js';
import { findEye, numbersOf, onMap, poseAs, type ShotPivot, unwind } from './view-numbers.js';

/** A view or `{ position, target }`. What it leaves out is as in the key before. */
export interface PathKey extends Destination {
  /** Seconds from the start. Either all keys have one, in rising order, or none has. */
  readonly time?: number;
}

export interface PathOptions {
  /**
   * Seconds. Keys without times are passed at constant speed in this time; default 2 a stretch.
   * With times, it is for a loop alone: when the first key comes round again; default one mean stretch after the last.
   */
  duration?: number;
  /** Whether it closes smoothly on its first key and repeats. Default false. */
  loop?: boolean;
  /** What follows the curve. With `'target'` the eye swings round it, as `moveTo` does; default so if all keys share it. */
  pivot?: ShotPivot;
}

/** A path, ready for `JSON.stringify`. Every release reads every earlier `version`. */
export interface PathJSON {
  readonly format: 'eyepoint-path';
  readonly version: 1;
  /** Gives the keys their convention, world up and viewport. */
  readonly camera: CameraJSON;
  readonly keys: readonly PathKey[];
  readonly options: PathOptions;
  /** Present if it goes over a globe, which `pathFromJSON` must then be given. */
  readonly onGlobe?: true;
}

/** A camera's way through key views, as a pure function of time. */
export interface Path {
  /** Seconds. */
  readonly duration: number;
  readonly loop: boolean;
  /** The views that it passes through, and when. */
  readonly keys: readonly (View & { readonly time: number })[];
  /** The view at so many seconds. An open path holds its ends, and a loop repeats. */
  viewAt(time: number): View;
  toJSON(): PathJSON;
}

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
 * A smooth path through key views. It does not overshoot between uneven keys, turns the short way from
 * each to the next, and is level between level keys.
 *
 * @param camera Gives the convention, the world's up, and whatever the first key leaves out. It is not kept.
 * @throws RangeError or TypeError, naming the cause, for no keys, a bad key, or times out of order.
 */
export function createPath(
  camera: ReadonlyCamera,
  keys: readonly PathKey[],
  options: PathOptions = {},
): Path {
  const { loop = false } = onlyKeys('options', options, ['duration', 'loop', 'pivot']);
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
  const eyeAt = (out: Vector, key: number, share: number) =>
    findEye(out, numbersAt(key, share, sample), pivot);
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
 * Rebuilds the path that `toJSON` saved.
 *
 * @param json The saved object, or its JSON text.
 * @param globe The one that the path was made on, if any.
 * @throws As `cameraFromJSON` and {@link createPath} do, and if a path that was made on a globe is given none.
 */
export function pathFromJSON(json: unknown, globe?: Globe): Path {
  const { camera, keys, options, onGlobe } = readVersioned<PathJSON>(json, 'eyepoint-path');
  const owner = cameraFromJSON(camera);
  if (onGlobe)
    (globe?.rules ?? fail('globe', 'the one that this path was made on', globe, TypeError)).mount(
      owner,
      false,
    );
  // A key may leave things out, but a saved one never does: that would be damage.
  if (Array.isArray(keys)) for (const key of keys) owner.setView(key as View);
  return createPath(owner, keys, onlyKeys('options', options, ['duration', 'loop', 'pivot']));
}
