import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';

export const isDrawn = (mesh: AbstractMesh): boolean =>
  mesh.isEnabled() && mesh.isVisible && mesh.visibility > 0;

/**
 * The world box of what is drawn of a scene, or of a node and its descendants, with instances and skinning,
 * and without hidden meshes or a skybox. If nothing is drawn, the box is empty.
 *
 * @example
 * ```ts
 * await moveTo(controls, viewToFit(controls.camera, boundsOf(scene)));
 * ```
 */
export function boundsOf(object: Scene | Node): { min: Vector3; max: Vector3 } {
  const [min, max] = [Infinity, -Infinity].map((end) => new Vector3(end, end, end));
  const nodes = 'meshes' in object ? object.meshes : [object, ...object.getChildMeshes()];
  for (const mesh of nodes as AbstractMesh[]) {
    if (!mesh.getTotalVertices?.() || !isDrawn(mesh) || mesh.infiniteDistance) continue;
    if (mesh.hasThinInstances) (mesh as Mesh).thinInstanceRefreshBoundingInfo();
    else if (mesh.skeleton || mesh.morphTargetManager) {
      mesh.skeleton?.prepare(true);
      mesh.refreshBoundingInfo(true, true);
    }
    mesh.computeWorldMatrix(true);
    const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
    min.minimizeInPlace(minimumWorld);
    max.maximizeInPlace(maximumWorld);
  }
  return { min, max };
}
