import { copyParts } from '../camera/parts.js';
import { ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import { within } from '../math/checks.js';
import { cameraAt, type Destination } from './destination.js';
import { Transition } from './transition.js';

/**
 * Interpolates between two views, along the same route that `moveTo` takes. Use it for scroll-driven
 * animation.
 *
 * @param camera Supplies the convention, the world's up, the viewport, and whatever `from` leaves out. It is
 * not moved.
 * @param from The view at `t` = 0.
 * @param to The view at `t` = 1. Whatever it leaves out is taken from `from`.
 * @param t How far along, from 0 to 1. It may overshoot either end by up to 1.
 * @throws RangeError or TypeError for a bad view, or a `t` that is not from -1 to 2.
 * @example
 * ```ts
 * camera.setView(blendViews(camera, { distance: 20 }, { yaw: 1, distance: 5 }, scrollY / innerHeight));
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
