import { hasPerspective } from '../../camera/lenses.js';
import { NOISE } from '../../math/arithmetic.js';
import { flag, onlyKeys, positive } from '../../math/checks.js';
import { minus, times } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { unproject } from '../../queries/project.js';
import type { Goal } from '../goal.js';
import type { Mode } from '../mode.js';
import { POLE_TO_POLE } from '../turning.js';
import { turntable, yawSign } from './turntable.js';

export interface OrbitModeOptions {
  /**
   * Lets the camera orbit over the top and turn upside down. Default false: it stops at straight down and
   * straight up.
   */
  overPoles?: boolean;
  /**
   * Infinite dolly: within this distance in world units, dollying in pushes the target ahead, so that it
   * never slows to a halt. Default off.
   */
  throughTarget?: number;
}

/**
 * Orbit controls, the default mode: the camera circles its target like a turntable, with a level horizon.
 * Keys and sticks orbit, pan and dolly.
 *
 * @example
 * ```ts
 * controls.setMode(orbitMode({ throughTarget: 0.5 }));
 * ```
 */
export function orbitMode(options: OrbitModeOptions = {}): Mode {
  const { overPoles = false, throughTarget } = onlyKeys('options', options, ['overPoles', 'throughTarget']);
  const pitchRange: Vec2 = flag('overPoles', overPoles) ? [-Infinity, Infinity] : POLE_TO_POLE;
  const closest = throughTarget === undefined ? 0 : positive('throughTarget', throughTarget);
  /** How far each goal has pushed its target, in multiples of `closest`, so that a dolly out retraces it. */
  const pushed = new WeakMap<Goal, number>();

  function orbit(goal: Goal, yaw: number, pitch: number): void {
    if (closest) pushed.delete(goal);
    if (overPoles) goal.orbit(yaw * yawSign(goal), pitch, pitchRange);
    else goal.orbit(yaw, pitch);
  }

  function dolly(goal: Goal, factor: number, pixel?: Vec2): void {
    if (!closest || !hasPerspective(goal.camera.lens)) {
      goal.dolly(factor, pixel);
      return;
    }
    if (goal.camera.distance < closest) goal.setDistance(closest);
    const spare = Math.log(goal.camera.distance / closest);
    const before = spare < NOISE ? (pushed.get(goal) ?? 0) : 0;
    const after = Math.max(before - spare - Math.log(factor), 0);
    pushed.set(goal, after);
    const push = () => {
      const { camera } = goal;
      const ahead: Vec3 = pixel ? unproject(camera, [...pixel, closest]) : camera.target;
      goal.translate(times(minus(ahead, camera.position), after - before));
    };
    if (after < before) push();
    goal.dolly(factor * Math.exp(after - before), pixel);
    if (after > before) push();
  }

  return turntable(orbit, dolly, pitchRange);
}
