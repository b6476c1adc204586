import type { Vec2, Vec3Like } from '../math/types.js';
import type { Convention } from './convention.js';
import type { Lens } from './lens-types.js';
import type { Movement } from './state.js';

export interface CameraOptions {
  /** The coordinate system. Default `conventions.openGL`. */
  convention?: Convention;
  /** The projection. Default `perspective()`. */
  lens?: Lens;
  /** Width and height in CSS pixels. Default `[1, 1]`. */
  viewport?: Vec2 | readonly number[];
  /** Where the eye is. Default the origin. */
  position?: Vec3Like;
  /** The point to look at. Default one unit ahead, level and at yaw 0. */
  target?: Vec3Like;
  /** Which direction is up in the world. Default the convention's up. */
  worldUp?: Vec3Like;
  /** What `walk`, `yaw` and the like do. Default `'aircraft'`. */
  movement?: Movement;
}

export const CAMERA_OPTIONS = ['convention', 'lens', 'viewport', 'position', 'target', 'worldUp', 'movement'];
