// Reconstructions have stray points far away, which framing leaves out.
import { Box3, Mesh, type Object3D, Points, Vector3 } from 'three';
import { drawnPartsOf } from './parts.js';

/** The bulk of a cloud is all but this share at each end of each axis. */
const STRAYS = 0.04;
const MOST_SAMPLES = 20_000;

/** Some of the world-space vertices of an object's meshes and clouds, and the box round its meshes. */
export interface Sample {
  readonly ofMeshes: Vector3[];
  readonly ofClouds: Vector3[];
  readonly meshBounds: Box3;
}

function sampleOf(parts: (Mesh | Points)[]): Vector3[] {
  const countOf = ({ geometry }: Mesh | Points) => geometry.getAttribute('position')?.count ?? 0;
  const stride = Math.ceil(parts.reduce((sum, part) => sum + countOf(part), 0) / MOST_SAMPLES) || 1;
  return parts.flatMap((part) =>
    Array.from({ length: Math.ceil(countOf(part) / stride) }, (_, i) =>
      new Vector3()
        .fromBufferAttribute(part.geometry.attributes.position, i * stride)
        .applyMatrix4(part.matrixWorld),
    ),
  );
}

export function samplePoints(object: Object3D): Sample {
  object.updateMatrixWorld(true);
  const parts: (Mesh | Points)[] = drawnPartsOf(object);
  const meshes = parts.filter((part) => part instanceof Mesh);
  return {
    ofMeshes: sampleOf(meshes),
    ofClouds: sampleOf(parts.filter((part) => part instanceof Points)),
    meshBounds: meshes.reduce((box, mesh) => box.expandByObject(mesh), new Box3()),
  };
}

export function bulkAlong(axis: Vector3, points: Vector3[]): [least: number, most: number] {
  const sorted = Float64Array.from(points, (point) => point.dot(axis)).sort();
  const strays = Math.floor(STRAYS * sorted.length);
  return [sorted[strays] ?? Infinity, sorted.at(-1 - strays) ?? -Infinity];
}

/** The box round the meshes and the bulk of the points. */
export function bulkOf({ ofClouds, meshBounds }: Sample): Box3 {
  const ranges = [0, 1, 2].map((axis) => bulkAlong(new Vector3().setComponent(axis, 1), ofClouds));
  const bulk = new Box3(...[0, 1].map((end) => new Vector3(...ranges.map((range) => range[end]))));
  // A clean cloud has its ends just outside its bulk, and they are part of the picture.
  const reach = bulk.clone().expandByScalar(0.25 * Math.max(...bulk.getSize(new Vector3())));
  return new Box3().setFromPoints(ofClouds.filter((point) => reach.containsPoint(point))).union(meshBounds);
}
