import { spreadAt } from '../camera/optics.js';
import { type ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';

/** How many world units the viewport's height covers at a depth. */
export function viewHeight(camera: ReadonlyCamera, depth: number): number {
  const { optics } = stateOf(camera);
  return 2 * optics.halfHeight * spreadAt(optics, depth);
}

/** The view's size at the eye over its size at the target: 0 in perspective, 1 for a parallel lens. */
export const parallelShare = (camera: ReadonlyCamera): number =>
  viewHeight(camera, 0) / viewHeight(camera, camera.distance);

/** How long the ray to the viewport's farthest corner is, for each unit of depth, in perspective. */
export function longestRay(camera: ReadonlyCamera): number {
  const { centerX, centerY, halfWidth, halfHeight } = stateOf(camera).optics;
  return Math.sqrt(1 + (Math.abs(centerX) + halfWidth) ** 2 + (Math.abs(centerY) + halfHeight) ** 2);
}

/** How wide the view is at a depth, in world units. */
export function viewWidth(camera: ReadonlyCamera, depth: number): number {
  const { optics } = stateOf(camera);
  return 2 * optics.halfWidth * spreadAt(optics, depth);
}
