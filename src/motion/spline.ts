import { HEIGHT, NUMBER_COUNT, type ViewNumbers } from './view-numbers.js';

/** The pivot's place on the ground is one vector, so that corners are rounded. Every other number stands alone. */
const GROUPS = /* @__PURE__ */ Array.from({ length: NUMBER_COUNT - 1 }, (_, i) =>
  i ? [i + 1] : [0, HEIGHT - 1],
);

/**
 * The velocity at a key, from those of the stretches before and after it. Its size is their harmonic mean,
 * which is under twice the smaller, so a cubic cannot overshoot; where they are opposed, it is 0.
 */
function velocityAt(before: ViewNumbers, after: ViewNumbers): ViewNumbers {
  const velocity = new Float64Array(NUMBER_COUNT);
  for (const group of GROUPS) {
    const [a, b] = [before, after].map((side) => Math.hypot(...group.map((i) => side[i])));
    if (a && b) for (const i of group) velocity[i] = (before[i] * b + after[i] * a) / (a + b);
  }
  return velocity;
}

/**
 * A smooth curve through views at the given knots. A closed one ends with its first view again.
 *
 * @returns The view at a share of the stretch that follows a key.
 */
export function spline(
  views: ViewNumbers[],
  knots: number[],
  isClosed: boolean,
): (key: number, share: number, out?: ViewNumbers) => ViewNumbers {
  const slopes = views
    .slice(1)
    .map((view, k) => view.map((value, i) => (value - views[k][i]) / (knots[k + 1] - knots[k])));
  const last = slopes.length - 1;
  const velocities = views.map((_, k) =>
    velocityAt(slopes[k - 1] ?? slopes[isClosed ? last : 0], slopes[k] ?? slopes[isClosed ? 0 : last]),
  );
  return (key, t, out = new Float64Array(NUMBER_COUNT)) => {
    const span = knots[key + 1] - knots[key];
    const [from, to] = [views[key], views[key + 1]];
    const [leaving, arriving] = [velocities[key], velocities[key + 1]];
    for (let i = 0; i < NUMBER_COUNT; i++) {
      out[i] =
        from[i] +
        (to[i] - from[i]) * t * t * (3 - 2 * t) +
        span * t * (1 - t) * (leaving[i] * (1 - t) - arriving[i] * t);
    }
    return out;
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
