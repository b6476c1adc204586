// Reconstructions have stray points far away, which framing leaves out.

import type { Vec3 } from 'eyepoint';
import type { Splats } from 'eyepoint/splats';
import { Box3, Mesh, Points, Vector3 } from 'three';
import type { Content } from './content.js';
import { drawnPartsOf } from './parts.js';
import { isCentres } from './splats.js';

/** The bulk of a cloud is all but this share at each end of each axis. */
const STRAYS = 0.04;
/** A trained scene spends far more than that on the sky and whatever else stood far off. */
const BACKGROUND = 0.15;
/** Fainter splats are haze. */
const FAINTEST = 0.3;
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

export function samplePoints({ object, splats = [] }: Pick<Content, 'object' | 'splats'>): Sample {
  object.updateMatrixWorld(true);
  const parts: (Mesh | Points)[] = drawnPartsOf(object);
  const meshes = parts.filter((part) => part instanceof Mesh);
  return {
    ofMeshes: sampleOf(meshes),
    ofClouds: [
      ...sampleOf(parts.filter((part) => part instanceof Points && !isCentres(part))),
      ...splats.flatMap(({ core }) => core.map((centre) => new Vector3(...centre))),
    ],
    meshBounds: meshes.reduce((box, mesh) => box.expandByObject(mesh), new Box3()),
  };
}

export function bulkAlong(axis: Vector3, points: Vector3[], share = STRAYS): [least: number, most: number] {
  const sorted = Float64Array.from(points, (point) => point.dot(axis)).sort();
  const strays = Math.floor(share * sorted.length);
  return [sorted[strays] ?? Infinity, sorted.at(-1 - strays) ?? -Infinity];
}

/** Leaves out those that lie far beyond all but a share of them. */
function withoutFarthest(points: Vector3[], share: number): Vector3[] {
  const ranges = [0, 1, 2].map((axis) => bulkAlong(new Vector3().setComponent(axis, 1), points, share));
  const bulk = new Box3(...[0, 1].map((end) => new Vector3(...ranges.map((range) => range[end]))));
  // A clean cloud has its ends just outside its bulk, and they are part of the picture.
  const reach = bulk.clone().expandByScalar(0.25 * Math.max(...bulk.getSize(new Vector3())));
  return points.filter((point) => reach.containsPoint(point));
}

/** The box round the meshes and the bulk of the points. */
export const bulkOf = ({ ofClouds, meshBounds }: Sample): Box3 =>
  new Box3().setFromPoints(withoutFarthest(ofClouds, STRAYS)).union(meshBounds);

/** Some centres of the subject of a scan, within the corners of its index's bounds. */
export function coreOf({ positions, opacities = [] }: Splats, [min, max]: readonly Vec3[]): Vec3[] {
  const stride = Math.ceil(opacities.length / MOST_SAMPLES);
  const bounds = new Box3(new Vector3(...min), new Vector3(...max));
  const centreOf = (i: number) => new Vector3().fromArray(positions, 3 * i);
  const inside = Array.from({ length: Math.ceil(opacities.length / stride) }, (_, i) => i * stride).filter(
    (i) => bounds.containsPoint(centreOf(i)),
  );
  const solid = inside.filter((i) => opacities[i] >= FAINTEST);
  return withoutFarthest((solid.length > 0 ? solid : inside).map(centreOf), BACKGROUND).map((centre) =>
    centre.toArray(),
  );
}
