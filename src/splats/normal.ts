// One splat may lie at any angle to its surface, so the normal is that of the plane through the centres round a hit.
import { cross, dot, lengthOf, minus, plus, times, unitOf } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import { longest } from './points.js';
import type { SplatTree } from './tree.js';

/** The opacity that a neighbourhood must hold in all. */
const ENOUGH = 12;
/** The most that its spread across the plane may be, against its spread in all directions. Both are variances. */
const FLAT = 0.04;
/** A neighbourhood starts small, so as not to round corners off, and grows by this factor. */
const GROWTH = 1.5;
const MOST_TRIES = 14;
/** Of more splats than this, a neighbourhood takes a sample. */
const CROWD = 1600;

type Symmetric = readonly [Vec3, Vec3, Vec3];

/** The covariance of the centres within a radius of a point, weighted by opacity. */
function spreadRound(tree: SplatTree, point: Vec3, radius: number): { weight: number; spread: Symmetric } {
  const { boxes, order } = tree;
  const { positions, opacities } = tree.splats;
  const local = minus(point, tree.origin);
  const runs: [start: number, end: number][] = [];
  let count = 0;
  function gapTo(node: number): number {
    for (let k = 0; k < 3; k++)
      if (boxes[node + k] > local[k] + radius || boxes[node + 3 + k] < local[k] - radius) return Infinity;
    return 0;
  }
  tree.search(gapTo, (start, end) => {
    runs.push([start, end]);
    count += end - start;
  });
  const stride = Math.ceil(count / CROWD);
  const [sums, products] = [
    [0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0],
  ];
  let weight = 0;
  for (const [start, end] of runs) {
    for (let i = start; i < end; i += stride) {
      const splat = order[i];
      const offset = minus([positions[3 * splat], positions[3 * splat + 1], positions[3 * splat + 2]], point);
      if (dot(offset, offset) > radius * radius) continue;
      const opacity = opacities ? opacities[splat] : 1;
      weight += opacity;
      for (let k = 0; k < 3; k++) sums[k] += opacity * offset[k];
      for (let k = 0; k < 9; k++) products[k] += opacity * offset[k % 3] * offset[Math.floor(k / 3)];
    }
  }
  const entry = (row: number, k: number) => products[3 * row + k] - (sums[row] * sums[k]) / weight;
  const [a, b, c] = [0, 1, 2].map((row): Vec3 => [entry(row, 0), entry(row, 1), entry(row, 2)]);
  return { weight, spread: [a, b, c] };
}

const timesVector = ([a, b, c]: Symmetric, v: Vec3): Vec3 =>
  plus(plus(times(a, v[0]), times(b, v[1])), times(c, v[2]));

/** The direction of least spread, by iterating with the adjugate. Nothing if the centres lie in a line. */
function thinnestAxis([a, b, c]: Symmetric): Vec3 | undefined {
  const adjugate = [cross(b, c), cross(c, a), cross(a, b)] as const;
  let axis = longest(adjugate);
  for (let round = 0; round < 8; round++) axis = timesVector(adjugate, unitOf(axis));
  return lengthOf(axis) > 0 ? unitOf(axis) : undefined;
}

/**
 * The surface's normal at a point, facing either way. Nothing if there is no plane near, as on a lone splat.
 *
 * @param size The standard deviation of the smallest splat that was hit.
 */
export function normalAt(tree: SplatTree, point: Vec3, size: number): Vec3 | undefined {
  let best: { normal: Vec3; thickness: number } | undefined;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const { weight, spread } = spreadRound(tree, point, size * GROWTH ** tries);
    const normal = weight >= ENOUGH && thinnestAxis(spread);
    if (!normal) continue;
    const thickness = dot(normal, timesVector(spread, normal)) / (spread[0][0] + spread[1][1] + spread[2][2]);
    // In a corner it grows no flatter.
    if (best && thickness > best.thickness) break;
    best = { normal, thickness };
    if (thickness < FLAT) break;
  }
  return best?.normal;
}
