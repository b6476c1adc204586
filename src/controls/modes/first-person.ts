// What the modes that turn about the eye have in common.
import type { Vec2 } from '../../math/types.js';
import { pickRay } from '../../queries/project.js';
import type { Goal } from '../goal.js';
import type { Rates } from '../mode.js';
import { TURN_SPEED } from './shared.js';

/** The seconds of travel that a dolly to half the distance stands for. */
const SECONDS_A_HALVING = 1.5;

export const travelOfDolly = (factor: number, speed: number): number =>
  -Math.log2(factor) * SECONDS_A_HALVING * speed;

/** The direction that is seen at a pixel. */
export const directionAt = (goal: Goal, [x, y]: Vec2) => pickRay(goal.camera, x, y).direction;

/** Travels between two half turns, so that a curve has the same radius in long slices of time as in short ones. */
export function driveBody(
  { forward, right, up, yaw, pitch, roll }: Rates,
  seconds: number,
  speed: number,
  turn: (yaw: number, pitch: number, roll: number) => void,
  travel: (right: number, up: number, forward: number) => void,
): void {
  const angle = (TURN_SPEED * seconds) / 2;
  const stride = speed * seconds;
  if (yaw || pitch || roll) turn(yaw * angle, pitch * angle, roll * angle);
  if (right || up || forward) travel(right * stride, up * stride, forward * stride);
  if (yaw || pitch || roll) turn(yaw * angle, pitch * angle, roll * angle);
}
