// Which objects of a three.js scene count, and which of their points are drawn.
import type { Material, Mesh, Object3D, Plane, Vector3 } from 'three';

export interface SceneOptions {
  /** Your `WebGLRenderer` or `WebGPURenderer`. It adds its own clipping planes, and leaves out those that it ignores. */
  renderer?: object;
  /** Return false to leave out an object and its descendants. */
  filter?: (object: Object3D) => boolean;
}

/** A material or a `ClippingGroup`. */
interface Clipper {
  readonly clippingPlanes?: readonly Plane[] | null;
  readonly clipIntersection?: boolean;
}

export const materialsOf = (object: Object3D): Material[] => [(object as Mesh).material ?? []].flat();

/** The handles of drei's `PivotControls` have no mark but their settings. A decal has the same offset, but takes fog and is no ball. */
function isPivotHandle({ material, geometry }: Mesh): boolean {
  const { polygonOffsetFactor, fog } = Object(material);
  return polygonOffsetFactor === -10 && (fog === false || geometry.type === 'SphereGeometry');
}

/** A grid, axes or a gizmo is no part of the scene. */
export const isGizmo = (object: Object3D): boolean =>
  /Helper$|^TransformControls/.test(object.type) ||
  'isTransformControlsRoot' in object ||
  'isTransformControls' in object ||
  isPivotHandle(object as Mesh);

const isInScene = (object: Object3D | null): boolean =>
  !object || (object.visible && !isGizmo(object) && isInScene(object.parent));

/**
 * Visits the visible objects and their descendants, but no gizmos.
 *
 * @param visit Returns false to skip an object's descendants.
 */
export function visitParts(
  objects: Object3D | Object3D[],
  filter: SceneOptions['filter'],
  visit: (part: Object3D) => unknown,
): void {
  function descend(part: Object3D): void {
    if (!part.visible || isGizmo(part) || (filter && !filter(part)) || visit(part) === false) return;
    for (const child of part.children) descend(child);
  }
  for (const root of [objects].flat()) if (isInScene(root.parent)) descend(root);
}

export const leavesMark = ({ visible, colorWrite, transparent, opacity }: Material): boolean =>
  visible && colorWrite && !(transparent && opacity === 0);

function cutsAway({ clippingPlanes, clipIntersection }: Clipper, point: Vector3): boolean {
  const isBehind = (plane: Plane) => plane.distanceToPoint(point) < 0;
  if (!clippingPlanes?.length) return false;
  return clipIntersection ? clippingPlanes.every(isBehind) : clippingPlanes.some(isBehind);
}

/** Whether clipping planes remove a world point of an object. With no renderer, every kind counts. */
export function isClipped(
  point: Vector3,
  object: Object3D,
  material?: Material,
  renderer: object = {},
): boolean {
  if (cutsAway(renderer, point)) return true;
  // WebGL clips by materials, and WebGPU by groups.
  const heedsMaterial = Object(renderer).localClippingEnabled !== false && !('isWebGPURenderer' in renderer);
  if (heedsMaterial && material && Object(material).clipping !== false && cutsAway(material, point))
    return true;
  if ('isWebGLRenderer' in renderer) return false;
  for (let group = object.parent; group; group = group.parent)
    if ('isClippingGroup' in group && Object(group).enabled && cutsAway(group as Clipper, point)) return true;
  return false;
}
