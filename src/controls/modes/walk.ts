import { callback, HUGE, onlyKeys, positive } from '../../math/checks.js';
import { dot, lengthOf, minus, times } from '../../math/tuples.js';
import type { Ray } from '../../math/types.js';
import type { Goal } from '../goal.js';
import type { Mode } from '../mode.js';
import { immediate } from '../picking.js';
import { directionAt, driveBody, travelOfDolly } from './first-person.js';
import { RUN_FACTOR } from './shared.js';

export interface WalkModeOptions {
  /** World units per second. Default 2. */
  speed?: number;
  /** The speed while the run key (Shift) is down. Default three times `speed`. */
  runSpeed?: number;
  /** The eye's height above the ground, in world units. Default 1.7. */
  eyeHeight?: number;
  /**
   * Your ray cast for following terrain. It gets a ray from the eye straight down, and returns the distance
   * to the ground, which is negative if the eye is under it. Without it, or where it returns `undefined`, the
   * camera keeps its height and the `up` rate changes that.
   */
  ground?: (ray: Ray) => number | undefined;
}

/**
 * First-person controls (WASD and mouse look): the camera stays upright, and walks at full speed even while
 * it looks up or down. In this mode `orbit` turns on the spot, and `dolly` walks forward or back.
 *
 * @throws RangeError if a speed or `eyeHeight` is not positive; TypeError if `ground` is not a function.
 * @example
 * ```ts
 * controls.setMode(walkMode({ speed: 3, ground: ({ origin }) => origin[1] })); // a floor at y = 0
 * ```
 */
export function walkMode(options: WalkModeOptions = {}): Mode {
  onlyKeys('options', options, ['speed', 'runSpeed', 'eyeHeight', 'ground']);
  const { speed = 2, runSpeed = RUN_FACTOR * speed, eyeHeight = 1.7, ground } = options;
  positive('speed', speed);
  positive('runSpeed', runSpeed);
  positive('eyeHeight', eyeHeight);
  if (ground !== undefined) callback('ground', ground);

  /** The last answer of `ground` for each goal, which serves until the walker moves or the scene is surveyed. */
  const footings = new WeakMap<Goal, { place: string; drop?: number }>();

  /** Within an update the eye may have run into a table that collisions will then keep it from. */
  const walkerOf = ({ rules, shown }: Goal) => (rules.features?.sweeps ? rules.record.previous : shown);
  const placeOf = (goal: Goal) => `${walkerOf(goal).position} ${walkerOf(goal).worldUp}`;

  /** The ground is felt where the walker is. Its goal runs ahead, and may be over a table. */
  function feelGround(goal: Goal): number | undefined {
    const { position, worldUp } = walkerOf(goal);
    const drop = immediate('ground', ground?.({ origin: [...position], direction: [...times(worldUp, -1)] }));
    footings.set(goal, { place: placeOf(goal), drop });
    return drop;
  }

  /** A walker that the program has put in the air stays there, so only a change of the ground counts. */
  function hasGroundMoved(goal: Goal): boolean {
    const last = footings.get(goal);
    return !Object.is(feelGround(goal), last?.drop) && last?.place === placeOf(goal);
  }

  function stand(goal: Goal): boolean {
    // What the eye rides on decides its height.
    if (goal.rules.features?.isTracking) return false;
    const { position, worldUp } = walkerOf(goal);
    const last = footings.get(goal);
    const drop = last?.place === placeOf(goal) ? last.drop : feelGround(goal);
    if (typeof drop !== 'number' || !(Math.abs(drop) <= HUGE)) return false;
    const rise = dot(minus(position, goal.camera.position), worldUp) - drop + eyeHeight;
    // Far from the origin, as on a planet, rounding alone would keep the walker bobbing.
    if (Math.abs(rise) > 1e-9 * eyeHeight + 1e-14 * lengthOf(position)) goal.walk(0, rise, 0);
    return false;
  }

  return {
    drag: 'look',
    body: true,
    eyeHeight,
    speed,
    ground,
    enter(goal) {
      footings.delete(goal);
      goal.lookAround(0, 0);
    },
    orbit: (goal, yaw, pitch) => goal.lookAround(yaw, pitch),
    dolly: (goal, factor) => goal.walk(0, 0, travelOfDolly(factor, speed)),
    focus(goal, pixel) {
      const { right, up, forward, worldUp } = goal.camera;
      const direction = directionAt(goal, pixel);
      const { pitch } = goal.camera.getAngles();
      const ahead = dot(direction, forward) * Math.cos(pitch) - dot(direction, up) * Math.sin(pitch);
      const aside = dot(direction, right);
      const wantedPitch = Math.atan2(dot(direction, worldUp), Math.hypot(ahead, aside));
      goal.lookAround(Math.atan2(aside, ahead), wantedPitch - pitch);
    },
    drive(goal, rates, seconds) {
      const turn = (yaw: number, pitch: number) => goal.lookAround(yaw, pitch);
      driveBody(rates, seconds, rates.run ? runSpeed : speed, turn, goal.walk.bind(goal));
    },
    settle: ground && stand,
    survey: ground && hasGroundMoved,
  };
}
