import { onlyKeys, positive } from '../../math/checks.js';
import { dot, times } from '../../math/tuples.js';
import type { Goal } from '../goal.js';
import type { Mode, Rates } from '../mode.js';
import { closedShare } from '../smoothing.js';
import { directionAt, driveBody, travelOfDolly } from './first-person.js';
import { RUN_FACTOR } from './shared.js';

export interface FlightModeOptions {
  /** World units per second. Default 5. */
  speed?: number;
  /** The speed while the run key (Shift) is down. Default three times `speed`. */
  runSpeed?: number;
  /**
   * Levels the horizon automatically: the seconds in which roll halves once the user stops rolling. By
   * default roll stays.
   */
  selfLevel?: number;
}

/** Radians of pitch beyond which a small turn swings the horizon round, so that levelling would spin. */
const STEEP = 1.4;
/** Radians of roll that are taken out at once. */
const ALMOST_LEVEL = 1e-3;

/**
 * Fly controls, with six degrees of freedom: the camera turns about its own axes and flies where it looks. In
 * this mode `orbit` turns on the spot, and `dolly` flies forward or back.
 *
 * @throws RangeError if an option is unknown or not positive.
 * @example
 * ```ts
 * controls.setMode(flightMode({ speed: 20, selfLevel: 0.5 }));
 * ```
 */
export function flightMode(options: FlightModeOptions = {}): Mode {
  onlyKeys('options', options, ['speed', 'runSpeed', 'selfLevel']);
  const { speed = 5, runSpeed = RUN_FACTOR * speed, selfLevel } = options;
  positive('speed', speed);
  positive('runSpeed', runSpeed);
  const halfLife = selfLevel === undefined ? 0 : positive('selfLevel', selfLevel);

  function levelWings(goal: Goal, rates: Rates, seconds: number): boolean {
    const { pitch, roll } = goal.camera.getAngles();
    // A held pitch may be a loop, whose upper half is upside down.
    if (rates.roll || rates.pitch || Math.abs(pitch) > STEEP || Math.abs(roll) < 1e-9) return false;
    const isLast = Math.abs(roll) < ALMOST_LEVEL;
    goal.steer(0, 0, -roll * (isLast ? 1 : closedShare(seconds, halfLife)));
    return !isLast;
  }

  const look = (goal: Goal, yaw: number, pitch: number) => goal.steer(yaw, pitch, 0);
  return {
    drag: 'look',
    body: true,
    orbit: look,
    lookAround: look,
    twist: (goal, angle) => goal.steer(0, 0, -angle),
    dolly(goal, factor, pixel) {
      const direction = pixel ? directionAt(goal, pixel) : goal.camera.forward;
      goal.translate(times(direction, travelOfDolly(factor, speed)));
    },
    focus(goal, pixel) {
      const { right, up, forward } = goal.camera;
      const [x, y, z] = [right, up, forward].map((axis) => dot(directionAt(goal, pixel), axis));
      const perUnit = Math.atan2(Math.hypot(x, y), z) / (Math.hypot(x, y) || 1);
      look(goal, x * perUnit, y * perUnit);
    },
    drive(goal, rates, seconds) {
      driveBody(rates, seconds, rates.run ? runSpeed : speed, goal.steer.bind(goal), goal.slide.bind(goal));
    },
    settle: halfLife ? levelWings : undefined,
  };
}
