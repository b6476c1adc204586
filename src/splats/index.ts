// Picking and collisions for Gaussian splats and point clouds, with no engine and nothing baked.
import type { Cast } from '../controls/features/collisions/probe.js';
import type { ImmediatePicker } from '../controls/picking.js';
import type { Matrix } from '../math/arithmetic.js';
import type { Vec3 } from '../math/types.js';
import type { Splats } from './arrays.js';
import { boundsOf } from './bounds.js';
import { castsOn, placed, placeOf } from './casts.js';
import { buildTree, SplatTree } from './tree.js';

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
  const tree = new SplatTree({ ...splats }, buildTree(splats));
  return { ...castsOn(tree), bounds: worldBox(placeOf(tree), boundsOf(tree)) };
}
