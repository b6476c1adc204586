import { checkInsets } from '../camera/insets.js';
import { changedParts } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import { type Controls, pipelineOf } from '../controls/controls.js';
import { fail, finite, nonNegative, onlyKeys } from '../math/checks.js';
import { cameraAt, type Destination } from './destination.js';
import { checkEasing, type Easing } from './easing.js';
import { pursuit } from './moving-destination.js';
import { isReduced, type Outcome, type TimedOptions } from './outcome.js';
import { directRoute, flightRoute, type RouteMaker } from './routes.js';
import { makeWay, playScript } from './script.js';
import { slideOf } from './slide.js';
import { Transition } from './transition.js';
import { Trial } from './trial.js';

export interface MoveOptions extends TimedOptions {
  /** Seconds; 0 arrives at once. By default it is chosen from how far there is to go. */
  duration?: number;
  /** Default `'easeInOut'`. */
  easing?: Easing;
  /** Whole turns of yaw to add on the way, to the right if positive. Default 0. Limits on yaw leave them out. */
  turns?: number;
}

const OPTIONS = ['duration', 'easing', 'turns', 'signal', 'essential'];

function move(
  controls: Controls,
  given: Destination | (() => Destination),
  options: MoveOptions,
  routeOf: RouteMaker,
): Promise<Outcome> {
  const pipeline = pipelineOf(controls);
  const { duration, easing = 'easeInOut', turns = 0, signal } = onlyKeys('options', options, OPTIONS);
  if (duration !== undefined) nonNegative('duration', duration);
  if (!Number.isInteger(finite('turns', turns))) fail('turns', 'a whole number', turns);
  const ease = checkEasing(easing);
  const skips = isReduced(controls, options);
  pipeline.sync();
  const { smoothed } = pipeline.pending;
  const isMoving = typeof given === 'function';
  const destination = isMoving ? given() : given;
  // What is left out stays as the user had it, although a boom may have pulled the eye in.
  const { insets, ...view } = Object(destination) as Destination;
  const slide = insets === undefined ? insets : slideOf(smoothed.insets, checkInsets(insets));
  const movesView = !slide || Object.values(view).some((field) => field !== undefined);
  const findEnd = () =>
    movesView ? stateOf(cameraAt(smoothed, slide ? view : destination)) : smoothed.clone();
  let end = findEnd();
  if (signal?.aborted || pipeline.isDisposed) return Promise.resolve('interrupted');

  // Only now that nothing can be refused. A boom makes the move start from what is seen.
  const changes = changedParts(smoothed, end);
  const turnsOnTheSpot = destination.target !== undefined && !changes.position;
  makeWay(pipeline, {
    ...changes,
    position: changes.position || turnsOnTheSpot || destination.position !== undefined || isMoving,
  });
  if (turnsOnTheSpot || isMoving) end = findEnd();
  const trial = new Trial(pipeline);
  trial.constrain(end);

  const transition = new Transition(smoothed, end, { routeOf, turns, trial });
  const seconds = skips ? 0 : (duration ?? Math.max(transition.duration, slide?.duration ?? 0));
  const insetsAt = slide && ((time: number) => slide.at(time === seconds ? 1 : ease(time / seconds)));
  if (isMoving) {
    const way = { start: smoothed.clone(), end: findEnd(), routeOf, turns, isBody: pipeline.isBody };
    return playScript(controls, signal, trial, { ...pursuit(given, way, seconds, ease), insetsAt });
  }
  const { parts, changesDistance } = transition;
  if (!seconds && !slide && !changesDistance && !Object.values(parts).includes(true)) {
    pipeline.wake();
    pipeline.rest();
    return Promise.resolve('finished');
  }
  return playScript(controls, signal, trial, {
    duration: seconds,
    parts,
    setsDistance: changesDistance,
    insetsAt,
    viewAt: (time) => (time === seconds ? end : transition.at(ease(time / seconds), smoothed)),
  });
}

/**
 * Takes the camera to a destination in a set time: the short way, round the subject, within the limits,
 * and with a level horizon if both ends have one. The lens changes too, between projections included.
 *
 * @param destination A function is read on every update, and the move lands on its view at that view's speed.
 * @returns Resolves once: `'finished'` on landing exactly, or `'interrupted'` by input, `stop`, another
 * move, the signal, an outside write or `dispose`. An interrupted camera stays where it is.
 * @throws RangeError or TypeError, at once, for a bad destination or option. Nothing is changed then.
 */
export function moveTo(
  controls: Controls,
  destination: Destination | (() => Destination),
  options: MoveOptions = {},
): Promise<Outcome> {
  return move(controls, destination, options, directRoute);
}

/** As {@link moveTo}, for a long way: it pulls back, travels and closes in, as web maps do. */
export function flyTo(
  controls: Controls,
  destination: Destination | (() => Destination),
  options: MoveOptions = {},
): Promise<Outcome> {
  return move(controls, destination, options, flightRoute);
}
