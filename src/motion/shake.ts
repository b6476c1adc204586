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
  /** The starting amplitude of yaw, pitch and roll, in radians. Default 0.03. */
  angle?: number;
  /** The starting amplitude of the eye's movement along each of its axes, in world units. Default 0. */
  distance?: number;
  /** The seconds until the shake has died away. Default 0.6. */
  duration?: number;
  /** Roughly how many times it swings per second. Default 12. */
  frequency?: number;
  /** The random seed, a whole number. The same seed gives the same shake. Default 0. */
  seed?: number;
}

/**
 * Camera shake that dies away, as for an explosion or an impact. It is added on top of any other motion, and
 * leaves no lasting change. Input does not end it, and several shakes add up. It does nothing while
 * `controls.reducedMotion` is set, unless it is `essential`.
 *
 * @returns A promise of `'finished'`, or of `'interrupted'` after `controls.stop()`, the signal or `dispose`.
 * @throws RangeError or TypeError for a negative size or duration, or a frequency that is not positive.
 * @example
 * ```ts
 * shake(controls, { angle: 0.05, duration: 0.4 });
 * ```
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
