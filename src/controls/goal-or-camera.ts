// Moves that a limit makes in two ways: smoothly on a goal, or at once on a camera.

import type { Camera } from '../camera/camera.js';
import { hasPerspective } from '../camera/lenses.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { plus } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import type { Goal } from './goal.js';

export const viewOf = (subject: Goal | Camera): ReadonlyCamera =>
  'camera' in subject ? subject.camera : subject;

export function translate(subject: Goal | Camera, offset: Vec3): void {
  if ('translate' in subject) subject.translate(offset);
  else subject.setPosition(plus(subject.position, offset));
}

/** Moves the eye so as to multiply its distance. A dolly would not move an orthographic one. */
export function multiplyDistance(subject: Goal | Camera, factor: number): void {
  subject[hasPerspective(viewOf(subject).lens) ? 'dolly' : 'dollyZoom'](factor);
}
