// When a path is where.

import { type Shot, travelBetween, turnBetween } from './shot.js';
import { findStretch } from './spline.js';

/** Marks along a path: at `times[i]` it is `i / marksAStretch` stretches from its start. */
export interface Pace {
  readonly times: ArrayLike<number>;
  readonly marksAStretch: number;
}

/** With so many, the speed between marks is even to about a part in a thousand. */
const MARKS = 256;
/** However little the eye moves, a stretch counts as this share of the mean one for each radian that it turns. */
const TURN_LENGTH = 0.1;

/** The least length of each stretch: one that only turns or zooms must not take no time. */
function leastLengths(shots: Shot[]): number[] {
  const stretches = shots.slice(1).map((shot, k) => [shots[k], shot] as const);
  const mean = stretches.reduce((sum, ends) => sum + travelBetween(...ends), 0) / stretches.length || 1;
  return stretches.map((ends) => mean * Math.max(TURN_LENGTH * turnBetween(...ends), 1e-9));
}

/** Knots that are spaced as the keys are, which keeps a curve through uneven ones from bulging. */
export function knotsByLength(shots: Shot[]): number[] {
  const knots = [0];
  leastLengths(shots).forEach((least, k) => {
    knots.push(knots[k] + Math.max(travelBetween(shots[k], shots[k + 1]), least));
  });
  return knots;
}

/** The pace at which the eye has one speed throughout. */
export function evenPace(
  shots: Shot[],
  eyeAt: (key: number, share: number) => number[],
  duration: number,
): Pace {
  const lengths = new Float64Array((shots.length - 1) * MARKS + 1);
  leastLengths(shots).forEach((least, key) => {
    const eyes = Array.from({ length: MARKS + 1 }, (_, i) => eyeAt(key, i / MARKS));
    const steps = eyes
      .slice(1)
      .map((eye, i) => Math.hypot(...eye.map((value, axis) => value - eyes[i][axis])));
    const shortfall = Math.max(least - steps.reduce((sum, step) => sum + step), 0);
    steps.forEach((step, i) => {
      lengths[key * MARKS + i + 1] = lengths[key * MARKS + i] + step + shortfall / MARKS;
    });
  });
  const total = lengths[lengths.length - 1];
  return { times: lengths.map((length) => (length / total) * duration), marksAStretch: MARKS };
}

/** The key before a time, and the share of its stretch that has been covered. */
export function placeAt({ times, marksAStretch }: Pace, time: number): [key: number, share: number] {
  const mark = findStretch(times, time);
  const part = (time - times[mark]) / (times[mark + 1] - times[mark] || 1);
  return [
    Math.floor(mark / marksAStretch),
    ((mark % marksAStretch) + Math.min(Math.max(part, 0), 1)) / marksAStretch,
  ];
}
