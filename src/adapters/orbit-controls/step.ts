import type { Vector3 } from 'three';
import type { Camera } from '../../camera/camera.js';
import type { Goal } from '../../controls/goal.js';
import { multiplyDistance, translate } from '../../controls/goal-or-camera.js';

/** A move of the target, a turn about it, and factors on the distance and on the zoom. */
export interface Step {
  readonly shift: Vector3;
  readonly yaw: number;
  readonly pitch: number;
  readonly farther: number;
  readonly larger: number;
}

/** A goal takes it smoothly, and a camera at once. */
export function takeStep(subject: Goal | Camera, { shift, yaw, pitch, farther, larger }: Step): void {
  if (yaw || pitch) subject.orbit(yaw, pitch);
  if (farther !== 1) multiplyDistance(subject, farther);
  if (larger !== 1) subject.zoom(larger);
  translate(subject, shift.toArray());
}
