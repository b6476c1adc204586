import { clamp } from '../../math/arithmetic.js';
import type { Framing } from './follow-options.js';
import { Glide } from './glide.js';

/** Seconds in which the framing changes: about as long as it takes to raise a weapon. */
const CHANGE_TIME = 0.3;

/** A lag is eased as a number from 0 to 1, so that a lock can ease too. */
const listOf = ({ offset, shoulder, screenPosition, deadZone, lag, lookAhead }: Framing): number[] => [
  ...offset,
  ...shoulder,
  ...screenPosition,
  ...deadZone,
  lookAhead,
  ...lag.map((halfLife) => 1 - 1 / (1 + halfLife)),
];

function framingOf([x, y, z, right, above, across, down, ...sizes]: number[]): Framing {
  // A change that is turned back may overshoot.
  const [width, height, lookAhead] = sizes.map((size) => Math.max(size, 0));
  const [aside, upward, ahead] = sizes.slice(3).map((share) => 1 / (1 - clamp(share, 0, 1)) - 1);
  return {
    offset: [x, y, z],
    shoulder: [right, above],
    screenPosition: [across, down],
    deadZone: [width, height],
    lag: [aside, upward, ahead],
    lookAhead,
  };
}

/** A framing that eases to each new value. */
export class EasedFraming {
  now: Framing;
  #wanted: Framing;
  #glide?: Glide;

  constructor(framing: Framing) {
    this.now = this.#wanted = framing;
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
    const gap = this.#glide && !this.#glide.isOver && this.#glide.gap;
    this.now = gap ? framingOf(listOf(this.#wanted).map((value, i) => value + gap[i])) : this.#wanted;
  }
}
