// A view as numbers that can be blended. The same blend of two level views is level, circles their
// pivot, and zooms at an even pace.
import { readAngles } from '../camera/aim.js';
import { setAngles } from '../camera/moves.js';
import { spreadAt } from '../camera/optics.js';
import type { CameraState } from '../camera/state.js';
import { clamp, scaleAndAdd, vector, wrapAngle } from '../math/arithmetic.js';
import { HUGE, TINY } from '../math/checks.js';
import { fromFrame, toFrame } from '../math/frame.js';

export type Shot = Float64Array;

/** The pivot, along the ground's right, forward and up. */
const [EAST, NORTH] = [0, 1];
export const HEIGHT = 2;
/** Roll follows them. */
export const [YAW, PITCH] = [3, 4];
/** Logarithms of the distance, and of the half height that is seen there. */
export const [LOG_DISTANCE, LOG_SIZE] = [6, 7];
/** The window's centre in half heights, and the logarithm of its aspect. */
export const [CENTER_X, CENTER_Y, LOG_ASPECT] = [8, 9, 10];
/** How much of the size at the target is due to its depth: 1 in perspective, 0 in an orthographic view. */
export const PERSPECTIVE = 11;
export const SHOT_LENGTH = 12;

/** The point that goes straight while the camera turns about it. */
export type ShotPivot = 'eye' | 'target';

const point = vector();
const angles = vector();

/** Of the many angles that give one orientation, takes those nearest to `near`'s. */
export function unwind(shot: Shot, near: Shot): void {
  const [yaw, pitch, roll] = shot.subarray(YAW);
  const [direct, overThePole] = [
    [yaw, pitch, roll],
    [yaw + Math.PI, Math.PI - pitch, roll + Math.PI],
  ].map((candidate) => candidate.map((angle, i) => wrapAngle(angle - near[YAW + i])));
  const cost = (turns: number[]) => turns.reduce((sum, turn) => sum + Math.abs(turn), 0);
  const turns = cost(overThePole) < cost(direct) - 1e-6 ? overThePole : direct;
  for (let i = 0; i < 3; i++) shot[YAW + i] = near[YAW + i] + turns[i];
}

export function shotOf(state: CameraState, pivot: ShotPivot): Shot {
  const { optics, distance } = state;
  const { centerX, centerY, halfWidth, halfHeight } = optics;
  const spread = spreadAt(optics, distance);
  scaleAndAdd(point, state.position, state.forward, pivot === 'eye' ? 0 : distance);
  toFrame(point, state.ground, point);
  // biome-ignore format: in the groups above
  return Float64Array.of(
    point[0], point[2], point[1],
    ...readAngles(angles, state),
    Math.log(distance), Math.log(halfHeight * spread),
    centerX / halfHeight, centerY / halfHeight, Math.log(halfWidth / halfHeight),
    (optics.b * distance) / spread,
  );
}

/** Gives a state the shot's position, orientation and distance. */
export function poseAs(state: CameraState, shot: Shot, pivot: ShotPivot): void {
  setAngles(state, shot.subarray(YAW));
  state.distance = clamp(Math.exp(shot[LOG_DISTANCE]), TINY, HUGE);
  point.set([shot[EAST], shot[HEIGHT], shot[NORTH]]);
  fromFrame(state.position, state.ground, point);
  scaleAndAdd(state.position, state.position, state.forward, pivot === 'eye' ? 0 : -state.distance);
}

/** How far the pivot moves between two shots, in world units. */
export const travelBetween = (a: Shot, b: Shot): number =>
  Math.hypot(...[EAST, NORTH, HEIGHT].map((i) => b[i] - a[i]));

/** How much else changes: radians, and logarithms of size, count alike. */
export const turnBetween = (a: Shot, b: Shot): number =>
  Math.hypot(...b.map((value, i) => value - a[i]).subarray(YAW));
