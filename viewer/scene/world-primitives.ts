import { InstancedMesh, Matrix4, Mesh, type Object3D, Points, Vector3 } from 'three';
import { drawnPartsOf } from './parts.js';
import { isCentres } from './splats.js';

/** Every corner and point that an object draws, as world-space offsets from `origin`, which keeps float32 exact. */
export interface Primitives {
  readonly origin: Vector3;
  readonly triangles: Float32Array;
  readonly points: Float32Array;
}

/** Instances can make a small file into more than a page has memory for. */
const MOST_CORNERS = 3 * 12e6;

function placementsOf(part: Mesh | Points): Matrix4[] {
  if (!(part instanceof InstancedMesh)) return [part.matrixWorld];
  return Array.from({ length: part.count }, (_, i) =>
    new Matrix4().fromArray(part.instanceMatrix.array, 16 * i).premultiply(part.matrixWorld),
  );
}

function vertexCount(part: Mesh | Points): number {
  const { count = 0 } = part.geometry.index ?? part.geometry.getAttribute('position') ?? {};
  return part instanceof Mesh ? count - (count % 3) : count;
}

/** @throws Error if a corner or a point that is drawn has no place. Vertices that nothing uses may hold anything. */
export function checkVertices(object: Object3D): void {
  const vertex = new Vector3();
  for (const part of drawnPartsOf(object)) {
    const { index, attributes } = part.geometry;
    for (let i = 0, count = vertexCount(part); i < count; i++) {
      vertex.fromBufferAttribute(attributes.position, index ? index.getX(i) : i);
      if (!Number.isFinite(vertex.lengthSq()))
        throw new Error('a vertex is missing, or is not a finite number');
    }
  }
}

export function worldPrimitives(object: Object3D): Primitives {
  object.updateMatrixWorld(true);
  const parts: (Mesh | Points)[] = drawnPartsOf(object);
  const vertex = new Vector3();
  let origin: Vector3 | undefined;

  function gather(chosen: (Mesh | Points)[]): Float32Array {
    const placed = chosen.flatMap((part) => placementsOf(part).map((matrix) => ({ part, matrix })));
    const corners = placed.reduce((sum, { part }) => sum + vertexCount(part), 0);
    if (corners > MOST_CORNERS)
      throw new Error(
        `it is past the viewer's limit of ${MOST_CORNERS / 3e6} million triangles, or ${MOST_CORNERS / 1e6} million points`,
      );
    const coordinates = new Float32Array(3 * corners);
    let next = 0;
    for (const { part, matrix } of placed) {
      const { index, attributes } = part.geometry;
      for (let i = 0, count = vertexCount(part); i < count; i++, next += 3) {
        const at = index ? index.getX(i) : i;
        if (part instanceof Mesh) part.getVertexPosition(at, vertex);
        else vertex.fromBufferAttribute(attributes.position, at);
        vertex.applyMatrix4(matrix);
        if (!Number.isFinite(vertex.lengthSq())) throw new Error('a transform in it is not finite');
        origin ??= vertex.clone();
        vertex.sub(origin).toArray(coordinates, next);
      }
    }
    return coordinates;
  }

  const triangles = gather(parts.filter((part) => part instanceof Mesh));
  const points = gather(parts.filter((part) => part instanceof Points && !isCentres(part)));
  return { origin: origin ?? new Vector3(), triangles, points };
}
