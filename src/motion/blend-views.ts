import { copyParts } from '../camera/parts.js';
import { ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import { within } from '../math/checks.js';
import { cameraAt, type Destination } from './destination.js';
import { Transition } from './transition.js';

/**
 * The view a share of the way between two, as `moveTo` would pass through it.
 *
 * @param camera Gives the convention, the world's up, the viewport, and whatever `from` leaves out. It is not moved.
 * @param to What it leaves out is as in `from`.
 * @param t 0 gives `from` and 1 gives `to`. It may overshoot either by up to 1.
 * @throws RangeError or TypeError for a bad view, or a `t` that is not from -1 to 2.
 * @example
 * ```ts
 * camera.setView(blendViews(camera, overview, closeUp, scrollY / innerHeight));
 * ```
 */
export function blendViews(camera: ReadonlyCamera, from: Destination, to: Destination, t: number): View {
  within('t', t, -1, 2);
  const start = stateOf(cameraAt(stateOf(camera), from, 'from'));
  const end = stateOf(cameraAt(start, to, 'to'));
  if (t === 0 || t === 1) return new ReadonlyCamera(t ? end : start).getView();
  const transition = new Transition(start, end);
  copyParts(start, transition.at(t), transition.parts, transition.changesDistance);
  return new ReadonlyCamera(start).getView();
}
