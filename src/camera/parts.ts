import { copy, equal, equalQuaternions } from '../math/arithmetic.js';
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
