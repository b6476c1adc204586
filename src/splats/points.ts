// A point cloud's points get the size that closes the gaps between them. A group holds x, y, z and a spare for each point.
import { across, cross, dot, lengthOf, minus, unitOf } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';

/** A point's standard deviation, in spacings of its neighbours. */
const WIDTH = 1.1;
/** Points that lie so many times the usual spacing apart are a far surface if they are flat, and otherwise strays. */
const SPARSE = 1.5;
/** Sparser ones are strays even if a few of them happen to lie flat. */
const SPARSEST = 8;
/** The most that the points of a surface leave its plane, in spacings. */
const ROUGHNESS = 0.15;

/** The distance to a point's third neighbour, which on a surface is about their spacing. It is the median of three points'. */
function spacingOf(group: Float32Array): number {
  const count = group.length / 4;
  const spacings = [0, count >> 1, count - 1].map((from) => {
    const gaps = new Float32Array(count);
    for (let i = 0; i < count; i++)
      for (let k = 0; k < 3; k++) gaps[i] += (group[4 * i + k] - group[4 * from + k]) ** 2;
    return Math.sqrt(gaps.sort()[Math.min(3, count - 1)]);
  });
  return spacings.sort((a, b) => a - b)[1] || 0;
}

export const longest = (vectors: readonly Vec3[]) =>
  vectors.reduce((most, v) => (lengthOf(v) > lengthOf(most) ? v : most));

/** How far the points leave the plane through three of them that lie far apart. */
function thicknessOf(group: Float32Array): number {
  const pointAt = (i: number): Vec3 => [group[4 * i], group[4 * i + 1], group[4 * i + 2]];
  const offsets = Array.from({ length: group.length / 4 }, (_, i) => minus(pointAt(i), pointAt(0)));
  const along = unitOf(longest(offsets));
  const normal = unitOf(cross(along, longest(offsets.map((offset) => across(offset, along)))));
  return Math.max(...offsets.map((offset) => Math.abs(dot(offset, normal)))) || 0;
}

/** A standard deviation for each group of neighbours. */
export function sizesOfPoints(groups: readonly Float32Array[]): number[] {
  const spacings = groups.map(spacingOf);
  const usual = Float32Array.from(spacings).sort()[groups.length >> 1];
  return spacings.map((spacing, i) => {
    const isRough = spacing > SPARSE * usual && thicknessOf(groups[i]) > ROUGHNESS * spacing;
    const isStray = isRough || spacing > SPARSEST * usual;
    return WIDTH * (isStray || spacing === 0 ? usual : spacing);
  });
}
