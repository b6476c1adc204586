// The speeds and the arithmetic that modes have in common.
import { dot } from '../../math/tuples.js';
import type { Goal } from '../goal.js';
import type { Rates } from '../mode.js';

/** Radians a second at full rate. */
export const TURN_SPEED = Math.PI / 2;
/** How many times faster the run key makes travel. */
export const RUN_FACTOR = 3;

/** Viewport heights a second, and doublings of the distance a second. */
const PAN_SPEED = 0.75;
const DOLLY_SPEED = 2;

/** The pixels that full rate pans by in so many seconds. */
export const panStride = (goal: Goal, rates: Rates, seconds: number): number =>
  PAN_SPEED * goal.shown.viewport[1] * seconds * (rates.run ? RUN_FACTOR : 1);

/** The factor that a rate dollies by in so many seconds. */
export const dollyStride = (rate: number, seconds: number): number => 2 ** (-DOLLY_SPEED * rate * seconds);

/** The yaw that turns the ground clockwise on screen, whether it is seen from above or from below. */
export function yawOfTwist({ camera }: Goal, angle: number): number {
  return dot(camera.forward, camera.worldUp) > 0 ? angle : -angle;
}
