import type { Camera as ThreeCamera } from 'three';
import type { Controls } from '../controls/controls.js';
import { type AdapterOptions, controlsFor } from './create-controls.js';
import { engineOf } from './three-camera.js';

export type { DepthPick } from './picking/depth.js';
export { boundsOf } from './picking/three-bounds.js';
export { createCast, createPick } from './picking/three-casts.js';
export { createDepthPick, type DepthRenderer } from './picking/three-depth.js';
export type { SceneOptions } from './picking/three-parts.js';
export type { AdapterOptions };

/**
 * Makes `Controls` for a three.js camera, starting from its pose, projection and `up`. Each `update` writes
 * to the camera. If your program moves the camera itself, the controls carry on from there.
 *
 * @throws TypeError unless the camera is a `PerspectiveCamera` or an `OrthographicCamera`.
 * @example
 * ```ts
 * const controls = createControls(camera, { element: renderer.domElement, target: [0, 0, 0] });
 * animate(controls, () => renderer.render(scene, camera));
 * ```
 */
export function createControls(camera: ThreeCamera, options?: AdapterOptions): Controls {
  return controlsFor(engineOf(camera), options);
}
