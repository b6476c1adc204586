import { finite, nonNegative, onlyKeys } from '../../math/checks.js';
import { warnOfDegrees } from '../../math/warnings.js';
import { defineFeature, withRecipe } from '../define-feature.js';
import type { Feature } from '../feature.js';

export interface AutoRotateOptions {
  /** Radians of yaw per second; negative turns the other way. Default 0.2, about one turn in 30 seconds. */
  speed?: number;
  /** How many seconds after the last input the rotation resumes. Default 3. */
  delay?: number;
}

/**
 * A feature that orbits the camera like a turntable while nothing else moves it. It starts at once, and is
 * off while `controls.reducedMotion` is set.
 *
 * @throws RangeError if `speed` is not finite or `delay` is negative.
 * @example
 * ```ts
 * controls.addFeature(autoRotate({ speed: 0.5, delay: 2 }));
 * ```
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
