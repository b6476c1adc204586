import type { Vector3 } from 'three';
import type { Camera } from '../../camera/camera.js';
import { hasPerspective } from '../../camera/lenses.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import type { Goal } from '../../controls/goal.js';
import { plus } from '../../math/tuples.js';

/** A move of the target, a turn about it, and factors on the distance and on the zoom. */
export interface Step {
  readonly shift: Vector3;
  readonly yaw: number;
  readonly pitch: number;
  readonly farther: number;
  readonly larger: number;
}

export const viewOf = (subject: Goal | Camera): ReadonlyCamera =>
  'camera' in subject ? subject.camera : subject;

/** A goal takes it smoothly, and a camera at once. */
export function takeStep(subject: Goal | Camera, { shift, yaw, pitch, farther, larger }: Step): void {
  if (yaw || pitch) subject.orbit(yaw, pitch);
  if (farther !== 1) subject[hasPerspective(viewOf(subject).lens) ? 'dolly' : 'dollyZoom'](farther);
  if (larger !== 1) subject.zoom(larger);
  if ('translate' in subject) subject.translate(shift);
  else subject.setPosition(plus(subject.position, shift.toArray()));
}
