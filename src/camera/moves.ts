// The moves, on a bare state. An `arm` is the eye-space point that keeps its pixel.
import { add, scale, set, type Vector, vector } from '../math/arithmetic.js';
import { HUGE, TINY } from '../math/checks.js';
import { type Frame, frame, fromFrame, toFrame } from '../math/frame.js';
import { isUpsideDown, landAxes, setAxes } from './aim.js';
import { limitWidening, spreadAt, widenLens } from './optics.js';
import { deriveAxes, swingAbout, turnInEyeSpace, turnInWorld } from './pose.js';
import type { CameraState } from './state.js';

/** The arm of a turn on the spot. */
export const EYE = vector();

const land = frame();
const turn = vector();
const before = vector();
const after = vector();

/** Moves by (right, up, forward) in a frame. */
export function moveAlong(state: CameraState, axes: Frame, steps: Vector): void {
  fromFrame(after, axes, steps);
  add(state.position, state.position, after);
  state.stayWithin(HUGE);
}

/** Strafes, flies and walks as the state's `movement` means them. */
export function travel(state: CameraState, steps: Vector): void {
  if (state.movement === 'land') {
    fromFrame(after, landAxes(land, state), steps);
    state.ground.move(state, after);
    state.stayWithin(HUGE);
  } else moveAlong(state, state, steps);
}

/** Turns by (yaw, pitch, roll): yaw about `up`, which is the camera's or the world's, and the others about its own axes. */
export function steer(state: CameraState, angles: Vector, up: Vector, arm: Vector): void {
  if (angles[0] !== 0) {
    scale(turn, up, angles[0]);
    turnInWorld(state, turn);
  }
  if (angles[1] !== 0) {
    set(turn, -angles[1], 0, 0);
    turnInEyeSpace(state, turn);
  }
  if (angles[2] !== 0) {
    set(turn, 0, 0, -angles[2]);
    turnInEyeSpace(state, turn);
  }
  if (arm === EYE) deriveAxes(state);
  else swingWithinBounds(state, arm);
}

/** Completes a turn about an arm that may be long enough to carry the eye past what a camera can hold. */
export function swingWithinBounds(state: CameraState, arm: Vector): void {
  swingAbout(state, arm);
  state.stayWithin(HUGE);
}

/** Cuts the pitch in (yaw, pitch, roll) short where the gaze would pass its highest or lowest. */
export function stopAtPole(state: CameraState, angles: Vector): void {
  const side = isUpsideDown(state) ? -1 : 1;
  toFrame(turn, state, state.level.up);
  const pitch = side * Math.atan2(turn[2], side * turn[1]);
  const lowest = Math.min(-Math.PI / 2 - pitch, 0);
  const highest = Math.max(Math.PI / 2 - pitch, 0);
  angles[1] = Math.min(Math.max(angles[1], lowest), highest);
}

/** Sets (yaw, pitch, roll). */
export function setAngles(state: CameraState, angles: Vector): void {
  // On a globe it depends on the gaze, so it is taken before that changes.
  const { level } = state;
  setAxes(state, level);
  steer(state, angles, level.up, EYE);
}

/**
 * Multiplies the distance to the target by `factors[0]` and the height seen there by `factors[1]`.
 * Dolly, zoom and dolly zoom are all this; the lens makes up any difference between the two.
 * Factors are cut back, in place, to what the state can hold. The arm is scaled in place.
 */
export function rescale(state: CameraState, factors: Vector, arm: Vector): void {
  const { optics, distance } = state;
  const { a, b } = optics;
  const closer = Math.min(Math.max(factors[0], TINY / distance), HUGE / distance);
  const wanted = factors[1] / (a ? (a + b * distance * closer) / (a + b * distance) : factors[0]);
  if (wanted !== 1) {
    const widening = limitWidening(optics, wanted);
    state.setLens(widenLens(state.lens, widening));
    factors[1] *= widening / wanted;
  }
  if (!a && closer !== factors[0]) factors[1] *= closer / factors[0];
  factors[0] = closer;
  state.distance = Math.min(Math.max(distance * factors[0], TINY), HUGE);
  for (let i = 0; i < 3; i++) {
    const scaled = arm[i] * factors[i === 2 ? 0 : 1];
    before[i] = arm[i] - scaled;
    arm[i] = scaled;
  }
  moveAlong(state, state, before);
}

/** Turns (dx, dy, depth) into the eye's step that shifts the scene at that depth by so many pixels. */
export function panSteps(state: CameraState, pixels: Vector): void {
  const { optics, size } = state;
  const span = 2 * spreadAt(optics, pixels[2]);
  pixels[0] *= (-span * optics.halfWidth) / size[0];
  pixels[1] *= (span * optics.halfHeight) / size[1];
  pixels[2] = 0;
}
