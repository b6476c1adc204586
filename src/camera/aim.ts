// Orientation against the ground: look-at, and yaw, pitch and roll.

import { copy, quaternionFromMatrix3, subtract, type Vector, vector } from '../math/arithmetic.js';
import { HUGE, TINY } from '../math/checks.js';
import { type Frame, flatten, frame, fromFrame, PARALLEL, thirdAxis, toFrame } from '../math/frame.js';
import { deriveAxes } from './pose.js';
import type { CameraState } from './state.js';

/**
 * Euler angles in radians, applied in the order yaw, pitch, roll. Positive yaw turns right, positive pitch
 * looks up, and positive roll lowers the right side.
 */
export interface Angles {
  yaw: number;
  pitch: number;
  roll: number;
}

const aimed = frame();
const gaze = vector();
const local = vector();
const levelRight = vector();
const rotation = new Float64Array(9);

/** The right that the camera would have without roll. At a pole, the one that it has. */
function levelRightOf(out: Vector, state: CameraState): void {
  // Near a pole the gaze gives a noisy answer, which a level camera has no need of.
  toFrame(out, state, state.level.up);
  const isLevel = Math.abs(out[0]) < 1e-14 && out[1] > 0;
  if (isLevel || !thirdAxis(out, state.spaces.handedness, state.level.up, state.forward))
    copy(out, state.right);
  flatten(out, out, state.level.up);
}

/** The directions in which a land camera strafes, flies and walks. */
export function landAxes(out: Frame, state: CameraState): Frame {
  copy(out.up, state.level.up);
  levelRightOf(levelRight, state);
  thirdAxis(out.forward, state.spaces.handedness, levelRight, out.up);
  if (!flatten(out.right, state.right, out.up)) copy(out.right, levelRight);
  return out;
}

/** Turns the camera so that its axes are those given. */
export function setAxes(state: CameraState, axes: Frame): void {
  const { node } = state.spaces;
  for (let column = 0; column < 3; column++) {
    local[0] = node.right[column];
    local[1] = node.up[column];
    local[2] = node.forward[column];
    fromFrame(local, axes, local);
    for (let row = 0; row < 3; row++) rotation[3 * column + row] = local[row];
  }
  quaternionFromMatrix3(state.orientation, rotation);
  deriveAxes(state);
}

/** Gazes along a unit direction. Where `up` is no help the world's is used, and then the present heading. */
export function aimAlong(state: CameraState, direction: Vector, up: Vector): void {
  const { right, forward } = aimed;
  const { handedness } = state.spaces;
  copy(forward, direction);
  if (!thirdAxis(right, handedness, up, forward) && !thirdAxis(right, handedness, state.level.up, forward)) {
    levelRightOf(right, state);
  }
  flatten(right, right, forward);
  thirdAxis(aimed.up, handedness, forward, right);
  setAxes(state, aimed);
}

/** Turns to a point and makes it the target. A point at the eye changes nothing. */
export function aimToward(state: CameraState, target: Vector, up: Vector): void {
  subtract(gaze, target, state.position);
  const distance = Math.sqrt(gaze[0] * gaze[0] + gaze[1] * gaze[1] + gaze[2] * gaze[2]);
  if (distance < TINY) return;
  for (let i = 0; i < 3; i++) gaze[i] /= distance;
  aimAlong(state, gaze, up);
  state.distance = Math.min(distance, HUGE);
}

/** Writes (yaw, pitch, roll). Adding 0 turns -0 into 0, and with it a half turn of -π into π. */
export function readAngles(out: Vector, state: CameraState): Vector {
  toFrame(gaze, state.level, state.forward);
  const across = Math.sqrt(gaze[0] * gaze[0] + gaze[2] * gaze[2]);
  levelRightOf(levelRight, state);
  toFrame(local, state.level, levelRight);
  out[0] = Math.atan2(-local[2] + 0, local[0]);
  out[1] = Math.atan2(gaze[1] + 0, across);
  toFrame(local, state, levelRight);
  out[2] = across < PARALLEL ? 0 : Math.atan2(local[1] + 0, local[0]);
  return out;
}

/** Whether the camera has gone over a pole, or rolled past its side. On the pole itself it has not. */
export function isUpsideDown(state: CameraState): boolean {
  toFrame(local, state, state.level.up);
  return local[1] < -PARALLEL;
}
