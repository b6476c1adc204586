// How fast a camera is going as a move hands it over.
import type { CameraState } from '../camera/state.js';
import type { Velocities } from '../controls/feature.js';
import { toVec3 } from '../math/arithmetic.js';
import { minus, ORIGIN, plus, times } from '../math/tuples.js';

export const AT_REST: Velocities = { eye: ORIGIN, target: ORIGIN };

export function velocitiesBetween(before: CameraState, after: CameraState, seconds: number): Velocities {
  const gazeOf = ({ forward, distance }: CameraState) => times(toVec3(forward), distance);
  const travel = minus(toVec3(after.position), toVec3(before.position));
  const turn = minus(gazeOf(after), gazeOf(before));
  return { eye: times(travel, 1 / seconds), target: times(plus(travel, turn), 1 / seconds) };
}

export const sumOf = (a: Velocities, b: Velocities): Velocities => ({
  eye: plus(a.eye, b.eye),
  target: plus(a.target, b.target),
});
