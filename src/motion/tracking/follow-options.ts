import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { toVec3, vector } from '../../math/arithmetic.js';
import { callback, nonNegative, onlyKeys, positive, read, readUnit, readVec3 } from '../../math/checks.js';
import { between, lengthOf, unitOf } from '../../math/tuples.js';
import type { Vec2, Vec3, Vec3Like } from '../../math/types.js';
import { chartAround } from '../../queries/surface.js';
import { checkDeadZone } from './dead-zone.js';
import { Glide } from './glide.js';
import { type Live, readLive } from './readings.js';

export interface FollowOptions {
  /**
   * The world-space offset from the subject to the point to look at, such as from its feet to its head.
   * Default none.
   */
  offset?: Vec3Like;
  /**
   * Damping: the seconds in which the camera closes half of its gap to that point. 0 is rigid. Default 0.1.
   */
  lag?: number;
  /** Leads the subject: aims at where it will be in this many seconds at its present velocity. Default 0. */
  lookAhead?: number;
  /**
   * An over-the-shoulder offset, `[right, up]` in world units. Right is the camera's own; up is the world's,
   * or the subject's if you give `up`. Default none.
   */
  shoulder?: Vec2 | readonly number[];
  /**
   * `[width, height]`, as fractions of the view from 0 to 1. The subject can move within this central area
   * without moving the camera. Default none.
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
   * The seconds in which the camera makes half of its turn toward `heading` and `up`. 0 is rigid. Default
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
  readonly lag: number;
  readonly lookAhead: number;
}

/** What the program says of the subject in one update. */
export interface Reading {
  readonly position: Vec3;
  readonly heading?: Vec3;
  readonly up?: Vec3;
}

export function readingBetween(from: Reading, to: Reading, share: number, camera: ReadonlyCamera): Reading {
  if (share === 0 || share === 1) return share ? to : from;
  const [heading, up] = (['heading', 'up'] as const).map(
    (key) => to[key] && between(from[key] ?? to[key], to[key], share),
  );
  const { flatten, bend } = chartAround(to.position, camera);
  // Half way between opposite ups there is none.
  return {
    position: bend(between(flatten(from.position), to.position, share)),
    heading,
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
const OPTIONS = ['offset', 'lag', 'lookAhead', 'shoulder', 'deadZone', 'heading', 'up', 'recenterLag', 'snapDistance'];

export function checkFollowing(subject: Live, options: FollowOptions): FollowSettings {
  const { heading, up, recenterLag = 0.3, snapDistance = Infinity } = onlyKeys('options', options, OPTIONS);
  const { offset = [0, 0, 0], shoulder = [0, 0], deadZone = [0, 0], lag = 0.1, lookAhead = 0 } = options;
  if (heading !== undefined) callback('heading', heading);
  if (up !== undefined) callback('up', up);
  const [right, above] = read('shoulder', shoulder, new Float64Array(2));
  return {
    framing: {
      offset: readVec3('offset', offset),
      shoulder: [right, above],
      deadZone: checkDeadZone(deadZone),
      lag: nonNegative('lag', lag),
      lookAhead: nonNegative('lookAhead', lookAhead),
    },
    recenterLag: nonNegative('recenterLag', recenterLag),
    snapDistance: snapDistance === Infinity ? snapDistance : positive('snapDistance', snapDistance),
    read: () => ({
      position: readLive("follow's subject", subject),
      heading: heading && readLive("follow's heading", heading),
      up: up && toVec3(readUnit("follow's up", up(), vector())),
    }),
  };
}

/** Seconds in which the framing changes: about as long as it takes to raise a weapon. */
const CHANGE_TIME = 0.3;

const listOf = ({ offset, shoulder, deadZone, lag, lookAhead }: Framing): number[] => [
  ...offset,
  ...shoulder,
  ...deadZone,
  lag,
  lookAhead,
];

/** A framing that eases to each new value. */
export class EasedFraming {
  #wanted: Framing;
  #glide?: Glide;

  constructor(framing: Framing) {
    this.#wanted = framing;
  }

  get now(): Framing {
    if (!this.#glide || this.#glide.isOver) return this.#wanted;
    const { gap } = this.#glide;
    const [x, y, z, right, above, ...sizes] = listOf(this.#wanted).map((value, i) => value + gap[i]);
    // A change that is turned back may overshoot.
    const [width, height, lag, lookAhead] = sizes.map((size) => Math.max(size, 0));
    return { offset: [x, y, z], shoulder: [right, above], deadZone: [width, height], lag, lookAhead };
  }

  change(framing: Framing): void {
    const [now, before, next] = [this.now, this.#wanted, framing].map(listOf);
    // A program may say the same on every frame.
    if (next.every((value, i) => value === before[i])) return;
    const gap = now.map((value, i) => value - next[i]);
    this.#glide = new Glide(gap, this.#glide?.velocity ?? gap.map(() => 0), CHANGE_TIME);
    this.#wanted = framing;
  }

  advance(seconds: number): void {
    this.#glide?.advance(seconds);
  }
}
