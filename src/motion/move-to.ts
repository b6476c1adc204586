import { deriveAxes } from '../camera/pose.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { type Controls, rigOf } from '../controls/controls.js';
import { LENS, ORIENTATION, POSITION } from '../controls/pending.js';
import type { Rig } from '../controls/rig.js';
import { copy, copyQuaternion, equal, equalQuaternions, vector } from '../math/arithmetic.js';
import { nonNegative, onlyKeys } from '../math/checks.js';
import { cameraAt, type Destination } from './destination.js';
import { checkEasing, type Easing } from './easing.js';
import { lensBetween } from './lens-between.js';
import { directRoute, flightRoute, type Route } from './routes.js';
import {
  LOG_DISTANCE,
  LOG_SIZE,
  PITCH,
  poseAs,
  type Shot,
  type ShotPivot,
  shotOf,
  travelBetween,
  unwind,
  YAW,
} from './shot.js';
import { isReduced, keepWithinLimits, type Outcome, playTimed, type TimedOptions } from './timed.js';

export interface MoveOptions extends TimedOptions {
  /** Seconds; 0 arrives at once. By default it is chosen from how far there is to go. */
  duration?: number;
  /** Default `'easeInOut'`. */
  easing?: Easing;
}

/** The target, so as to go round the subject; but the eye if that is what stays, or if it is a walker's. */
function choosePivot(rig: Rig, start: CameraState, end: CameraState): ShotPivot {
  const [eye, target] = (['eye', 'target'] as const).map((pivot) =>
    travelBetween(shotOf(start, pivot), shotOf(end, pivot)),
  );
  return eye < target * (rig.mode.drag === 'look' ? 2 : 0.5) ? 'eye' : 'target';
}

/** Turns the short way round, unless limits bar that and leave the long way open. */
function chooseTurn(rig: Rig, from: Shot, to: Shot): void {
  unwind(to, from);
  const isOpen = (yaw: number) => {
    const turn = vector(yaw, 0, from[PITCH]);
    for (const hooks of rig.hooks.all) hooks.limitTurn?.(turn);
    return Math.abs(turn[0] - yaw) < 1e-9;
  };
  const short = to[YAW] - from[YAW];
  const long = short - Math.sign(short) * 2 * Math.PI;
  if (!isOpen(short) && isOpen(long)) to[YAW] = from[YAW] + long;
}

function changedParts(start: CameraState, end: CameraState): number {
  const sameLens = JSON.stringify(start.lens) === JSON.stringify(end.lens);
  const sameOrientation = equalQuaternions(start.orientation, end.orientation);
  return (
    (equal(start.position, end.position) ? 0 : POSITION) |
    (sameOrientation ? 0 : ORIENTATION) |
    (sameLens ? 0 : LENS)
  );
}

function move(
  controls: Controls,
  destination: Destination,
  options: MoveOptions,
  routeOf: (from: Shot, to: Shot) => Route,
): Promise<Outcome> {
  const rig = rigOf(controls);
  const {
    duration,
    easing = 'easeInOut',
    signal,
  } = onlyKeys('options', options, ['duration', 'easing', 'signal', 'essential']);
  if (duration !== undefined) nonNegative('duration', duration);
  const ease = checkEasing(easing);
  const skips = isReduced(controls, options);
  const { current, pending } = rig;
  rig.sync();
  cameraAt(current, destination);
  if (signal?.aborted || rig.isDisposed) return Promise.resolve('interrupted');

  // Only now that nothing can be refused. Halting may change `current`, to what a collision has made of it.
  const wasLevelling = rig.goal.isLevel && pending.left.turn[2] !== 0;
  rig.halt('move');
  const [start, end, between] = [current.twin(), current.twin(), current.twin()];
  end.copyView(stateOf(cameraAt(start, destination)));
  keepWithinLimits(rig, end);

  const pivot = choosePivot(rig, start, end);
  const [from, to] = [shotOf(start, pivot), shotOf(end, pivot)];
  chooseTurn(rig, from, to);
  const route = routeOf(from, to);
  const parts = changedParts(start, end) | (route.pullsBack ? POSITION | LENS : 0);
  const seconds = skips ? 0 : (duration ?? route.duration);
  if (wasLevelling && !(parts & ORIENTATION)) rig.isEntering = true;
  if (!parts && !seconds && start.distance === end.distance) {
    rig.wake();
    rig.rest();
    return Promise.resolve('finished');
  }
  const size = current.size.slice();

  /** The lenses' windows follow the viewport. The route reads both shots afresh each time. */
  function followResize(): void {
    if (size.every((side, i) => side === current.size[i])) return;
    size.set(current.size);
    for (const [shot, state] of [
      [from, start],
      [to, end],
    ] as const) {
      state.setLens(state.lens);
      shot.set(shotOf(state, pivot).subarray(LOG_SIZE), LOG_SIZE);
    }
  }

  return playTimed(controls, { duration: seconds, parts, signal }, (time) => {
    followResize();
    if (time === seconds) between.copyView(end);
    else {
      const shot = route.at(ease(time / seconds));
      const pull = shot[LOG_DISTANCE] - Math.max(from[LOG_DISTANCE], to[LOG_DISTANCE]);
      poseAs(between, shot, pivot);
      if (parts & LENS)
        between.setLens(lensBetween(shot, start.lens, end.lens, size, Math.exp(Math.max(pull, 0))));
    }
    // Only what the move changes is written, so the program may go on writing the rest.
    if (parts & POSITION) copy(current.position, between.position);
    if (parts & ORIENTATION) copyQuaternion(current.orientation, between.orientation);
    if (parts & LENS) current.setLens(between.lens);
    if (start.distance !== end.distance || route.pullsBack) current.distance = between.distance;
    deriveAxes(current);
  });
}

/**
 * Takes the camera to a destination in a set time: the short way, round the subject, within the limits,
 * and with a level horizon if both ends have one. The lens changes too, between projections included.
 *
 * @returns Resolves once: `'finished'` on landing exactly, or `'interrupted'` by input, `stop`, another
 * move, the signal, an outside write or `dispose`. An interrupted camera stays where it is.
 * @throws RangeError or TypeError, at once, for a bad destination or option. Nothing is changed then.
 */
export function moveTo(
  controls: Controls,
  destination: Destination,
  options: MoveOptions = {},
): Promise<Outcome> {
  return move(controls, destination, options, directRoute);
}

/** As {@link moveTo}, for a long way: it pulls back, travels and closes in, as web maps do. */
export function flyTo(
  controls: Controls,
  destination: Destination,
  options: MoveOptions = {},
): Promise<Outcome> {
  return move(controls, destination, options, flightRoute);
}
