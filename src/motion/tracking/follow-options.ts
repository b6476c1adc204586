import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { toVec3, vector } from '../../math/arithmetic.js';
import {
  callback,
  fail,
  nonNegative,
  onlyKeys,
  positive,
  read,
  readUnit,
  readVec3,
} from '../../math/checks.js';
import { between, lengthOf, minus, unitOf } from '../../math/tuples.js';
import type { Vec2, Vec3, Vec3Like } from '../../math/types.js';
import { chartAround } from '../../queries/surface.js';
import { checkFractions, MIDDLE } from './composition.js';
import { checkDeadZone } from './dead-zone.js';
import { type Live, readLive } from './readings.js';

export interface FollowOptions {
  /**
   * The world-space offset from the subject to the point to look at, such as from its feet to its head.
   * Default none.
   */
  offset?: Vec3Like;
  /**
   * Damping: the seconds in which the camera closes half of its gap to that point. 0 is rigid. Default 0.1.
   * `[right, up, forward]` gives one for each of the camera's level right, the world's up and level forward, and
   * there `Infinity` locks an axis. However large it is, a subject that is in the picture stays there.
   */
  lag?: number | Vec3 | readonly number[];
  /**
   * Where that point rests: `[x, y]` as fractions of the view, less its insets, from the top left. It does nothing
   * in a first-person mode. Default `[0.5, 0.5]`.
   */
  screenPosition?: Vec2 | readonly number[];
  /**
   * An enemy to keep in view with the subject: a position that is read on each update, or a function. The camera
   * swings behind the subject to face it, in place of `heading`, and backs away for as long as it must.
   */
  lockOn?: Vec3Like | (() => Vec3Like);
  /** Leads the subject: aims at where it will be in this many seconds at its present velocity. Default 0. */
  lookAhead?: number;
  /**
   * An over-the-shoulder offset, `[right, up]` in world units. Right is the camera's own; up is the world's,
   * or the subject's if you give `up`. Default none.
   */
  shoulder?: Vec2 | readonly number[];
  /**
   * `[width, height]`, as fractions of the view from 0 to 1. The subject can move within this area round
   * `screenPosition` without moving the camera. Default none.
   */
  deadZone?: Vec2 | readonly number[];
  /**
   * For a chase camera: returns the subject's forward vector. The camera swings in behind the subject, unless
   * the user is steering.
   */
  heading?: () => Vec3Like;
  /** Returns the subject's up vector, so that the camera banks and loops with it, as behind an aircraft. */
  up?: () => Vec3Like;
  /**
   * The seconds in which the camera makes half of its turn toward `heading`, `lockOn` and `up`. 0 is rigid. Default
   * 0.3.
   */
  recenterLag?: number;
  /**
   * A subject that moves more than this many world units in one update has teleported, and the camera jumps
   * with it. By default the camera never jumps.
   */
  snapDistance?: number;
}

/** The options that ease when they change. */
export interface Framing {
  readonly offset: Vec3;
  readonly shoulder: Vec2;
  readonly deadZone: Vec2;
  readonly screenPosition: Vec2;
  readonly lag: Vec3;
  readonly lookAhead: number;
}

/** What the program says of the subject in one update. */
export interface Reading {
  readonly position: Vec3;
  readonly heading?: Vec3;
  readonly up?: Vec3;
  readonly lockOn?: Vec3;
}

export function readingBetween(from: Reading, to: Reading, share: number, camera: ReadonlyCamera): Reading {
  if (share === 0 || share === 1) return share ? to : from;
  const [heading, up, lockOn] = (['heading', 'up', 'lockOn'] as const).map(
    (key) => to[key] && between(from[key] ?? to[key], to[key], share),
  );
  const { flatten, bend } = chartAround(to.position, camera);
  // Half way between opposite ups there is none.
  return {
    position: bend(between(flatten(from.position), to.position, share)),
    heading,
    lockOn,
    up: up && lengthOf(up) ? unitOf(up) : to.up,
  };
}

export interface FollowSettings {
  readonly framing: Framing;
  readonly recenterLag: number;
  readonly snapDistance: number;
  read(): Reading;
}

// biome-ignore format: one line
const OPTIONS = ['offset', 'lag', 'lookAhead', 'shoulder', 'deadZone', 'heading', 'up', 'recenterLag', 'snapDistance', 'screenPosition', 'lockOn'];

function checkLag(lag: NonNullable<FollowOptions['lag']>): Vec3 {
  if (typeof lag !== 'object') return [nonNegative('lag', lag), lag, lag];
  if (lag?.length !== 3) fail('lag', 'a number or [right, up, forward]', lag, TypeError);
  const [right, up, forward] = lag.map((each, i) =>
    each === Infinity ? each : nonNegative(`lag[${i}]`, each),
  );
  return [right, up, forward];
}

export function checkFollowing(subject: Live, options: FollowOptions): FollowSettings {
  const { heading, up, recenterLag = 0.3, snapDistance = Infinity } = onlyKeys('options', options, OPTIONS);
  const { offset = [0, 0, 0], shoulder = [0, 0], deadZone = [0, 0], lag = 0.1, lookAhead = 0 } = options;
  const { screenPosition = MIDDLE, lockOn } = options;
  if (heading !== undefined) callback('heading', heading);
  if (up !== undefined) callback('up', up);
  const [right, above] = read('shoulder', shoulder, new Float64Array(2));
  return {
    framing: {
      offset: readVec3('offset', offset),
      shoulder: [right, above],
      deadZone: checkDeadZone(deadZone),
      screenPosition: checkFractions('screenPosition', screenPosition),
      lag: checkLag(lag),
      lookAhead: nonNegative('lookAhead', lookAhead),
    },
    recenterLag: nonNegative('recenterLag', recenterLag),
    snapDistance: snapDistance === Infinity ? snapDistance : positive('snapDistance', snapDistance),
    read() {
      const position = readLive("follow's subject", subject);
      const enemy = lockOn === undefined ? lockOn : readLive("follow's lockOn", lockOn);
      return {
        position,
        heading: enemy ? minus(enemy, position) : heading && readLive("follow's heading", heading),
        up: up && toVec3(readUnit("follow's up", up(), vector())),
        lockOn: enemy,
      };
    },
  };
}
