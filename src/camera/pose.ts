// Turning a pose, and its matrix. It reads `CameraState.pose` by index: position at 0, orientation at 3,
// and right, up and forward at 7, 10 and 13.
import {
  multiplyQuaternions,
  quaternion,
  quaternionFromTurn,
  ROUNDING,
  type Vector,
  vector,
} from '../math/arithmetic.js';
import { fromFrame } from '../math/frame.js';
import { minus, times } from '../math/tuples.js';
import type { NumberArray, Quat, Vec3 } from '../math/types.js';
import type { ShotPivot } from './ground.js';
import type { CameraState } from './state.js';

const axis = vector();
const rotation = quaternion();

// A *turn* is a rotation vector: an axis times an angle. A turn about up goes right in either handedness,
// so in eye space a small one is (-pitch, yaw, -roll). These two change the orientation alone; follow
// them with `deriveAxes` or `swingAbout`.

export function turnInWorld({ orientation, spaces }: CameraState, turn: Vector): void {
  quaternionFromTurn(rotation, turn, spaces.handedness);
  multiplyQuaternions(orientation, rotation, orientation);
}

export function turnInEyeSpace({ orientation, spaces }: CameraState, turn: Vector): void {
  fromFrame(axis, spaces.node, turn);
  quaternionFromTurn(rotation, axis, spaces.handedness);
  multiplyQuaternions(orientation, orientation, rotation);
}

/** Brings the axes up to date with the orientation, and undoes the drift of its length. */
export function deriveAxes({ pose, spaces }: CameraState): void {
  const x = pose[3];
  const y = pose[4];
  const z = pose[5];
  const w = pose[6];
  const squared = x * x + y * y + z * z + w * w;
  if (Math.abs(squared - 1) > ROUNDING) for (let i = 3; i < 7; i++) pose[i] /= Math.sqrt(squared);
  // Each column of the rotation matrix is one of the three axes, or its opposite.
  const two = 2 / squared;
  const { slotX, slotY, slotZ, signX, signY, signZ } = spaces.columns;
  pose[slotX] = signX * (1 - two * (y * y + z * z));
  pose[slotX + 1] = signX * two * (x * y + w * z);
  pose[slotX + 2] = signX * two * (x * z - w * y);
  pose[slotY] = signY * two * (x * y - w * z);
  pose[slotY + 1] = signY * (1 - two * (x * x + z * z));
  pose[slotY + 2] = signY * two * (y * z + w * x);
  pose[slotZ] = signZ * two * (x * z + w * y);
  pose[slotZ + 1] = signZ * two * (y * z - w * x);
  pose[slotZ + 2] = signZ * (1 - two * (x * x + y * y));
}

/** Completes a turn: updates the axes, and moves the eye so that the end of an eye-space arm stays where it was. */
export function swingAbout(state: CameraState, arm: Vector): void {
  const { pose } = state;
  const r = arm[0];
  const u = arm[1];
  const f = arm[2];
  const x = pose[7] * r + pose[10] * u + pose[13] * f;
  const y = pose[8] * r + pose[11] * u + pose[14] * f;
  const z = pose[9] * r + pose[12] * u + pose[15] * f;
  deriveAxes(state);
  pose[0] += x - (pose[7] * r + pose[10] * u + pose[13] * f);
  pose[1] += y - (pose[8] * r + pose[11] * u + pose[14] * f);
  pose[2] += z - (pose[9] * r + pose[12] * u + pose[15] * f);
}

/** The view-projection matrix for an eye at the given place, skipping the zeros of the projection. Adding 0 turns -0 into 0. */
export function writeViewProjection<T extends NumberArray>(out: T, state: CameraState, eye: Vector): T {
  const { pose, eyeToClip: clip } = state;
  const x = eye[0];
  const y = eye[1];
  const z = eye[2];
  const fx = pose[13];
  const fy = pose[14];
  const fz = pose[15];
  for (let row = 0; row < 2; row++) {
    const scale = clip[5 * row];
    const skew = clip[8 + row];
    const a = scale * pose[7 + 3 * row] + skew * fx;
    const b = scale * pose[8 + 3 * row] + skew * fy;
    const c = scale * pose[9 + 3 * row] + skew * fz;
    const toDepth = clip[10 + row];
    out[row] = a + 0;
    out[4 + row] = b + 0;
    out[8 + row] = c + 0;
    out[12 + row] = clip[12 + row] - (a * x + b * y + c * z) + 0;
    out[2 + row] = toDepth * fx + 0;
    out[6 + row] = toDepth * fy + 0;
    out[10 + row] = toDepth * fz + 0;
    out[14 + row] = clip[14 + row] - toDepth * (fx * x + fy * y + fz * z) + 0;
  }
  return out;
}

/** Gives a state an orientation, with its eye or its target at a point. */
export function placeAt(state: CameraState, pivot: ShotPivot, point: Vec3, orientation: Quat): void {
  state.orientation.set(orientation);
  deriveAxes(state);
  state.position.set(minus(point, times(state.forward, pivot === 'eye' ? 0 : state.distance)));
}
