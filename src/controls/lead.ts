// Pending steps that are worked out from where they should end.
import type { CameraState } from '../camera/state.js';
import { composeTurns, ROUNDING, toQuat, toVec3, vector } from '../math/arithmetic.js';
import { toFrame } from '../math/frame.js';
import { nearest, rotationBetween, turnOf, twistOf } from '../math/rotations.js';
import { lengthOf, minus, plus, times } from '../math/tuples.js';
import type { Pending } from './pending.js';

/** Corrects the remaining yaw, turn and shift, in that order, so that they lead to a view's pose. */
export function leadTo(pending: Pending, view: CameraState): void {
  const { lasting, remaining, arm } = pending;
  const { handedness } = lasting.spaces;
  const wanted = pending.onPlane(view);
  const reached = lasting.clone();
  function rotationLeft() {
    reached.copyFrom(lasting);
    remaining.applyTo(reached, arm.slice());
    return nearest(rotationBetween(toQuat(reached.orientation), toQuat(wanted.orientation)));
  }

  remaining.yaw += handedness * twistOf(rotationLeft(), toVec3(lasting.level.up))[0];
  const turn = vector(...times(turnOf(rotationLeft()), handedness));
  toFrame(turn, reached, turn);
  composeTurns(remaining.turn, remaining.turn, turn);
  rotationLeft();
  const { pivot = 'target', shape } = lasting.ground;
  const gap = minus(wanted.pointOf(pivot), reached.pointOf(pivot));
  // Chasing what is only rounding would never come to rest.
  const size = lengthOf(lasting.pointOf(pivot)) + (shape?.radius ?? 0) + lasting.distance;
  if (lengthOf(gap) > ROUNDING * size) remaining.shift.set(plus(remaining.shift, gap));
}

/** Lets `change` move the lasting pose, and keeps the goal where it is. */
export function divert(pending: Pending, change: () => void): void {
  const goal = pending.goal.clone();
  change();
  const { distance, halfSize } = pending.goal;
  pending.remaining.distanceFactor *= goal.distance / distance;
  pending.remaining.heightFactor *= goal.halfSize / halfSize;
  leadTo(pending, goal);
  pending.noteDetour();
}
