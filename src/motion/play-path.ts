import { convert } from '../camera/convert.js';
import { stateOf } from '../camera/readonly-camera.js';
import { type Controls, rigOf } from '../controls/controls.js';
import { EVERYTHING } from '../controls/pending.js';
import { callback, nonNegative, onlyKeys, positive } from '../math/checks.js';
import { checkEasing, type Easing } from './easing.js';
import type { Path } from './path.js';
import { isReduced, keepWithinLimits, type Outcome, playTimed, type TimedOptions } from './timed.js';

export interface PlayOptions extends TimedOptions {
  /** The path's time to start at, in seconds. Default 0. */
  from?: number;
  /** Seconds of the path for each real second. Default 1. */
  speed?: number;
  /** For an open path, from `from` to its end. Default `'linear'`. */
  easing?: Easing;
}

/**
 * Plays a path from its start, wherever the camera is; `moveTo(controls, path.viewAt(0))` leads in smoothly.
 * Under reduced motion it cuts from key to key. A loop plays until it is interrupted.
 *
 * @returns Resolves as `moveTo` does.
 */
export function playPath(controls: Controls, path: Path, options: PlayOptions = {}): Promise<Outcome> {
  const rig = rigOf(controls);
  callback('path.viewAt', path?.viewAt);
  onlyKeys('options', options, ['from', 'speed', 'easing', 'signal', 'essential']);
  const { from = 0, speed = 1, easing = 'linear', signal } = options;
  const span = Math.max(path.duration - nonNegative('from', from), 0);
  const duration = (path.loop ? Infinity : span) / positive('speed', speed);
  const ease = checkEasing(easing);
  const cuts = isReduced(controls, options);
  const scratch = convert(controls.camera, controls.camera.convention);
  const { current } = rig;

  function pathTime(time: number): number {
    if (path.loop) return (from + time * speed) % path.duration;
    return time === duration ? path.duration : from + span * ease(time / duration);
  }

  return playTimed(controls, { duration, parts: EVERYTHING, signal }, (time) => {
    const at = pathTime(time);
    scratch.setViewport(current.size[0], current.size[1]);
    scratch.setView(
      cuts ? (path.keys.filter((key) => key.time <= at).at(-1) ?? path.keys[0]) : path.viewAt(at),
    );
    current.copyView(stateOf(scratch));
    keepWithinLimits(rig, current);
  });
}
