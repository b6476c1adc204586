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

export interface ShakeOptions extends TimedOptions {
  /** The most that yaw, pitch and roll each stray at first, in radians. Default 0.03. */
  angle?: number;
  /** Seconds until it has died away. Default 0.6. */
  duration?: number;
  /** Roughly how many swings it makes a second. Default 12. */
  frequency?: number;
  /** The same whole number gives the same shake. Default 0. */
  seed?: number;
}

/** From -1 to 1, and unrelated for neighbouring arguments. */
function hash(seed: number, index: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  for (let round = 0; round < 2; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return bits / 2 ** 31;
}

/** Smooth noise from -1 to 1 that starts at 0. */
function noise(seed: number, time: number): number {
  const index = Math.floor(time);
  const t = time - index;
  const [from, to] = [index, index + 1].map((i) => (i ? hash(seed, i) : 0));
  return from + (to - from) * t * t * (3 - 2 * t);
}

/**
 * Shakes the gaze, on top of whatever else moves the camera, and leaves the pose where it was.
 * Input does not end it, and several add up. Under reduced motion it does nothing.
 *
 * @returns Resolves to `'finished'`, or to `'interrupted'` by `stop`, the signal or `dispose`.
 */
export function shake(controls: Controls, options: ShakeOptions = {}): Promise<Outcome> {
  checkControls(controls);
  onlyKeys('options', options, ['angle', 'duration', 'frequency', 'seed', 'signal', 'essential']);
  const { angle = 0.03, duration = 0.6, frequency = 12, seed = 0, signal } = options;
  nonNegative('angle', angle);
  warnOfDegrees("a shake's 'angle'", [angle], Math.PI / 2);
  nonNegative('duration', duration);
  positive('frequency', frequency);
  finite('seed', seed);
  if (isReduced(controls, options)) return Promise.resolve('finished');
  let time = 0;

  return runFeature(controls, 'shake', signal, (_, finish) => ({
    stage: 'shake',
    adjust(camera, seconds) {
      time += seconds;
      if (time >= duration - CLOCK_ROUNDING) return finish();
      const strength = angle * (1 - time / duration) ** 2;
      const [yaw, pitch, roll] = [0, 1, 2].map((i) => strength * noise(3 * seed + i, 2 * frequency * time));
      // A land camera would not roll.
      camera.setMovement('aircraft');
      camera.yaw(yaw);
      camera.pitch(pitch);
      camera.roll(roll);
      return true;
    },
  }));
}
