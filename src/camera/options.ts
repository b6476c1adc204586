import type { Vec2, Vec3Like } from '../math/types.js';
import type { Convention } from './convention.js';
import type { Lens } from './lens-types.js';
import type { Movement } from './state.js';

export interface CameraOptions {
  /** Default `conventions.openGL`. */
  convention?: Convention;
  /** Default `perspective()`. */
  lens?: Lens;
  /** Width and height in CSS pixels. Default `[1, 1]`. */
  viewport?: Vec2 | readonly number[];
  /** Default the origin. */
  position?: Vec3Like;
  /** Default one unit ahead, level and at yaw 0. */
  target?: Vec3Like;
  /** Default the convention's up. */
  worldUp?: Vec3Like;
  /** Default `'aircraft'`. */
  movement?: Movement;
}

export const CAMERA_OPTIONS = ['convention', 'lens', 'viewport', 'position', 'target', 'worldUp', 'movement'];
