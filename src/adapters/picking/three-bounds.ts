import { Box3, type InstancedMesh, type Mesh, type Object3D } from 'three';
import { isPlacedByShader } from './three-hits.js';
import { leavesMark, materialsOf, visitParts } from './three-parts.js';

/** Instances and bones move what is drawn, so an object that has them works out a box of its own. */
function ownBoxOf(part: Object3D): Box3 | null {
  const source = 'computeBoundingBox' in part ? (part as InstancedMesh) : (part as Mesh).geometry;
  if (source === part || !source.boundingBox) source.computeBoundingBox();
  return source.boundingBox;
}

/**
 * The world box of what is drawn of an object and its descendants, with instances and skinning, and without
 * hidden parts, helpers and gizmos. If nothing is drawn, the box is empty.
 *
 * @example
 * ```ts
 * await moveTo(controls, viewToFit(controls.camera, boundsOf(scene)));
 * ```
 */
export function boundsOf(object: Object3D): Box3 {
  const bounds = new Box3();
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  visitParts(object, undefined, (part) => {
    const hasPlace = !isPlacedByShader(part) || 'isSprite' in part || 'isLineSegments2' in part;
    const box = hasPlace && materialsOf(part).some(leavesMark) && ownBoxOf(part);
    if (box) bounds.union(box.clone().applyMatrix4(part.matrixWorld));
  });
  return bounds;
}
