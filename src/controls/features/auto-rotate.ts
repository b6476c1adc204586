import { finite, nonNegative, onlyKeys } from '../../math/checks.js';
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
  return {
    feature: 'autoRotate',
    install(rig) {
      let wait = 0;
      const isIdle = () => !rig.reducedMotion && !rig.playing && rig.gestures.size === 0;
      return {
        interrupt() {
          wait = delay;
        },
        feed(seconds) {
          if (!isIdle()) return;
          if (seconds > wait) rig.step('orbit', Float64Array.of(speed * (seconds - wait), 0));
          wait = Math.max(wait - seconds, 0);
        },
        isBusy: isIdle,
      };
    },
  };
}
