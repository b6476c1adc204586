// Where a ray meets one three.js object.
import {
  type BufferGeometry,
  type InstancedMesh,
  type Intersection,
  type Line,
  Mesh,
  type Object3D,
  type Points,
  type Raycaster,
  Vector3,
} from 'three';

/** What three-mesh-bvh puts on a geometry. One without this method is left to the object's `raycast`. */
interface Tree {
  raycastObject3D?(object: Object3D, raycaster: Raycaster, hits: Intersection[]): void;
}

const treeOf = (geometry?: BufferGeometry): Tree | undefined => Object(geometry).boundsTree;

/** Whether an object still has its class's own `raycast`. One that a program has set, as to switch it off, is respected. */
const mayUseTree = (part: Object3D) =>
  !Object.hasOwn(part, 'raycast') && !('isSkinnedMesh' in part || 'isBatchedMesh' in part);

export const isThin = (part: Object3D): part is Points | Line => 'isPoints' in part || 'isLine' in part;

/** Whether only a shader knows where an object is drawn: a sprite, a wide line, or the quad of a splat renderer. */
export const isPlacedByShader = (part: Object3D): boolean =>
  'isSprite' in part ||
  'isLineSegments2' in part ||
  (part.raycast === Mesh.prototype.raycast && 'isInstancedBufferGeometry' in (part as Mesh).geometry);

/**
 * Adds the hits on one object, in no order. They come from its tree if it has one.
 *
 * @returns False if its `raycast` has answered for its descendants too.
 */
export function findHits(part: Object3D, raycaster: Raycaster, hits: Intersection[]): unknown {
  const tree = treeOf((part as Mesh).geometry);
  if (!tree?.raycastObject3D || !mayUseTree(part)) return part.raycast(raycaster, hits);
  if ('isInstancedMesh' in part) return findHitsOnInstances(part as InstancedMesh, raycaster, hits);
  return tree.raycastObject3D(part, raycaster, hits);
}

function findHitsOnInstances(instances: InstancedMesh, raycaster: Raycaster, hits: Intersection[]): void {
  const one = new Mesh(instances.geometry, instances.material);
  for (let instanceId = 0; instanceId < instances.count; instanceId++) {
    instances.getMatrixAt(instanceId, one.matrixWorld);
    one.matrixWorld.premultiply(instances.matrixWorld);
    const found: Intersection[] = [];
    findHits(one, raycaster, found);
    hits.push(...found.map((hit) => ({ ...hit, object: instances, instanceId })));
  }
}

/** @param toleranceAt How far from the ray a point or a line may be, at a distance along it. */
export function hitsOnThin(
  part: Points | Line,
  raycaster: Raycaster,
  toleranceAt: (distance: number) => number,
): Intersection[] {
  const { geometry, matrixWorld, scale } = part;
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const bounds = geometry.boundingSphere?.clone().applyMatrix4(matrixWorld);
  if (!bounds) return [];
  // three has one threshold for all distances, and allows for an object's own scale but not its parent's.
  const farthest = Math.min(bounds.center.distanceTo(raycaster.ray.origin) + bounds.radius, raycaster.far);
  const parentScale = matrixWorld.getMaxScaleOnAxis() / Math.max(...scale.toArray().map(Math.abs));
  const threshold = toleranceAt(farthest) / Math.min(parentScale, 1);
  Object.assign(raycaster.params, { Points: { threshold }, Line: { threshold } });
  const [vertex, hits] = [new Vector3(), [] as Intersection[]];
  findHits(part, raycaster, hits);
  return hits.filter(({ point, index = 0, distance }) => {
    // For a point, three reports the nearest place on the ray.
    if ('isPoints' in part)
      vertex.fromBufferAttribute(geometry.attributes.position, index).applyMatrix4(matrixWorld);
    else vertex.copy(point);
    return raycaster.ray.distanceToPoint(vertex) <= toleranceAt(distance);
  });
}
