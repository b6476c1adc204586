import type { Camera as BabylonCamera } from '@babylonjs/core/Cameras/camera.js';
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Ray as BabylonRay } from '@babylonjs/core/Culling/ray.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Controls } from '../controls/controls.js';
import type { Cast } from '../controls/features/collisions/probe.js';
import type { ImmediatePicker } from '../controls/picking.js';
import { fail } from '../math/checks.js';
import type { Ray } from '../math/types.js';
import { engineOf } from './babylon-camera.js';
import { type AdapterOptions, controlsFor } from './create-controls.js';

export { boundsOf } from './picking/babylon-bounds.js';
export { createDepthPick } from './picking/babylon-depth.js';
export type { DepthPick } from './picking/depth.js';
export type { AdapterOptions };

/** The others work out their own pose on each frame. */
const SUPPORTED = [
  'TargetCamera',
  'FreeCamera',
  'UniversalCamera',
  'TouchCamera',
  'GamepadCamera',
  'FlyCamera',
];

/**
 * Makes `Controls` for a Babylon.js camera in a left- or right-handed scene, starting from its pose,
 * projection and up. Each `update` writes to the camera. If your program moves the camera itself, the
 * controls carry on from there. Do not call the camera's `attachControl` as well.
 *
 * @throws TypeError for a camera that places itself, such as an `ArcRotateCamera` or one with a
 * `lockedTarget`.
 * @example
 * ```ts
 * const controls = createControls(camera, { element: canvas, target: [0, 0, 0] });
 * animate(controls, () => scene.render());
 * ```
 */
export function createControls(camera: BabylonCamera, options?: AdapterOptions): Controls {
  const kind = camera?.getClassName?.() ?? camera;
  if (!SUPPORTED.includes(kind))
    fail('camera', "Babylon's FreeCamera, UniversalCamera or TargetCamera", kind, TypeError);
  const free = camera as TargetCamera;
  if (free.lockedTarget)
    fail("the camera's lockedTarget", 'null', free.lockedTarget.name ?? 'a point', TypeError);
  return controlsFor(engineOf(free), options);
}

type Predicate = (mesh: AbstractMesh) => boolean;

function firstHit(scene: Scene, { origin, direction }: Ray, reach: number, predicate?: Predicate) {
  const hit = scene.pickWithRay(
    new BabylonRay(new Vector3(...origin), new Vector3(...direction), reach),
    predicate,
  );
  return hit?.hit ? hit : undefined;
}

/**
 * Makes the ray cast for the `pick` option, so that the camera orbits and zooms about what is under the
 * cursor. It uses `scene.pickWithRay`, on the pickable meshes or on those that `predicate` accepts.
 *
 * @example
 * ```ts
 * controls.pick = createPick(scene);
 * ```
 */
export const createPick =
  (scene: Scene, predicate?: Predicate): ImmediatePicker =>
  (ray) =>
    firstHit(scene, ray, Number.MAX_VALUE, predicate)?.distance;

/**
 * Makes the ray cast for `collisions`. It hits the pickable meshes, or those that `predicate` accepts.
 *
 * @example
 * ```ts
 * controls.addFeature(collisions({ cast: createCast(scene, (mesh) => mesh.checkCollisions) }));
 * ```
 */
export const createCast =
  (scene: Scene, predicate?: Predicate): Cast =>
  (ray, reach) => {
    const hit = firstHit(scene, ray, reach, predicate);
    const normal = hit?.getNormal(true, false);
    return hit && normal ? { distance: hit.distance, normal } : undefined;
  };
