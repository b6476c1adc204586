// Orientation against the ground: look-at, and yaw, pitch and roll.

import { copy, cross, quaternionFromMatrix3, subtract, type Vector, vector } from '../math/arithmetic.js';
import { HUGE, TINY } from '../math/checks.js';
import { type Frame, frame, fromFrame, toFrame } from '../math/frame.js';
import { deriveAxes } from './pose.js';
import type { CameraState } from './state.js';

/** Radians, applied in this order. Positive yaw turns right, pitch looks up, and roll lowers the right side. */
export interface Angles {
  yaw: number;
  pitch: number;
  roll: number;
}

/** Radians between two directions below which their cross product is mostly rounding. */
const PARALLEL = 1e-8;

const aimed = frame();
const gaze = vector();
const local = vector();
const levelRight = vector();
const rotation = new Float64Array(9);

/** Normalises in place. False, with `v` left alone, if it is too short to have a direction. */
function makeUnit(v: Vector): boolean {
  const size = Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  if (size < PARALLEL) return false;
  for (let i = 0; i < 3; i++) v[i] /= size;
  return true;
}

/**
 * The next axis in the cycle right, up, forward, from the two before it, in either handedness.
 * False if those are parallel.
 */
function thirdAxis(out: Vector, state: CameraState, first: Vector, second: Vector): boolean {
  if (state.spaces.handedness > 0) cross(out, first, second);
  else cross(out, second, first);
  return makeUnit(out);
}

/** Lays a unit vector on the plane across `up`. False if it stands along `up`. */
export function flatten(out: Vector, v: Vector, up: Vector): boolean {
  const height = v[0] * up[0] + v[1] * up[1] + v[2] * up[2];
  for (let i = 0; i < 3; i++) out[i] = v[i] - up[i] * height;
  return makeUnit(out);
}

/** The right that the camera would have without roll. At a pole, the one that it has. */
function levelRightOf(out: Vector, state: CameraState): void {
  // Near a pole the gaze gives a noisy answer, which a level camera has no need of.
  toFrame(out, state, state.ground.up);
  const isLevel = Math.abs(out[0]) < 1e-14 && out[1] > 0;
  if (isLevel || !thirdAxis(out, state, state.ground.up, state.forward)) copy(out, state.right);
  flatten(out, out, state.ground.up);
}

/** The directions in which a land camera strafes, flies and walks. */
export function landAxes(out: Frame, state: CameraState): Frame {
  copy(out.up, state.ground.up);
  levelRightOf(levelRight, state);
  thirdAxis(out.forward, state, levelRight, out.up);
  if (!flatten(out.right, state.right, out.up)) copy(out.right, levelRight);
  return out;
}

/** Redefines level and yaw 0 for a unit `up`. The camera does not move. */
export function setGround(state: CameraState, up: Vector): void {
  const { ground, spaces } = state;
  copy(ground.up, up);
  if (!thirdAxis(ground.right, state, up, spaces.world.forward)) copy(ground.right, spaces.world.right);
  flatten(ground.right, ground.right, up);
  thirdAxis(ground.forward, state, ground.right, up);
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
  copy(forward, direction);
  if (!thirdAxis(right, state, up, forward) && !thirdAxis(right, state, state.ground.up, forward)) {
    levelRightOf(right, state);
  }
  flatten(right, right, forward);
  thirdAxis(aimed.up, state, forward, right);
  setAxes(state, aimed);
}

/** Turns to a point and makes it the target. A point at the eye changes nothing. */
export function aimAt(state: CameraState, target: Vector, up: Vector): void {
  subtract(gaze, target, state.position);
  const distance = Math.sqrt(gaze[0] * gaze[0] + gaze[1] * gaze[1] + gaze[2] * gaze[2]);
  if (distance < TINY) return;
  for (let i = 0; i < 3; i++) gaze[i] /= distance;
  aimAlong(state, gaze, up);
  state.distance = Math.min(distance, HUGE);
}

/** Writes (yaw, pitch, roll). Adding 0 turns -0 into 0, and with it a half turn of -π into π. */
export function readAngles(out: Vector, state: CameraState): Vector {
  toFrame(gaze, state.ground, state.forward);
  const across = Math.sqrt(gaze[0] * gaze[0] + gaze[2] * gaze[2]);
  levelRightOf(levelRight, state);
  toFrame(local, state.ground, levelRight);
  out[0] = Math.atan2(-local[2] + 0, local[0]);
  out[1] = Math.atan2(gaze[1] + 0, across);
  toFrame(local, state, levelRight);
  out[2] = across < PARALLEL ? 0 : Math.atan2(local[1] + 0, local[0]);
  return out;
}

/** Whether the camera has gone over a pole, or rolled past its side. On the pole itself it has not. */
export function isUpsideDown(state: CameraState): boolean {
  toFrame(local, state, state.ground.up);
  return local[1] < -PARALLEL;
}
