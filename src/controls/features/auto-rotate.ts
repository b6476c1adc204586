import { finite, nonNegative, onlyKeys } from '../../math/checks.js';
import { warnOfDegrees } from '../../math/warnings.js';
import { defineFeature, withRecipe } from '../define-feature.js';
import type { Feature } from '../feature.js';

export interface AutoRotateOptions {
  /** Radians of yaw a second. Default 0.2, about a turn in half a minute. */
  speed?: number;
  /** The seconds without input after which it starts again. Default 3. */
  delay?: number;
}

/**
 * Orbits while nothing else moves the camera, from the start. It is off while `controls.reducedMotion` is set.
 *
 * @throws RangeError if `speed` is not finite or `delay` is negative.
 */
export function autoRotate(options: AutoRotateOptions = {}): Feature {
  const { speed = 0.2, delay = 3 } = onlyKeys('options', options, ['speed', 'delay']);
  finite('speed', speed);
  nonNegative('delay', delay);
  warnOfDegrees("autoRotate's 'speed'", [speed], 2 * Math.PI);
  const feature = defineFeature('autoRotate', (controls, context) => {
    let wait = 0;
    return {
      advance(_, seconds) {
        if (controls.reducedMotion || context.isSteering) return false;
        if (context.playing) return true;
        if (seconds > wait) controls.orbit(speed * (seconds - wait), 0);
        wait = Math.max(wait - seconds, 0);
        return true;
      },
      interrupt() {
        wait = delay;
      },
      dispose: controls.on('end', context.requestUpdate),
    };
  });
  return withRecipe(autoRotate, options, feature);
}
