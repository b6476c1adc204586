import { ORIGIN, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';

export const quantileOf = (values: readonly number[], share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))] ?? 0;

export const medianOf = (values: readonly number[]): number => quantileOf(values, 0.5);

export const meanOf = (points: readonly Vec3[]): Vec3 =>
  times(points.reduce(plus, ORIGIN), 1 / points.length);

/** The mean of the outer products of some pairs, as three rows. */
export const meanOuterProduct = (pairs: readonly (readonly [Vec3, Vec3])[]): number[][] =>
  [0, 1, 2].map((i) =>
    [0, 1, 2].map((j) => pairs.reduce((sum, [a, b]) => sum + a[i] * b[j], 0) / pairs.length),
  );
