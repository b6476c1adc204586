// A view as numbers that can be blended. The same blend of two level views is level, circles their
// pivot, and zooms at an even pace. Views on a globe are first laid out on one flat map.
import { readAngles } from '../camera/aim.js';
import type { GroundMap, ShotPivot } from '../camera/ground.js';
import { setAngles } from '../camera/moves.js';
import { spreadAt } from '../camera/optics.js';
import type { CameraState } from '../camera/state.js';
import { clamp, vector, wrapAngle } from '../math/arithmetic.js';
import { HUGE, TINY } from '../math/checks.js';
import { fromFrame, toFrame } from '../math/frame.js';
import { minus, times } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';

export type ViewNumbers = Float64Array;

/** The pivot's place on the ground's map. */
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
export const NUMBER_COUNT = 12;

export type { ShotPivot };

const point = vector();
const angles = vector();

/** Of the many angles that give one orientation, takes those nearest to `near`'s. */
export function unwind(view: ViewNumbers, near: ViewNumbers, mayCrossPole = true): void {
  const [yaw, pitch, roll] = view.subarray(YAW);
  const [direct, overThePole] = [
    [yaw, pitch, roll],
    [yaw + Math.PI, Math.PI - pitch, roll + Math.PI],
  ].map((candidate) => candidate.map((angle, i) => wrapAngle(angle - near[YAW + i])));
  const cost = (turns: number[]) => turns.reduce((sum, turn) => sum + Math.abs(turn), 0);
  const turns = mayCrossPole && cost(overThePole) < cost(direct) - 1e-6 ? overThePole : direct;
  for (let i = 0; i < 3; i++) view[YAW + i] = near[YAW + i] + turns[i];
}

/** A view as it is on a map. With none, it is the view itself. */
export function onMap(state: CameraState, map?: GroundMap): CameraState {
  if (!map) return state;
  const flat = state.clone();
  map.flatten(flat);
  return flat;
}

/** The map on which all ways from a view are straight. A flat ground needs none. */
export const mapFrom = (state: CameraState, pivot: ShotPivot): GroundMap | undefined =>
  state.ground.mapsAlong?.([state], pivot)[0];

export function numbersOf(state: CameraState, pivot: ShotPivot): ViewNumbers {
  const { lensOptics: optics, distance } = state;
  const { centerX, centerY, halfWidth, halfHeight } = optics;
  const spread = spreadAt(optics, distance);
  point.set(state.pointOf(pivot));
  toFrame(point, state.level, point);
  // biome-ignore format: in the groups above
  return Float64Array.of(
    point[0], point[2], point[1],
    ...readAngles(angles, state),
    Math.log(distance), Math.log(halfHeight * spread),
    centerX / halfHeight, centerY / halfHeight, Math.log(halfWidth / halfHeight),
    (optics.b * distance) / spread,
  );
}

/** Gives a state the view's position, orientation and distance. */
export function poseAs(state: CameraState, view: ViewNumbers, pivot: ShotPivot): void {
  state.distance = clamp(Math.exp(view[LOG_DISTANCE]), TINY, HUGE);
  point.set([view[EAST], view[HEIGHT], view[NORTH]]);
  fromFrame(state.position, state.level, point);
  setAngles(state, view.subarray(YAW));
  if (pivot === 'target') state.position.set(minus(state.position, times(state.forward, state.distance)));
}

/** The eye's place on the ground's map, which is quicker than making the pose. */
export function eyeOf(view: ViewNumbers, pivot: ShotPivot): Vec3 {
  const [yaw, pitch] = [view[YAW], view[PITCH]];
  const gaze: Vec3 = [Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch), Math.cos(pitch) * Math.cos(yaw)];
  const arm = pivot === 'eye' ? 0 : Math.exp(view[LOG_DISTANCE]);
  return minus([view[EAST], view[HEIGHT], view[NORTH]], times(gaze, arm));
}

/** How far the pivot moves between two views, in world units. */
export const travelBetween = (a: ViewNumbers, b: ViewNumbers): number =>
  Math.hypot(...[EAST, NORTH, HEIGHT].map((i) => b[i] - a[i]));

/** How much else changes: radians, and logarithms of size, count alike. */
export const turnBetween = (a: ViewNumbers, b: ViewNumbers): number =>
  Math.hypot(...b.map((value, i) => value - a[i]).subarray(YAW));

/** How different two views look: radians, logarithms of size and view heights of travel count alike. */
export function gapBetween(a: CameraState, b: CameraState): number {
  const map = mapFrom(a, 'target');
  const [from, to] = [a, b].map((state) => numbersOf(onMap(state, map), 'target'));
  unwind(to, from);
  return (
    turnBetween(from, to) + travelBetween(from, to) / (2 * Math.exp(Math.max(from[LOG_SIZE], to[LOG_SIZE])))
  );
}
