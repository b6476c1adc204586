import { closedShare, LONGEST_UPDATE } from '../../controls/smoothing.js';
import { between, lengthOf, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';

/** The half-life, in seconds, of the average. */
const MEMORY = 0.1;
/** A step is a leap if it is this many times as fast as those before it, beyond a few camera distances a second. */
const [LEAP, DISTANCES_A_SECOND] = [4, 4];

/** Measures a subject's velocity. A teleport is no velocity, so a leap counts only if the next step bears it out. */
export class Speedometer {
  /** The fastest of the recent steps, fading. */
  #peak = 0;
  #leap?: { readonly velocity: Vec3; readonly seconds: number };

  /** @param velocity Nothing until it has been measured. */
  constructor(public velocity?: Vec3) {}

  /** Whether the last step may have been a teleport. */
  get hasLeapt(): boolean {
    return this.#leap !== undefined;
  }

  /** @param distance The camera's, which gives the scale. */
  note(travel: Vec3, seconds: number, distance: number): void {
    // In a stall the subject has gone on for longer than `seconds` says.
    if (seconds === 0 || seconds >= LONGEST_UPDATE) return;
    const velocity = times(travel, 1 / seconds);
    const speed = lengthOf(velocity);
    const leap = this.#leap;
    const isBorneOut = !!leap && speed * LEAP > lengthOf(leap.velocity);
    const isLeap =
      !!this.velocity && !isBorneOut && speed > LEAP * this.#peak + DISTANCES_A_SECOND * distance;
    this.#leap = isLeap ? { velocity, seconds } : undefined;
    if (isBorneOut) this.#add(leap.velocity, leap.seconds);
    if (!isLeap) this.#add(velocity, seconds);
  }

  #add(velocity: Vec3, seconds: number): void {
    const share = closedShare(seconds, MEMORY);
    this.velocity = between(this.velocity ?? velocity, velocity, share);
    this.#peak = Math.max(this.#peak * (1 - share), lengthOf(velocity));
  }
}
