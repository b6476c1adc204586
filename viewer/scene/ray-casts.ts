import type { Cast, Picker, Ray, Vec3 } from 'eyepoint';
import { DoubleSide, Ray as ThreeRay, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { castsOn } from '../../src/splats/casts.js';
import { SplatTree } from '../../src/splats/tree.js';
import type { SplatSet } from './splats.js';
import { geometryOf, type Survey } from './survey.js';

/** Radians off the ray within which a point counts as hit. */
const POINT_TOLERANCE = 0.012;
/** A larger cloud is sampled, to keep a pick within a frame. */
const MOST_POINTS = 200_000;

const local = new ThreeRay();

function toLocal({ origin, direction }: Ray, [x, y, z]: Vec3): ThreeRay {
  local.origin.fromArray(origin).sub({ x, y, z });
  local.direction.fromArray(direction);
  return local;
}

export function castOnTriangles({ triangles, tree: stored, origin }: Survey): Cast {
  if (!stored) return () => undefined;
  const tree = MeshBVH.deserialize(stored, geometryOf(triangles));
  return (ray, reach) => {
    const hit = tree.raycastFirst(toLocal(ray, origin), DoubleSide, 0, reach);
    return hit?.face?.normal.lengthSq() ? { distance: hit.distance, normal: hit.face.normal } : undefined;
  };
}

export function pickOnPoints({ points, origin }: Survey): Picker {
  const stride = 3 * Math.ceil(points.length / 3 / MOST_POINTS);
  const offset = new Vector3();
  return (ray) => {
    const { origin: start, direction } = toLocal(ray, origin);
    let nearest = Infinity;
    for (let i = 0; i < points.length; i += stride) {
      const depth = offset.fromArray(points, i).sub(start).dot(direction);
      const isOnRay = offset.lengthSq() - depth ** 2 < (POINT_TOLERANCE * depth) ** 2;
      if (isOnRay && depth > 0) nearest = Math.min(nearest, depth);
    }
    return nearest < Infinity ? nearest : undefined;
  };
}

export const castOnSplats = ({ arrays, built }: SplatSet): Cast => castsOn(new SplatTree(arrays, built)).cast;

/** The nearest hit of several. */
export const nearestOf =
  (casts: readonly Cast[]): Cast =>
  (ray, reach) =>
    casts.reduce<ReturnType<Cast>>((hit, cast) => cast(ray, hit?.distance ?? reach) ?? hit, undefined);
