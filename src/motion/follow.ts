import type { Camera } from '../camera/camera.js';
import type { Controls } from '../controls/controls.js';
import { closedShare, LONGEST_UPDATE } from '../controls/smoothing.js';
import { add, copy, magnitude, vector } from '../math/arithmetic.js';
import { nonNegative, onlyKeys, read } from '../math/checks.js';
import { lengthOf } from '../math/tuples.js';
import type { Vec3, Vec3Like } from '../math/types.js';
import { checkControls, runFeature } from './outcome.js';

export interface FollowOptions {
  /** From the subject to the point to look at, in world units. Default none. */
  offset?: Vec3Like;
  /** The half-life, in seconds, of the gap to that point; 0 is rigid. Default 0.1. */
  lag?: number;
  /** Aims where the subject will be in so many seconds at its present velocity. Default 0. */
  lookAhead?: number;
}

/** The half-life, in seconds, of the average that measures the subject's velocity. */
const VELOCITY_MEMORY = 0.1;

const stoppers = /* @__PURE__ */ new WeakMap<Controls, AbortController>();

/**
 * Keeps the target on a moving subject and carries the eye along, while the user still orbits and dollies.
 * In walk and flight modes it is the eye that rides on the subject. It waits while a timed move plays.
 *
 * @param subject A position that is read on each update, such as a mesh's, or a function that gives one.
 * @returns Its stop. `controls.stop()` or another `follow` ends it too.
 */
export function follow(
  controls: Controls,
  subject: Vec3Like | (() => Vec3Like),
  options: FollowOptions = {},
): () => void {
  checkControls(controls);
  const {
    offset = [0, 0, 0],
    lag = 0.1,
    lookAhead = 0,
  } = onlyKeys('options', options, ['offset', 'lag', 'lookAhead']);
  const shift = read('offset', offset, vector());
  nonNegative('lag', lag);
  nonNegative('lookAhead', lookAhead);
  const locate = () => read('subject', typeof subject === 'function' ? subject() : subject, vector());
  const [place, aim, velocity, step] = [locate(), vector(), vector(), vector()];
  add(aim, place, shift);

  /** Finds the `step` that brings a point closer to the aim. */
  function chase(from: Vec3, seconds: number): void {
    const now = locate();
    // In a stall the subject has gone on for longer than `seconds` says.
    const isTimed = seconds > 0 && seconds < LONGEST_UPDATE;
    const closed = closedShare(seconds, lag);
    // The aim is taken to have moved steadily since the last update, which holds at any frame rate.
    const caughtUp = lag && seconds ? 1 - (closed * lag) / (Math.LN2 * seconds) : closed;
    for (let i = 0; i < 3; i++) {
      if (isTimed)
        velocity[i] += ((now[i] - place[i]) / seconds - velocity[i]) * closedShare(seconds, VELOCITY_MEMORY);
      const next = now[i] + shift[i] + velocity[i] * lookAhead;
      step[i] = (aim[i] - from[i]) * closed + (next - aim[i]) * caughtUp;
      aim[i] = next;
    }
    copy(place, now);
  }

  const takeStep = (camera: Camera) => camera.setPosition(camera.position.map((value, i) => value + step[i]));

  const stopper = new AbortController();
  stoppers.get(controls)?.abort();
  stoppers.set(controls, stopper);
  runFeature(controls, 'follow', stopper.signal, (context) => ({
    stage: 'follow',
    holdsTarget: true,
    adjust(camera, seconds) {
      const { position, target, distance } = context.smoothed;
      chase(context.goal.isBody ? position : target, seconds);
      if (!context.playing?.position && magnitude(step) >= 1e-12 * (distance + lengthOf(position))) {
        context.carry(takeStep);
        takeStep(camera);
      }
      return true;
    },
  }));
  return () => stopper.abort();
}
