// When a path is where.

import { clamp } from '../math/arithmetic.js';
import { distanceBetween } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import { findStretch } from './spline.js';
import { travelBetween, turnBetween, type ViewNumbers } from './view-numbers.js';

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
function leastLengths(views: ViewNumbers[]): number[] {
  const stretches = views.slice(1).map((view, k) => [views[k], view] as const);
  const mean = stretches.reduce((sum, ends) => sum + travelBetween(...ends), 0) / stretches.length || 1;
  return stretches.map((ends) => mean * Math.max(TURN_LENGTH * turnBetween(...ends), 1e-9));
}

/** Knots that are spaced as the keys are, which keeps a curve through uneven ones from bulging. */
export function knotsByLength(views: ViewNumbers[]): number[] {
  const knots = [0];
  leastLengths(views).forEach((least, k) => {
    knots.push(knots[k] + Math.max(travelBetween(views[k], views[k + 1]), least));
  });
  return knots;
}

/** The pace at which the eye has one speed throughout. */
export function evenPace(
  views: ViewNumbers[],
  eyeAt: (key: number, share: number) => Vec3,
  duration: number,
): Pace {
  const lengths = new Float64Array((views.length - 1) * MARKS + 1);
  const steps = new Float64Array(MARKS);
  leastLengths(views).forEach((least, key) => {
    let length = 0;
    let last = eyeAt(key, 0);
    for (let i = 0; i < MARKS; i++) {
      const eye = eyeAt(key, (i + 1) / MARKS);
      steps[i] = distanceBetween(last, eye);
      length += steps[i];
      last = eye;
    }
    const padding = Math.max(least - length, 0) / MARKS;
    for (let i = 0, mark = key * MARKS; i < MARKS; i++, mark++)
      lengths[mark + 1] = lengths[mark] + steps[i] + padding;
  });
  const total = lengths[lengths.length - 1];
  return { times: lengths.map((length) => (length / total) * duration), marksAStretch: MARKS };
}

/** The key before a time, and the share of its stretch that has been covered. */
export function placeAt({ times, marksAStretch }: Pace, time: number): [key: number, share: number] {
  const mark = findStretch(times, time);
  const part = (time - times[mark]) / (times[mark + 1] - times[mark] || 1);
  return [Math.floor(mark / marksAStretch), ((mark % marksAStretch) + clamp(part, 0, 1)) / marksAStretch];
}
