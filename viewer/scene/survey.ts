import type { Vec3 } from 'eyepoint';
import { Box3, BufferAttribute, BufferGeometry, type Object3D } from 'three';
import { MeshBVH, type SerializedBVH } from 'three-mesh-bvh';
import type { Extent } from './content.js';
import { drawnPartsOf } from './parts.js';
import { isCentres } from './splats.js';
import { worldPrimitives } from './world-primitives.js';

/** What picking and framing need to know of an object. It is slow to work out, and can cross from a worker. */
export interface Survey {
  /** The coordinates are offsets from here. */
  readonly origin: Vec3;
  readonly triangles: Float32Array;
  readonly points: Float32Array;
  readonly tree?: SerializedBVH;
  readonly bounds: Extent;
}

export const extentOf = ({ min, max }: Box3): Extent => ({ min: min.toArray(), max: max.toArray() });

export const geometryOf = (positions: Float32Array | Float64Array): BufferGeometry =>
  new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));

/** @param onProgress Given the share of the picking tree that has been built. */
export function surveyOf(object: Object3D, onProgress?: (share: number) => void): Survey {
  const { origin, triangles, points } = worldPrimitives(object);
  const bounds = new Box3().setFromArray(triangles).union(new Box3().setFromArray(points)).translate(origin);
  for (const centres of drawnPartsOf(object).filter(isCentres)) bounds.expandByObject(centres);
  const tree =
    triangles.length > 0
      ? MeshBVH.serialize(new MeshBVH(geometryOf(triangles), { onProgress }), { cloneBuffers: false })
      : undefined;
  return { origin: origin.toArray(), triangles, points, tree, bounds: extentOf(bounds) };
}
