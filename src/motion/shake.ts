import type { Controls } from '../controls/controls.js';
import { finite, nonNegative, onlyKeys, positive } from '../math/checks.js';
import { warnOfDegrees } from '../math/warnings.js';
import {
  CLOCK_ROUNDING,
  checkControls,
  isReduced,
  type Outcome,
  runFeature,
  type TimedOptions,
} from './outcome.js';
import { noise, tremble } from './tremor.js';

export interface ShakeOptions extends TimedOptions {
  /** The most that yaw, pitch and roll each stray at first, in radians. Default 0.03. */
  angle?: number;
  /** The most that the eye strays along each of its axes at first, in world units. Default 0. */
  distance?: number;
  /** Seconds until it has died away. Default 0.6. */
  duration?: number;
  /** Roughly how many swings it makes a second. Default 12. */
  frequency?: number;
  /** The same whole number gives the same shake. Default 0. */
  seed?: number;
}

/**
 * Shakes the camera, on top of whatever else moves the camera, and leaves the pose where it was.
 * Input does not end it, and several add up. Under reduced motion it does nothing.
 *
 * @returns Resolves to `'finished'`, or to `'interrupted'` by `stop`, the signal or `dispose`.
 */
export function shake(controls: Controls, options: ShakeOptions = {}): Promise<Outcome> {
  checkControls(controls);
  onlyKeys('options', options, ['angle', 'distance', 'duration', 'frequency', 'seed', 'signal', 'essential']);
  const { angle = 0.03, distance = 0, duration = 0.6, frequency = 12, seed = 0, signal, essential } = options;
  nonNegative('angle', angle);
  warnOfDegrees("a shake's 'angle'", [angle], Math.PI / 2);
  nonNegative('distance', distance);
  nonNegative('duration', duration);
  positive('frequency', frequency);
  finite('seed', seed);
  if (isReduced(controls, options)) return Promise.resolve('finished');
  let time = 0;

  return runFeature(controls, 'shake', signal, (_, finish) => ({
    stage: 'shake',
    adjust(camera, seconds) {
      time += seconds;
      if (time >= duration - CLOCK_ROUNDING || (controls.reducedMotion && !essential)) return finish();
      const strength = (1 - time / duration) ** 2;
      tremble(camera, { angle, distance, seed }, (axis) => strength * noise(axis, 2 * frequency * time));
      return true;
    },
  }));
}
