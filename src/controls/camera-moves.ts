import type { Camera } from '../camera/camera.js';
import type { ShotPivot } from '../camera/ground.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { after, rotated } from '../math/rotations.js';
import { minus, plus } from '../math/tuples.js';
import type { Quat, Vec3 } from '../math/types.js';

/** Rotates a camera about a world point. */
export function rotateAbout(camera: Camera, pivot: Vec3, rotation: Quat): void {
  const arm = rotated(minus(camera.position, pivot), rotation);
  camera.setPose(plus(pivot, arm), after(rotation, camera.orientation));
}

export const pointOf = (camera: ReadonlyCamera, pivot: ShotPivot): Vec3 =>
  pivot === 'eye' ? camera.position : camera.target;
