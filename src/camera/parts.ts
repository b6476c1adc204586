import { copy, equal, equalQuaternions, NOISE } from '../math/arithmetic.js';
import { distanceBetween, lengthOf } from '../math/tuples.js';
import type { ShotPivot } from './ground.js';
import { isSameLens } from './lenses.js';
import type { CameraState } from './state.js';

/** Says which parts of a camera are being changed. */
export interface Parts {
  readonly position: boolean;
  readonly orientation: boolean;
  readonly lens: boolean;
}

export const EVERYTHING: Parts = { position: true, orientation: true, lens: true };
export const NOTHING: Parts = { position: false, orientation: false, lens: false };

export const overlap = (a: Parts, b: Parts): boolean =>
  (a.position && b.position) || (a.orientation && b.orientation) || (a.lens && b.lens);

export const union = (a: Parts, b: Parts): Parts => ({
  position: a.position || b.position,
  orientation: a.orientation || b.orientation,
  lens: a.lens || b.lens,
});

export const changedParts = (a: CameraState, b: CameraState): Parts => ({
  position: !equal(a.position, b.position),
  orientation: !equalQuaternions(a.orientation, b.orientation),
  lens: !isSameLens(a.lens, b.lens),
});

/** How far the eye or the target has moved between two states; 0 if that is only rounding. */
export function travelOf(pivot: ShotPivot, from: CameraState, to: CameraState): number {
  const travel = distanceBetween(from.pointOf(pivot), to.pointOf(pivot));
  return travel > NOISE * (from.distance + lengthOf(from.pointOf('eye'))) ? travel : 0;
}

/** Whether a view differs from another only by its distance to their target, or by its lens. */
export const isOnArm = (view: CameraState, other: CameraState): boolean =>
  equalQuaternions(view.orientation, other.orientation) && travelOf('target', other, view) === 0;

/** Copies some parts of the view between two states of the same convention. */
export function copyParts(
  out: CameraState,
  source: CameraState,
  parts: Parts,
  takesDistance = parts.position,
): void {
  if (parts.position) copy(out.position, source.position);
  if (takesDistance) out.distance = source.distance;
  if (parts.orientation) out.pose.set(source.pose.subarray(3), 3);
  if (parts.lens && source.lens !== out.lens) out.setLens(source.lens);
}
