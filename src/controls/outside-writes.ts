import { deriveAxes } from '../camera/pose.js';
import type { CameraState } from '../camera/state.js';
import { copy, copyQuaternion, equal, equalQuaternions, type Vector } from '../math/arithmetic.js';
import { NOISE } from './goal.js';
import { LENS, ORIENTATION, POSITION } from './pending.js';

/**
 * Takes over what the program has written to the camera since the controls last did.
 *
 * @param shown What the controls last wrote. It is brought up to date, as is `worldUp`.
 * @param current The pose before collisions and shake. Parts that were not written stay as they are.
 * @returns The parts that were written. A resize, or new clip planes, are none.
 */
export function adoptWrites(
  camera: CameraState,
  shown: CameraState,
  current: CameraState,
  worldUp: Vector,
): number {
  let parts = 0;
  if (!equal(camera.position, shown.position) || camera.distance !== shown.distance) parts |= POSITION;
  if (!equalQuaternions(camera.orientation, shown.orientation) || !equal(camera.ground.up, worldUp)) {
    parts |= ORIENTATION;
    copyQuaternion(current.orientation, camera.orientation);
    deriveAxes(current);
    copy(worldUp, camera.ground.up);
  }
  if (parts) {
    copy(current.position, camera.position);
    current.distance = camera.distance;
  }
  if (camera.optics !== shown.optics) {
    current.setLens(camera.lens === shown.lens ? current.lens : camera.lens);
    shown.setLens(shown.lens);
    const [now, before] = [camera.optics, shown.optics];
    const isSame = (key: 'a' | 'centerX' | 'centerY' | 'halfHeight') =>
      Math.abs(now[key] - before[key]) <= NOISE * now.halfHeight;
    if (!(['a', 'centerX', 'centerY', 'halfHeight'] as const).every(isSame)) parts |= LENS;
  }
  shown.copyView(camera);
  return parts;
}
