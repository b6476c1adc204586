import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { clamp } from '../../math/arithmetic.js';
import { NO_ROTATION, rotated } from '../../math/rotations.js';
import { dot, minus, plus, times } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { viewHeight, viewWidth } from '../../queries/measures.js';
import { checkFractions } from './composition.js';

export const checkDeadZone = (deadZone: Vec2 | readonly number[]): Vec2 =>
  checkFractions('deadZone', deadZone, ['width', 'height']);

/**
 * Moves the centre of a dead zone, at the depth of the camera's target, as little as keeps a point inside.
 * The zone is as deep as its larger side, or a subject could run off along the gaze.
 *
 * @param bank A rotation that the camera is shown with.
 */
export function dragZone(
  center: Vec3,
  point: Vec3,
  camera: ReadonlyCamera,
  [width, height]: Vec2,
  bank = NO_ROTATION,
): Vec3 {
  if (!width && !height) return point;
  const { distance } = camera;
  const [right, up, forward] = [camera.right, camera.up, camera.forward].map((axis) => rotated(axis, bank));
  const offset = minus(point, center);
  const halvesAt = (depth: number) => [
    (width * viewWidth(camera, depth)) / 2,
    (height * viewHeight(camera, depth)) / 2,
  ];
  const halfDepth = Math.min(Math.max(...halvesAt(distance)), distance / 2);
  const halves = [...halvesAt(distance + clamp(dot(offset, forward), -halfDepth, halfDepth)), halfDepth];
  return [right, up, forward].reduce((moved, axis, i) => {
    const reach = dot(offset, axis);
    return plus(moved, times(axis, reach - clamp(reach, -halves[i], halves[i])));
  }, center);
}
