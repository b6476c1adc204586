import type { Camera } from '../../../camera/camera.js';
import { across, distanceBetween, dot, lengthOf, minus, plus, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { FeatureContext } from '../../feature.js';
import { holdBackGoal } from './goal-at-walls.js';
import type { Feel, Probe } from './probe.js';
import { Sweep } from './sweep.js';
import { ALL_WHISKERS, LEVEL_WHISKERS } from './whiskers.js';

/** A long move is cut into at most this many strides, each of which is safe at any length. */
const MOST_STRIDES = 64;

/** Where a walker feels below its eye, as shares of the drop to its knees. */
const WAIST_AND_KNEES = [0.5, 1];
const KNEES = [1];

/** A first-person eye with room round it. It slides along what it meets, and never passes through. */
export class Body {
  readonly #sweep: Sweep;

  constructor(
    readonly probe: Probe,
    readonly stepHeight: number,
  ) {
    this.#sweep = new Sweep(probe.radius);
  }

  /**
   * Brings the lasting eye back to as far as it can get from where it was.
   *
   * @param eyeHeight That of a walker, which ignores what it can step onto.
   * @returns Whether a wall is coming closer.
   */
  move(lasting: Camera, from: Vec3, context: FeatureContext, seconds: number, eyeHeight?: number): boolean {
    const sweep = this.#sweep;
    const { whiskers } = sweep;
    const { position: wanted, worldUp: up } = lasting;
    const length = distanceBetween(from, wanted);
    if (length === 0 && !context.isSurvey && !whiskers.isWatching) return false;
    const strides = Math.min(Math.ceil(length / sweep.radius), MOST_STRIDES) || 1;
    const step = times(minus(wanted, from), 1 / strides);
    const count = eyeHeight === undefined ? ALL_WHISKERS : LEVEL_WHISKERS;
    let place = from;
    for (let i = 0; i < strides; i++) {
      const stride =
        eyeHeight === undefined ? this.#flier(place, step) : this.#walker(place, step, up, eyeHeight);
      whiskers.keepWatch(stride.whisk, stride.from, up, seconds / strides);
      if (length > 0 || context.isSurvey)
        whiskers.feelRound(stride.whisk, stride.from, up, count, length > 0 ? 'next' : 'all');
      place = sweep.move(stride.feel, stride.from, plus(stride.from, stride.step));
    }
    if (distanceBetween(place, wanted) > 1e-9 * sweep.radius + 1e-15 * lengthOf(wanted)) {
      lasting.setPosition(distanceBetween(place, from) > 1e-9 * sweep.radius ? place : from);
      holdBackGoal(context, 'position', minus(place, wanted), sweep.touching);
    }
    return whiskers.isWatching;
  }

  forget(): void {
    this.#sweep.forget();
  }

  #flier(from: Vec3, step: Vec3) {
    const { feel } = this.probe;
    return { from, step, feel, whisk: feel };
  }

  /** A walker rises and sinks with its head alone, then goes on with its knees too. */
  #walker(start: Vec3, step: Vec3, up: Vec3, eyeHeight: number) {
    const { probe, stepHeight } = this;
    const rise = (from: Vec3, height: number) =>
      this.#sweep.slide(probe.feel, from, plus(from, times(up, height))).end;
    const head = rise(start, dot(step, up));
    // Knees are measured from the floor, since the eye follows it with a lag.
    const floor = probe.feel(head, times(up, -1), eyeHeight + stepHeight);
    const drop = (floor?.distance ?? Math.max(eyeHeight, stepHeight)) - stepHeight;
    // No faster than the body is moving, so that an eye which starts too low does not pop up.
    const from = drop < 0 ? rise(head, Math.min(-drop, lengthOf(step))) : head;
    const [feel, whisk] = [WAIST_AND_KNEES, KNEES].map((shares) =>
      feelingDownTo(
        probe.feel,
        up,
        shares.map((share) => share * Math.max(drop, 0)),
      ),
    );
    return { from, step: across(step, up), feel, whisk };
  }
}

/** Feels from the eye and from some drops below it. What it finds stands upright: a slope too steep to climb is a wall. */
function feelingDownTo(feel: Feel, up: Vec3, drops: readonly number[]): Feel {
  return (eye, toward, reach) => {
    const level = across(toward, up);
    if (lengthOf(level) === 0) return undefined;
    const direction = unitOf(level);
    let first = feel(eye, direction, reach);
    for (const drop of drops)
      first = feel(minus(eye, times(up, drop)), direction, first?.distance ?? reach) ?? first;
    const normal = first && across(first.normal, up);
    if (!first || !normal || lengthOf(normal) === 0) return undefined;
    const { distance } = first;
    return { distance, point: plus(eye, times(direction, distance)), normal: unitOf(normal) };
  };
}
