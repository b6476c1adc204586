import { HEIGHT, SHOT_LENGTH, type Shot } from './shot.js';

/** The pivot's place on the ground is one vector, so that corners are rounded. Every other number stands alone. */
const GROUPS = /* @__PURE__ */ Array.from({ length: SHOT_LENGTH - 1 }, (_, i) =>
  i ? [i + 1] : [0, HEIGHT - 1],
);

/**
 * The velocity at a key, from those of the stretches before and after it. Its size is their harmonic mean,
 * which is under twice the smaller, so a cubic cannot overshoot; where they are opposed, it is 0.
 */
function velocityAt(before: Shot, after: Shot): Shot {
  const velocity = new Float64Array(SHOT_LENGTH);
  for (const group of GROUPS) {
    const [a, b] = [before, after].map((side) => Math.hypot(...group.map((i) => side[i])));
    if (a && b) for (const i of group) velocity[i] = (before[i] * b + after[i] * a) / (a + b);
  }
  return velocity;
}

/**
 * A smooth curve through shots at the given knots. A closed one ends with its first shot again.
 *
 * @returns The shot at a share of the stretch that follows a key.
 */
export function spline(
  shots: Shot[],
  knots: number[],
  isClosed: boolean,
): (key: number, share: number) => Shot {
  const slopes = shots
    .slice(1)
    .map((shot, k) => shot.map((value, i) => (value - shots[k][i]) / (knots[k + 1] - knots[k])));
  const last = slopes.length - 1;
  const velocities = shots.map((_, k) =>
    velocityAt(slopes[k - 1] ?? slopes[isClosed ? last : 0], slopes[k] ?? slopes[isClosed ? 0 : last]),
  );
  return (key, t) => {
    const span = knots[key + 1] - knots[key];
    const [from, to, leaving, arriving] = [shots[key], shots[key + 1], velocities[key], velocities[key + 1]];
    return from.map(
      (value, i) =>
        value +
        (to[i] - value) * t * t * (3 - 2 * t) +
        span * t * (1 - t) * (leaving[i] * (1 - t) - arriving[i] * t),
    );
  };
}

/** The index of the last of the ascending values that is no more than `value`, short of the very last. */
export function findStretch(values: ArrayLike<number>, value: number): number {
  let [low, high] = [0, values.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}
