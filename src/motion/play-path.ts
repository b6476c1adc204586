import { EVERYTHING } from '../camera/parts.js';
import { stateOf, type View } from '../camera/readonly-camera.js';
import { type Controls, pipelineOf } from '../controls/controls.js';
import { callback, nonNegative, onlyKeys, positive } from '../math/checks.js';
import { checkEasing, type Easing } from './easing.js';
import { isReduced, type Outcome, type TimedOptions } from './outcome.js';
import type { Path } from './path.js';
import { makeWay, playScript } from './script.js';
import { findStretch } from './spline.js';
import { Trial } from './trial.js';
import { gapBetween } from './view-numbers.js';

/** Radians or view heights. A path that starts nearer than this to the camera goes on from it. */
const UNSEEN = 1e-3;

export interface PlayOptions extends TimedOptions {
  /** The path's time to start at, in seconds. Default 0. */
  from?: number;
  /** The playback rate: 2 plays twice as fast. Default 1. */
  speed?: number;
  /** The easing over the whole playback, from `from` to the end. A loop ignores it. Default `'linear'`. */
  easing?: Easing;
}

/** Gives the last key that a path has passed at a time, which is what reduced motion shows. */
export function keyFinder({ keys }: Path): (time: number) => View {
  const times = keys.map(({ time }) => time);
  return (time) => {
    const key = findStretch(times, time);
    return keys[times[key + 1] <= time ? key + 1 : key];
  };
}

/**
 * Plays a path. The camera jumps to the path's start; to lead in smoothly, first await
 * `moveTo(controls, path.viewAt(0))`. A loop plays until it is interrupted. While `controls.reducedMotion` is
 * set, the camera cuts from key to key.
 *
 * @returns A promise of `'finished'` or `'interrupted'`, as from `moveTo`.
 * @example
 * ```ts
 * await moveTo(controls, path.viewAt(0));
 * await playPath(controls, path, { speed: 2 });
 * ```
 */
export function playPath(controls: Controls, path: Path, options: PlayOptions = {}): Promise<Outcome> {
  const pipeline = pipelineOf(controls);
  callback('path.viewAt', path?.viewAt);
  onlyKeys('options', options, ['from', 'speed', 'easing', 'signal', 'essential']);
  const { from = 0, speed = 1, easing = 'linear', signal } = options;
  const span = Math.max(path.duration - nonNegative('from', from), 0);
  const duration = (path.loop ? Infinity : span) / positive('speed', speed);
  const ease = checkEasing(easing);
  const viewAt = isReduced(controls, options) ? keyFinder(path) : (time: number) => path.viewAt(time);
  const scratch = controls.camera.clone();

  function pathTime(time: number): number {
    if (path.loop) return (from + time * speed) % path.duration;
    return time === duration ? path.duration : from + span * ease(time / duration);
  }

  function stateAt(time: number) {
    scratch.setView(viewAt(pathTime(time)));
    return stateOf(scratch);
  }

  if (signal?.aborted || pipeline.isDisposed) return Promise.resolve('interrupted');
  makeWay(pipeline, EVERYTHING);
  return playScript(controls, signal, new Trial(pipeline), {
    duration,
    parts: EVERYTHING,
    setsDistance: true,
    startsWithCut: gapBetween(pipeline.pending.lasting, stateAt(0)) > UNSEEN,
    viewAt: stateAt,
  });
}
