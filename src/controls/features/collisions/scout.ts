import { clamp } from '../../../math/arithmetic.js';
import { rotated } from '../../../math/rotations.js';
import { across, between, dot, lengthOf, minus, ORIGIN, plus, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import { closedShare } from '../../smoothing.js';
import { comfortOf, roomBefore, type Swing, type Turntable, wallAlong } from './arm.js';
import { RecentMost } from './easing.js';
import { gapTo, type Probe, type Wall } from './probe.js';

/** Seconds. It is about as long as the boom takes to ease in, after the delay. */
const AHEAD = 0.8;
/** The half-life, in seconds, of the average that measures the subject's velocity. */
const VELOCITY_MEMORY = 0.1;
/** How many radii from a wall a subject is expected to stop. */
const STOP = 1.5;
/** Radians. A camera that dodges looks down no more steeply, and up no more steeply. */
const [STEEPEST, LOWEST] = [1.53, -0.2];
/** How many radii over the arm it looks for lintels. */
const HEADROOM = 1.5;
/** The share of a comfortable length that a dodge must give. */
const ENOUGH = 0.8;

export const NO_DODGE: Swing = [0, 0];

/** A boom before it dodges or shortens. */
export interface Stance {
  readonly foot: Vec3;
  readonly direction: Vec3;
  readonly length: number;
  readonly table: Turntable;
  readonly worldUp: Vec3;
}

/** Looks at where a subject is heading, for the room that the boom will have there, and for a way to more. */
export class Scout {
  /** The least room that is coming. */
  room = Infinity;
  dodge = NO_DODGE;
  #stance?: Stance;
  #time = 0;
  #velocity = ORIGIN;
  /** Which way it last dodged, which it tries first so as not to waver. */
  #way = 0;
  #search?: Generator;
  readonly #lastingRoom: RecentMost;
  readonly #worstLack = new RecentMost(AHEAD);

  constructor(
    readonly probe: Probe,
    delay: number,
  ) {
    this.#lastingRoom = new RecentMost(delay);
  }

  note(stance: Stance, time: number): void {
    const seconds = time - this.#time;
    if (this.#stance && seconds > 0) {
      // A jump or a dive does not go on.
      const travel = across(minus(stance.foot, this.#stance.foot), stance.worldUp);
      this.#velocity = between(
        this.#velocity,
        times(travel, 1 / seconds),
        closedShare(seconds, VELOCITY_MEMORY),
      );
    }
    [this.#stance, this.#time] = [stance, time];
  }

  /** Goes on with its search for as long as there are rays to spare. */
  look(): void {
    if (!this.#stance) return;
    this.#search ??= this.#searchFrom(this.#stance);
    while (this.#search && this.probe.spareCasts > 0) if (this.#search.next().done) this.#search = undefined;
  }

  forget(): void {
    [this.room, this.dodge, this.#velocity, this.#way] = [Infinity, NO_DODGE, ORIGIN, 0];
    this.#stance = this.#search = undefined;
    this.#lastingRoom.forget();
    this.#worstLack.forget();
  }

  /** It yields between its rays. */
  *#searchFrom(stance: Stance): Generator {
    const { probe } = this;
    const { foot, direction, length, table } = stance;
    const ahead = this.#placeAhead(foot);
    if (ahead !== foot) yield;
    const wall = wallAlong(probe, ahead, direction, length);
    const comfort = comfortOf(length, probe.radius);
    let room = roomBefore(wall, direction, probe.radius);
    if (ahead !== foot) {
      yield;
      // An arm that just clears a lintel would leave the eye no room to pass under it.
      const raised = plus(ahead, times(stance.worldUp, HEADROOM * probe.radius));
      const lintel = wallAlong(probe, raised, direction, length);
      room = Math.min(room, Math.max(lintel?.distance ?? Infinity, comfort));
    }
    room = this.#lastingRoom.with(room, this.#time);
    let dodge = NO_DODGE;
    const ways = wall && room < comfort ? new Set([this.#way, 0, 1, 2, 3]) : [];
    search: for (const way of ways) {
      const swing = this.#swingToClear(wall as Wall, { ...stance, foot: ahead }, way, comfort);
      if (!swing) continue;
      const swung = rotated(direction, table.rotationOf(swing));
      for (const place of new Set([ahead, foot])) {
        yield;
        const found = roomBefore(wallAlong(probe, place, swung, comfort), swung, probe.radius);
        if (found < ENOUGH * comfort) continue search;
      }
      [dodge, room, this.#way] = [swing, comfort, way];
      break;
    }
    if (room >= comfort && dodge === NO_DODGE) this.#way = 0;
    this.dodge = dodge;
    this.room = -this.#worstLack.with(-room, this.#time);
  }

  #placeAhead(foot: Vec3): Vec3 {
    const { feel, radius } = this.probe;
    const way = AHEAD * lengthOf(this.#velocity);
    if (way < radius / 100) return foot;
    const heading = unitOf(this.#velocity);
    const wall = feel(foot, heading, way + STOP * radius);
    const free = wall ? wall.distance * (1 - (STOP * radius) / gapTo(wall, foot)) : way;
    return plus(foot, times(heading, clamp(free || 0, 0, way)));
  }

  /** The least swing that leaves a comfortable length before a wall's plane. Rising comes first, since it turns no heading. */
  #swingToClear(
    wall: Wall,
    { foot, direction, table }: Stance,
    way: number,
    comfort: number,
  ): Swing | undefined {
    const ends: Swing[] = [
      [Math.max(STEEPEST - table.dip, 0), 0],
      [0, Math.PI / 2],
      [0, -Math.PI / 2],
      [Math.min(LOWEST - table.dip, 0), 0],
    ];
    const swingAt = (share: number): Swing => [ends[way][0] * share, ends[way][1] * share];
    const roomAt = (share: number) => {
      const swung = rotated(direction, table.rotationOf(swingAt(share)));
      const slope = -dot(swung, wall.normal);
      const distance = gapTo(wall, foot) / slope;
      return slope > 0 ? roomBefore({ ...wall, distance }, swung, this.probe.radius) : Infinity;
    };
    const enough = [0.25, 0.5, 0.75, 1].find((share) => roomAt(share) >= comfort);
    if (!enough) return undefined;
    let [low, high] = [enough - 0.25, enough];
    while (high - low > 1e-4) {
      const middle = (low + high) / 2;
      if (roomAt(middle) < comfort) low = middle;
      else high = middle;
    }
    return swingAt(high);
  }
}
