// The opacity that a ray gathers on its way through splats.
import { minus } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import { readAxes } from './arrays.js';
import { CUTOFF, MIDDLE } from './build.js';
import type { SplatTree } from './tree.js';

/** The share of the light that is left where a ray counts as stopped. */
const STOPPED = 0.5;
/** So that a stray point stops no ray. */
const POINT_OPACITY = 0.4;
/** A flat splat is at least this share of its width thick. */
const THINNEST = 1e-5;

/** Where a ray passes through the densest of a splat. */
export interface Crossing {
  readonly distance: number;
  readonly opacity: number;
  /** The splat's largest standard deviation. */
  readonly size: number;
}

const axes = new Float64Array(9);

/** @param largest The largest standard deviation in its leaf, which is that of a point. */
function crossing(
  tree: SplatTree,
  i: number,
  origin: Vec3,
  direction: Vec3,
  largest: number,
): Crossing | undefined {
  const { positions, scales, rotations, opacities } = tree.splats;
  // From the centre to the ray's point that is nearest to it, which keeps what follows well scaled.
  let x = origin[0] - positions[3 * i];
  let y = origin[1] - positions[3 * i + 1];
  let z = origin[2] - positions[3 * i + 2];
  const nearest = -(x * direction[0] + y * direction[1] + z * direction[2]);
  x += nearest * direction[0];
  y += nearest * direction[1];
  z += nearest * direction[2];
  const aside = Math.sqrt(x * x + y * y + z * z) / CUTOFF;
  // Each array that is read misses the cache, so it gives up as early as it can.
  if (!(aside < largest)) return undefined;
  const size = scales ? Math.max(scales[3 * i], scales[3 * i + 1], scales[3 * i + 2]) : largest;
  if (aside >= size) return undefined;
  readAxes(axes, rotations, i);
  // In the splat's own space, where it is a unit ball.
  let offsets = 0;
  let mixed = 0;
  let speeds = 0;
  for (let k = 0; k < 3; k++) {
    const scale = scales ? Math.max(scales[3 * i + k], THINNEST * size) : size;
    const offset = (x * axes[3 * k] + y * axes[3 * k + 1] + z * axes[3 * k + 2]) / scale;
    const speed =
      (direction[0] * axes[3 * k] + direction[1] * axes[3 * k + 1] + direction[2] * axes[3 * k + 2]) / scale;
    offsets += offset * offset;
    mixed += offset * speed;
    speeds += speed * speed;
  }
  const squaredMiss = offsets - (mixed * mixed) / speeds;
  if (squaredMiss > CUTOFF * CUTOFF) return undefined;
  const peak = (opacities ? Math.min(opacities[i], 1) : 1) * (scales ? 1 : POINT_OPACITY);
  return { distance: nearest - mixed / speeds, opacity: peak * Math.exp(-squaredMiss / 2), size };
}

/** The crossings of a unit ray, in order, up to the one that stops it. Nothing if it gets as far as `reach`. */
export function gather(
  tree: SplatTree,
  origin: Vec3,
  direction: Vec3,
  reach: number,
): Crossing[] | undefined {
  const { boxes, order } = tree;
  const start = minus(origin, tree.origin);
  const crossings: Crossing[] = [];
  let [limit, isStopped] = [reach, false];

  function entryTo(node: number): number {
    let enter = 0;
    let leave = limit;
    for (let k = 0; k < 3; k++) {
      const a = (boxes[node + k] - start[k]) / direction[k];
      const b = (boxes[node + 3 + k] - start[k]) / direction[k];
      // Along a face these are NaN, and change nothing.
      if (Math.min(a, b) > enter) enter = Math.min(a, b);
      if (Math.max(a, b) < leave) leave = Math.max(a, b);
    }
    return enter <= leave ? enter : Infinity;
  }

  tree.search(entryTo, (from, to, node) => {
    const before = crossings.length;
    for (let i = from; i < to; i++) {
      const found = crossing(tree, order[i], origin, direction, boxes[node + MIDDLE]);
      if (found && found.distance >= 0 && found.distance <= limit && found.opacity > 1e-3)
        crossings.push(found);
    }
    if (crossings.length === before) return;
    crossings.sort((a, b) => a.distance - b.distance);
    let light = 1;
    const last = crossings.findIndex(({ opacity }) => {
      light *= 1 - opacity;
      return light <= STOPPED;
    });
    if (last < 0) return;
    crossings.length = last + 1;
    [limit, isStopped] = [crossings[last].distance, true];
  });
  return isStopped ? crossings : undefined;
}
