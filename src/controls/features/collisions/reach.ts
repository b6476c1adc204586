import { dot, plus, times } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import { closedShare } from '../../smoothing.js';
import { comfortOf, LONGEST_MARGIN } from './arm.js';
import { Spring } from './easing.js';
import { gapTo, type Wall } from './probe.js';
import type { Stance } from './scout.js';

/** The half-lives, in seconds, with which the eye comes in and goes back out. */
const [EASE_IN, EASE_OUT] = [0.1, 0.15];
/** The least seconds in which the arm doubles its length. */
const DOUBLING = 0.1;

type Arm = Pick<Stance, 'foot' | 'direction' | 'length'>;

/** How far out a boom is. It eases in for the sake of sight, gives way to a wall that the eye touches, and eases back out. */
export class Reach {
  /** Infinite while it is right out. */
  readonly #length: Spring;

  constructor(readonly radius: number) {
    this.#length = new Spring(Infinity, EASE_IN, 1e-4 * radius);
  }

  get isShort(): boolean {
    return this.#length.value < Infinity;
  }

  /** Its length, of an arm that has so much in all. */
  of(whole: number): number {
    return Math.min(this.#length.value, whole);
  }

  set(length: number, whole = Infinity): void {
    this.#length.set(length < whole * (1 - 1e-9) ? length : Infinity);
  }

  /**
   * @param wanted The length that would keep the foot in sight, now and soon.
   * @param most The most that it may grow to in this update.
   * @param secondsLeft The time within which it has to be out.
   */
  ease(wanted: number, most: number, whole: number, seconds: number, secondsLeft = Infinity): void {
    const length = this.of(whole);
    if (wanted < length * (1 - 1e-9)) {
      this.#length.cap(whole);
      this.#length.advance(wanted, seconds);
      return;
    }
    const goal = Math.max(Math.min(wanted, most), length);
    const closed = Math.max(closedShare(seconds, EASE_OUT), seconds / (seconds + secondsLeft) || 0);
    // From very short, the picture would leap.
    const fastest =
      secondsLeft < Infinity
        ? Infinity
        : length + Math.max(length, 5 * this.radius) * (2 ** (seconds / DOUBLING) - 1);
    const eased = Math.min(length + (goal - length) * closed, fastest);
    this.set(seconds > 0 && eased > goal * (1 - 1e-4) ? goal : eased, whole);
  }

  /** The length up to which an eye that is so far off the arm gets no deeper into the walls that it touches. */
  limitAt(walls: readonly Wall[], { foot, direction, length: whole }: Arm, offset: Vec3): number {
    const length = this.of(whole);
    const eye = plus(plus(foot, times(direction, length)), offset);
    const limits = walls.map((wall) => {
      const depth = this.radius - gapTo(wall, eye);
      const slope = -dot(direction, wall.normal);
      // A wall that cuts across the arm is slid along, and one that stands between is gone round.
      if (gapTo(wall, foot) > this.radius && slope > 0)
        return length - depth / (depth > 0 ? Math.max(slope, 1 / LONGEST_MARGIN) : slope);
      return gapTo(wall, foot) < -this.radius && depth > 0 ? length - depth : Infinity;
    });
    return Math.min(...limits);
  }

  /** Gives way to walls, but comes no closer than is comfortable unless there is no more room. */
  giveWay(limit: number, room: number, whole: number): void {
    const least = Math.max(limit, Math.min(room, comfortOf(whole, this.radius)));
    if (least < this.of(whole) * (1 - 1e-9)) this.#length.cap(least);
  }
}
