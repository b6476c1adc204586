import { onlyKeys, within } from '../../math/checks.js';
import type { Vec2 } from '../../math/types.js';
import type { Goal } from '../goal.js';
import type { Mode } from '../mode.js';
import { FLAT_MAP } from './flat-map.js';
import { dollyStride, panStride, TURN_SPEED, yawOfTwist } from './shared.js';

export interface MapModeOptions {
  /** How far the view may tilt from straight down, in radians from 0 to π/2. Default 1.48 (85 degrees). */
  maxTilt?: number;
}

const movesOf = (goal: Goal) => goal.rules.globe?.rules.map ?? FLAT_MAP;

/**
 * Map controls: a drag moves the ground under the cursor, and tilt is limited. Keys and sticks travel over
 * the ground, and the `up` rate dollies out.
 *
 * @throws RangeError if `maxTilt` is not from 0 to π/2.
 * @example
 * ```ts
 * controls.setMode(mapMode({ maxTilt: Math.PI / 3 }));
 * ```
 */
export function mapMode(options: MapModeOptions = {}): Mode {
  const { maxTilt = (85 * Math.PI) / 180 } = onlyKeys('options', options, ['maxTilt']);
  const pitchRange: Vec2 = [-Math.PI / 2, within('maxTilt', maxTilt, 0, Math.PI / 2) - Math.PI / 2];
  const orbit = (goal: Goal, yaw: number, pitch: number) => goal.orbit(yaw, pitch, pitchRange);
  return {
    drag: 'pan',
    enter: (goal) =>
      goal.rules.input.wasBody ? movesOf(goal).lookDown(goal, pitchRange) : orbit(goal, 0, 0),
    orbit,
    lookAround: (goal, yaw, pitch) => goal.lookAround(yaw, pitch, pitchRange),
    twist: (goal, angle) => orbit(goal, yawOfTwist(goal, angle), 0),
    pan: (goal, dx, dy) => movesOf(goal).pan(goal, dx, dy),
    dolly: (goal, factor, pixel) => movesOf(goal).dolly(goal, factor, pixel),
    zoom: (goal, factor, pixel) => movesOf(goal).zoom(goal, factor, pixel),
    focus: (goal, pixel) => movesOf(goal).focus(goal, pixel),
    drive(goal, rates, seconds) {
      const { forward, right, up, yaw, pitch } = rates;
      const stride = panStride(goal, rates, seconds);
      const halfTurn = () =>
        orbit(goal, (yaw * TURN_SPEED * seconds) / 2, (pitch * TURN_SPEED * seconds) / 2);
      if (yaw || pitch) halfTurn();
      if (right || forward) movesOf(goal).glide(goal, -right * stride, forward * stride);
      if (yaw || pitch) halfTurn();
      if (up) movesOf(goal).dolly(goal, dollyStride(-up, seconds));
    },
  };
}
