// Ray casts over three.js objects.
import {
  type BufferGeometry,
  type InstancedMesh,
  type Intersection,
  type Line,
  Matrix3,
  Matrix4,
  Mesh,
  type Object3D,
  type Points,
  Raycaster,
  Vector3,
} from 'three';
import type { Cast } from '../controls/features/collisions/probe.js';
import { type Picker, viewers } from '../controls/picking.js';
import type { Ray } from '../math/types.js';
import { viewHeight } from '../queries/measures.js';

/** How near the ray a point or a line must be: in pixels, or in radians for a ray that comes from no viewport. */
const PIXELS = 5;
const RADIANS = 0.01;

/** What three-mesh-bvh puts on a geometry. One without this method is left to the object's `raycast`. */
interface Tree {
  raycastObject3D?(object: Object3D, raycaster: Raycaster, hits: Intersection[]): void;
}

const treeOf = (geometry: BufferGeometry): Tree | undefined => Object(geometry).boundsTree;

const isShown = (object: Object3D | null): boolean => !object || (object.visible && isShown(object.parent));

/** A grid, axes or a gizmo is no part of the scene. */
const isInHelper = (object: Object3D | null): boolean =>
  !!object && (/Helper$|^TransformControls/.test(object.type) || isInHelper(object.parent));

/** Sprites and wide lines are left out, since three needs its camera to hit them. */
const isSurface = (part: Object3D): part is Mesh => 'isMesh' in part && !('isLineSegments2' in part);
const isThin = (part: Object3D): part is Points | Line =>
  ('isPoints' in part || 'isLine' in part) && !isInHelper(part);

function shownParts(objects: Object3D | Object3D[]): Object3D[] {
  const parts: Object3D[] = [];
  for (const root of [objects].flat()) if (isShown(root)) root.traverseVisible((part) => parts.push(part));
  return parts;
}

const raycasterOf = ({ origin, direction }: Ray, reach = Infinity) =>
  new Raycaster(new Vector3(...origin), new Vector3(...direction), 0, reach);

/** Whether an object still has its class's own `raycast`. One that a program has set, as to switch it off, is respected. */
const mayUseTree = (part: Object3D) =>
  !Object.hasOwn(part, 'raycast') && !('isSkinnedMesh' in part || 'isBatchedMesh' in part);

/** The hits on one object, in no order. They come from its tree if it has one. */
function hitsOn(part: Mesh | Points | Line, raycaster: Raycaster): Intersection[] {
  const tree = treeOf(part.geometry);
  const hits: Intersection[] = [];
  if (!part.layers.test(raycaster.layers)) return hits;
  if (!tree?.raycastObject3D || !mayUseTree(part)) part.raycast(raycaster, hits);
  else if ('isInstancedMesh' in part) return hitsOnInstances(part as InstancedMesh, raycaster);
  else tree.raycastObject3D(part, raycaster, hits);
  return hits;
}

function hitsOnInstances(instances: InstancedMesh, raycaster: Raycaster): Intersection[] {
  const one = new Mesh(instances.geometry, instances.material);
  return Array.from({ length: instances.count }).flatMap((_, instanceId) => {
    instances.getMatrixAt(instanceId, one.matrixWorld);
    one.matrixWorld.premultiply(instances.matrixWorld);
    return hitsOn(one, raycaster).map((hit) => ({ ...hit, object: instances, instanceId }));
  });
}

const nearer = (a: Intersection | undefined, b: Intersection) => (a && a.distance <= b.distance ? a : b);

function firstSurface(parts: Object3D[], ray: Ray, reach?: number): Intersection | undefined {
  // This makes a tree stop at the nearest.
  const raycaster = Object.assign(raycasterOf(ray, reach), { firstHitOnly: true });
  return parts
    .filter(isSurface)
    .flatMap((mesh) => hitsOn(mesh, raycaster))
    .reduce(nearer, undefined);
}

/** How far from the ray a point or a line may be, at a distance along it. */
function toleranceAt(ray: Ray, distance: number): number {
  const camera = viewers.get(ray);
  const height = camera?.viewport[1] ?? 0;
  return camera && height > 1 ? (PIXELS * viewHeight(camera, distance)) / height : RADIANS * distance;
}

function hitsOnThin(part: Points | Line, ray: Ray, reach = Infinity): Intersection[] {
  const raycaster = raycasterOf(ray, reach);
  const { geometry, matrixWorld, scale } = part;
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const bounds = geometry.boundingSphere?.clone().applyMatrix4(matrixWorld);
  if (!bounds) return [];
  // three has one threshold for all distances, and allows for an object's own scale but not its parent's.
  const farthest = Math.min(bounds.center.distanceTo(raycaster.ray.origin) + bounds.radius, reach);
  const parentScale = matrixWorld.getMaxScaleOnAxis() / Math.max(...scale.toArray().map(Math.abs));
  const threshold = toleranceAt(ray, farthest) / Math.min(parentScale, 1);
  Object.assign(raycaster.params, { Points: { threshold }, Line: { threshold } });
  const vertex = new Vector3();
  return hitsOn(part, raycaster).filter(({ point, index = 0, distance }) => {
    // For a point, three reports the nearest place on the ray.
    if ('isPoints' in part)
      vertex.fromBufferAttribute(geometry.attributes.position, index).applyMatrix4(matrixWorld);
    else vertex.copy(point);
    return raycaster.ray.distanceToPoint(vertex) <= toleranceAt(ray, distance);
  });
}

/**
 * Makes the ray cast for the `pick` option, so that the camera orbits and zooms about what is under the
 * cursor. It hits the visible objects and their descendants: meshes, instanced meshes, and points and lines
 * within 5 pixels of the cursor. It uses a geometry's `boundsTree` from three-mesh-bvh if there is one.
 *
 * @example
 * ```ts
 * controls.pick = createPick(scene);
 * ```
 */
export const createPick =
  (objects: Object3D | Object3D[]): Picker =>
  (ray) => {
    const parts = shownParts(objects);
    const surface = firstSurface(parts, ray);
    return parts
      .filter(isThin)
      .flatMap((part) => hitsOnThin(part, ray, surface?.distance))
      .reduce(nearer, surface)?.distance;
  };

/**
 * Makes the ray cast for `collisions`. It hits the visible meshes among the objects and their descendants. As
 * in rendering, a face counts only from its material's `side`.
 *
 * @example
 * ```ts
 * controls.addFeature(collisions({ cast: createCast(scene) }));
 * ```
 */
export const createCast =
  (objects: Object3D | Object3D[]): Cast =>
  (ray, reach) => {
    const hit = firstSurface(shownParts(objects), ray, reach);
    if (!hit?.face) return undefined;
    const { object, instanceId, distance, face } = hit;
    const placement = new Matrix4();
    if (instanceId !== undefined && 'getMatrixAt' in object)
      Object(object).getMatrixAt(instanceId, placement);
    const turn = new Matrix3().getNormalMatrix(placement.premultiply(object.matrixWorld));
    return { distance, normal: face.normal.clone().applyNormalMatrix(turn) };
  };
