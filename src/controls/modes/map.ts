import { hasPerspective } from '../../camera/lenses.js';
import { onlyKeys, within } from '../../math/checks.js';
import type { Vec2 } from '../../math/types.js';
import { pickRay, project } from '../../queries/project.js';
import type { Goal } from '../goal.js';
import type { Mode } from '../mode.js';
import { pointAlong } from '../picking.js';
import { FLAT_MAP } from './flat-map.js';
import { dollyStride, panStride, TURN_SPEED, yawOfTwist } from './shared.js';

export interface MapModeOptions {
  /** How far the view may tilt from straight down, in radians from 0 to π/2. Default 1.48 (85 degrees). */
  maxTilt?: number;
}

const movesOf = (goal: Goal) => goal.rules.globe?.rules.map ?? FLAT_MAP;

/** Zooms about the middle, and pans the ground back to the pixel. A slide across the gaze would lift the target. */
function zoom(goal: Goal, factor: number, pixel?: Vec2): void {
  const { camera, drag, rules } = goal;
  if (!hasPerspective(camera.lens)) movesOf(goal).dolly(goal, 1 / factor, pixel);
  else if (!pixel || rules.features?.holdsTarget) goal.zoom(factor);
  else {
    const ray = pickRay(camera, ...pixel);
    const point = rules.picking.castOrRecall(pixel, camera);
    goal.zoom(factor);
    const [x, y] = project(camera, pointAlong(ray, camera.distance));
    goal.drag = { start: [x, y], cursor: [x, y], point, total: [0, 0] };
    movesOf(goal).pan(goal, pixel[0] - x, pixel[1] - y);
    goal.drag = drag;
    if (point) rules.picking.anchorOn(point);
  }
}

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
    zoom,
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
