import type { Camera as ThreeCamera } from 'three';
import type { Controls } from '../controls/controls.js';
import { type AdapterOptions, EngineControls } from './engine-controls.js';
import { engineOf } from './three-camera.js';

export { createCast, createPick } from './three-casts.js';
export type { AdapterOptions };

/**
 * Controls for a three.js camera. They start from its pose, lens and `up`; `update` writes to it, and
 * notices when the program has.
 *
 * @throws TypeError unless it is a `PerspectiveCamera` or an `OrthographicCamera`.
 */
export function createControls(camera: ThreeCamera, options?: AdapterOptions): Controls {
  return new EngineControls(engineOf(camera), options);
}
