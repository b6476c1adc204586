import { checkInsets } from '../camera/insets.js';
import { changedParts, isOnArm, travelOf } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { type Controls, pipelineOf } from '../controls/controls.js';
import type { Pipeline } from '../controls/pipeline.js';
import { fail, finite, nonNegative, onlyKeys } from '../math/checks.js';
import { cameraAt, type Destination } from './destination.js';
import { checkEasing, type Easing } from './easing.js';
import { Launch } from './launch.js';
import { pursuit } from './moving-destination.js';
import { isReduced, type Outcome, type TimedOptions } from './outcome.js';
import { directRoute, flightRoute, type RouteMaker } from './routes.js';
import { makeWay, playScript, type Script } from './script.js';
import { slideOf } from './slide.js';
import { Transition } from './transition.js';
import { Trial } from './trial.js';

export interface MoveOptions extends TimedOptions {
  /** Seconds; 0 jumps there at once. By default it depends on how far the camera has to go. */
  duration?: number;
  /** Default `'easeInOut'`. */
  easing?: Easing;
  /**
   * Whole turns of yaw to add on the way, for a spin; positive is to the right. A limit on yaw cancels them.
   * Default 0.
   */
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
  const { lasting } = pipeline.pending;
  const isMoving = typeof given === 'function';
  const destination = isMoving ? given() : given;
  const { insets, ...view } = Object(destination) as Destination;
  const slide = insets === undefined ? insets : slideOf(lasting.insets, checkInsets(insets));
  const movesView = !slide || Object.values(view).some((field) => field !== undefined);
  const { held } = pipeline;
  const findEnd = () =>
    movesView ? stateOf(cameraAt(lasting, destination, 'destination', held)) : lasting.clone();
  let end = findEnd();
  if (signal?.aborted || pipeline.isDisposed) return Promise.resolve('interrupted');

  // Only now that nothing can be refused. A bank that is let go may turn the camera.
  const turnsTarget = view.orientation !== undefined && held === 'target';
  const toPlace = view.position !== undefined || view.target !== undefined || turnsTarget;
  const changes = changedParts(lasting, end);
  makeWay(pipeline, { ...changes, position: toPlace });
  if (toPlace) end = findEnd();
  const trial = new Trial(pipeline);
  if (!isMoving) {
    trial.constrain(end);
    skipPullIn(pipeline, end);
  }

  const transition = new Transition(lasting, end, { routeOf, turns, trial });
  const seconds = skips ? 0 : (duration ?? Math.max(transition.duration, slide?.duration ?? 0));
  const { parts, changesDistance } = transition;
  if (!isMoving && !seconds && !slide && !changesDistance && !Object.values(parts).includes(true)) {
    pipeline.wake();
    pipeline.rest();
    return Promise.resolve('finished');
  }
  const way = { start: lasting.clone(), end, routeOf, turns, held };
  const script: Script = isMoving
    ? pursuit(given, way, seconds, ease)
    : {
        duration: seconds,
        parts,
        setsDistance: changesDistance,
        viewAt: (time) => (time === seconds ? end : transition.at(ease(time / seconds), lasting)),
      };
  // An easing that starts at a speed of its own is meant as it is.
  const startsAtRest = Math.abs(ease(1e-3)) < 1e-4 && (script.parts.position || script.parts.orientation);
  const launch = startsAtRest ? Launch.of(pipeline.record, held, seconds) : undefined;
  return playScript(controls, signal, trial, {
    ...(launch?.lead(script) ?? script),
    rides: toPlace ? undefined : held,
    insetsAt: slide && ((time) => slide.at(time === seconds ? 1 : ease(time / seconds))),
  });
}

/** A move to where a wall has already pulled the eye in has no way to travel. */
function skipPullIn({ camera, lasting }: Pipeline, end: CameraState): void {
  const shown = stateOf(camera);
  const isPulledIn = isOnArm(shown, stateOf(lasting)) && travelOf('eye', shown, stateOf(lasting)) > 0;
  const isThere = isPulledIn && travelOf('eye', shown, end) === 0;
  if (isThere) lasting.setView({ ...camera.getView(), lens: lasting.lens });
}

/**
 * Animates the camera to a destination. It turns the short way, swings round the target instead of cutting
 * through it, and obeys `limits`. The horizon stays level if it is level at both ends. The lens is animated
 * too, even between perspective and orthographic. It starts at the speed that the camera has, and one that
 * names no position and no target rides on what the camera is following.
 *
 * @param destination For a moving destination, pass a function. It is called on every update, and the camera
 * arrives at that destination's speed.
 * @returns A promise of `'finished'` when the camera arrives, or of `'interrupted'` if it is cut short by
 * input, `controls.stop()`, another move, the signal, a direct change to the camera or `dispose`. An
 * interrupted camera stays where it is, but only `stop` and the signal halt insets or a change of projection.
 * @throws RangeError or TypeError, at once and without changing anything, for a bad destination or option.
 * @example
 * ```ts
 * await moveTo(controls, { position: [4, 3, 4], target: [0, 1, 0] }, { duration: 1.5 });
 * ```
 */
export function moveTo(
  controls: Controls,
  destination: Destination | (() => Destination),
  options: MoveOptions = {},
): Promise<Outcome> {
  return move(controls, destination, options, directRoute);
}

/**
 * Animates the camera over a long distance, as web maps do: it zooms out, travels and zooms back in. The
 * arguments, result and errors are those of {@link moveTo}.
 *
 * @example
 * ```ts
 * await flyTo(controls, { target: [5000, 0, -2000], distance: 100 });
 * ```
 */
export function flyTo(
  controls: Controls,
  destination: Destination | (() => Destination),
  options: MoveOptions = {},
): Promise<Outcome> {
  return move(controls, destination, options, flightRoute);
}
