// The default mode. `orbitMode` adds its options to this, so that a program without them does not bundle them.
import { NOISE } from '../../math/arithmetic.js';
import { dot } from '../../math/tuples.js';
import type { Vec2 } from '../../math/types.js';
import type { Goal } from '../goal.js';
import type { Mode } from '../mode.js';
import { dollyStride, panStride, TURN_SPEED, yawOfTwist } from './shared.js';

/** Upside down, the world's up points down the screen, and a sideways drag would run backwards. */
export const yawSign = ({ camera }: Goal): number => (dot(camera.up, camera.worldUp) < -NOISE ? -1 : 1);

export function turntable(
  orbit = (goal: Goal, yaw: number, pitch: number) => goal.orbit(yaw, pitch),
  dolly = (goal: Goal, factor: number, pixel?: Vec2) => goal.dolly(factor, pixel),
  pitchRange?: Vec2,
): Mode {
  return {
    drag: 'orbit',
    enter: (goal) => orbit(goal, 0, 0),
    orbit,
    lookAround: (goal, yaw, pitch) => goal.lookAround(yaw * yawSign(goal), pitch, pitchRange),
    twist: (goal, angle) => goal.orbit(yawOfTwist(goal, angle), 0, pitchRange),
    dolly,
    drive(goal, rates, seconds) {
      const { forward, right, up, yaw, pitch } = rates;
      const stride = panStride(goal, rates, seconds);
      if (yaw || pitch) orbit(goal, yaw * TURN_SPEED * seconds, pitch * TURN_SPEED * seconds);
      if (right || up) goal.pan(-right * stride, up * stride);
      if (forward) dolly(goal, dollyStride(forward, seconds));
    },
  };
}
