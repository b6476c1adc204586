import type { Controls } from '../controls/controls.js';
import { fail, finite, nonNegative, onlyKeys, positive, readVec3 } from '../math/checks.js';
import { lengthOf, minus, plus, times } from '../math/tuples.js';
import type { Vec3, Vec3Like } from '../math/types.js';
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
  /**
   * Makes it a blast at this world point, which kicks the eye away from there by `distance`, by default 0.1, in
   * place of trembling it.
   */
  from?: Vec3Like;
  /** The distance in world units from that point to the eye at which the blast has faded to nothing. Default none. */
  range?: number;
}

interface Blast {
  readonly away: Vec3;
  /** From 1 at its source to 0 at its range. */
  readonly strength: number;
}

function blastAt(eye: Vec3, source: Vec3, range: number): Blast {
  const offset = minus(eye, source);
  const gap = lengthOf(offset);
  return { away: times(offset, gap ? 1 / gap : 0), strength: Math.max(1 - gap / range, 0) };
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
  onlyKeys('options', options, [
    'angle',
    'distance',
    'duration',
    'frequency',
    'seed',
    'from',
    'range',
    'signal',
    'essential',
  ]);
  const { from, range = Infinity, signal, essential } = options;
  const { angle = 0.03, distance = from ? 0.1 : 0, duration = 0.6, frequency = 12, seed = 0 } = options;
  nonNegative('angle', angle);
  warnOfDegrees("a shake's 'angle'", [angle], Math.PI / 2);
  nonNegative('distance', distance);
  nonNegative('duration', duration);
  positive('frequency', frequency);
  finite('seed', seed);
  const source = from === undefined ? from : readVec3('from', from);
  if (range !== Infinity && positive('range', range) && !source)
    fail('from', 'given with range', from, TypeError);
  if (isReduced(controls, options)) return Promise.resolve('finished');
  let time = 0;
  let blast: Blast | undefined;

  return runFeature(controls, 'shake', signal, (_, finish) => ({
    stage: 'shake',
    adjust(camera, seconds) {
      time += seconds;
      if (time >= duration - CLOCK_ROUNDING || (controls.reducedMotion && !essential)) return finish();
      // The eye that is seen may be a shot's, so the blast is measured here.
      blast ??= source && blastAt(camera.position, source, range);
      const strength = (blast?.strength ?? 1) * (1 - time / duration) ** 2;
      if (strength === 0) return finish();
      const swings = 2 * frequency * time;
      tremble(
        camera,
        { angle, distance: blast ? 0 : distance, seed },
        (axis) => strength * noise(axis, swings),
      );
      // One push, which is at its height after half a swing.
      const push = distance * strength * swings * Math.exp(1 - swings);
      if (blast) camera.setPosition(plus(camera.position, times(blast.away, push)));
      return true;
    },
  }));
}
