import type { Mode } from '../mode.js';
import { dollyStride, panStride, TURN_SPEED } from './shared.js';

/**
 * Trackball controls: the scene rolls under the pointer like a ball, with no fixed up. Keys and sticks turn,
 * pan and dolly.
 *
 * @example
 * ```ts
 * controls.setMode(trackballMode());
 * ```
 */
export function trackballMode(): Mode {
  return {
    drag: 'orbit',
    orbit: (goal, yaw, pitch) => goal.tumble(yaw, pitch, 0),
    lookAround: (goal, yaw, pitch) => goal.steer(yaw, pitch, 0),
    twist: (goal, angle) => goal.tumble(0, 0, -angle),
    drive(goal, rates, seconds) {
      const { forward, right, up, yaw, pitch, roll } = rates;
      const angle = TURN_SPEED * seconds;
      const stride = panStride(goal, rates, seconds);
      if (yaw || pitch || roll) goal.tumble(yaw * angle, pitch * angle, roll * angle);
      if (right || up) goal.pan(-right * stride, up * stride);
      if (forward) goal.dolly(dollyStride(forward, seconds));
    },
  };
}
