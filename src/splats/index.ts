// Picking and collisions for Gaussian splats and point clouds, with no engine and nothing baked.
import type { Cast } from '../controls/features/collisions/probe.js';
import type { ImmediatePicker } from '../controls/picking.js';
import { invertMatrix, type Matrix, matrix } from '../math/arithmetic.js';
import { fail, read, readVec3 } from '../math/checks.js';
import { dot, lengthOf, plus, times, unitOf } from '../math/tuples.js';
import type { Ray, Vec3 } from '../math/types.js';
import { checkSplats, type Splats } from './arrays.js';
import { boundsOf } from './bounds.js';
import { gather } from './gather.js';
import { normalAt } from './normal.js';
import { SplatTree } from './tree.js';

export type { Splats };

/** Ray casts into splats. A ray hits where the opacity that it has gathered reaches a half. */
export interface SplatIndex {
  /** For the `pick` option, and for a walker's `ground`. */
  readonly pick: ImmediatePicker;
  /** For `collisions`. Its normal is that of the surface round the hit, however each splat lies. */
  readonly cast: Cast;
  /** The world box round the splats, without haze and far outliers. With no splats, it is empty. */
  readonly bounds: { readonly min: Vec3; readonly max: Vec3 };
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const columnOf = (m: Matrix, i: number): Vec3 => [m[4 * i], m[4 * i + 1], m[4 * i + 2]];
const turned = (m: Matrix, [x, y, z]: Vec3): Vec3 =>
  plus(plus(times(columnOf(m, 0), x), times(columnOf(m, 1), y)), times(columnOf(m, 2), z));
const placed = (m: Matrix, point: Vec3): Vec3 => plus(turned(m, point), columnOf(m, 3));

function worldBox(toWorld: Matrix, ends: readonly [Vec3, Vec3]): SplatIndex['bounds'] {
  if (ends[0][0] > ends[1][0]) return { min: ends[0], max: ends[1] };
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
    placed(toWorld, [ends[i & 1][0], ends[(i >> 1) & 1][1], ends[i >> 2][2]]),
  );
  const [min, max] = [Math.min, Math.max].map((most): Vec3 => {
    const along = (k: number) => most(...corners.map((corner) => corner[k]));
    return [along(0), along(1), along(2)];
  });
  return { min, max };
}

/**
 * Indexes Gaussian splats or a point cloud, so that the camera can zoom to them, walk on them and keep out of
 * them. Haze and a lone faint floater are passed. A few splats that are not finite are skipped. The index keeps
 * the arrays, which must not change, and once built adds at most 16 bytes a splat.
 *
 * @throws TypeError or RangeError that names the array, if its length does not fit, it holds logarithms or
 * logits, most splats are not finite, there are over 100 million, or `matrix` cannot be inverted.
 * @example
 * ```ts
 * const { pick, cast } = indexSplats({ positions: new Float32Array([0, 0, 0]), scales: [1, 0.01, 1] });
 * controls.pick = pick;
 * controls.addFeature(collisions({ cast }));
 * ```
 */
export function indexSplats(splats: Splats): SplatIndex {
  const count = checkSplats(splats);
  const [toWorld, toLocal] = [read('matrix', splats.matrix ?? IDENTITY, matrix()), matrix()];
  if (!invertMatrix(toLocal, toWorld)) fail('matrix', 'one that can be inverted', splats.matrix);
  const tree = new SplatTree({ ...splats }, count);

  function trace(ray: Ray, reach: number) {
    const origin = placed(toLocal, readVec3('ray.origin', ray.origin));
    const way = turned(toLocal, readVec3('ray.direction', ray.direction));
    const [scale, direction] = [lengthOf(way), unitOf(way)];
    const crossings = scale > 0 ? gather(tree, origin, direction, reach * scale) : undefined;
    const { distance = 0 } = crossings?.at(-1) ?? {};
    return (
      crossings && { crossings, distance: distance / scale, point: plus(origin, times(direction, distance)) }
    );
  }

  return {
    pick: (ray) => trace(ray, Infinity)?.distance,
    cast(ray, reach = Infinity) {
      const hit = trace(ray, reach);
      if (!hit) return undefined;
      const local = normalAt(tree, hit.point, Math.min(...hit.crossings.map(({ size }) => size)));
      if (!local)
        return { distance: hit.distance, normal: times(readVec3('ray.direction', ray.direction), -1) };
      // A normal goes by the inverse, transposed.
      const [x, y, z] = [0, 1, 2].map((i) => dot(columnOf(toLocal, i), local));
      return { distance: hit.distance, normal: unitOf([x, y, z]) };
    },
    bounds: worldBox(toWorld, boundsOf(tree)),
  };
}
