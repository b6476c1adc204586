import { defineFeature, withRecipe } from '../controls/define-feature.js';
import type { Feature } from '../controls/feature.js';
import { finite, nonNegative, onlyKeys, positive } from '../math/checks.js';
import { warnOfDegrees } from '../math/warnings.js';
import { noise, tremble } from './tremor.js';

export interface HandheldOptions {
  /** The amplitude of yaw, pitch and roll, in radians. Default 0.01. */
  angle?: number;
  /** The amplitude of the eye's movement along each of its axes, in world units. Default 0. */
  distance?: number;
  /** Roughly how many times it sways per second. Default 0.5. */
  frequency?: number;
  /** The random seed, a whole number. The same seed gives the same motion. Default 0. */
  seed?: number;
}

/** A slow sway with a finer one on it. Their rates have no common beat, so the hand never stands still. */
const sway = (seed: number, time: number): number =>
  0.75 * noise(seed, time) + 0.25 * noise(seed + 0x10000, Math.E * time);

/**
 * A feature that adds a continuous, gentle camera shake, like a hand-held camera's. It changes only what is
 * shown, so the camera never drifts. It keeps `controls.active` true, and is off while
 * `controls.reducedMotion` is set.
 *
 * @throws RangeError or TypeError for a negative size, or a frequency that is not positive.
 * @example
 * ```ts
 * const remove = controls.addFeature(handheld({ angle: 0.01, distance: 0.02 }));
 * ```
 */
export function handheld(options: HandheldOptions = {}): Feature {
  onlyKeys('options', options, ['angle', 'distance', 'frequency', 'seed']);
  const { angle = 0.01, distance = 0, frequency = 0.5, seed = 0 } = options;
  nonNegative('angle', angle);
  warnOfDegrees("handheld's 'angle'", [angle], Math.PI / 2);
  nonNegative('distance', distance);
  positive('frequency', frequency);
  finite('seed', seed);
  const feature = defineFeature('handheld', (controls) => {
    let time = 0;
    return {
      stage: 'shake',
      adjust(camera, seconds) {
        // The noise starts at nothing, so it comes back with no jump.
        time = controls.reducedMotion ? 0 : time + seconds;
        if (time > 0) tremble(camera, { angle, distance, seed }, (axis) => sway(axis, 2 * frequency * time));
        return !controls.reducedMotion;
      },
    };
  });
  return withRecipe(handheld, options, feature);
}
