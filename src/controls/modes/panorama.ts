import { clamp, smoothStep, wrapAngle } from '../../math/arithmetic.js';
import { between, distanceBetween, plus } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { viewHeight } from '../../queries/measures.js';
import { bearingOf, pitchFor, sightAt } from '../../queries/picture.js';
import { pickRay, project } from '../../queries/project.js';
import type { Goal } from '../goal.js';
import type { Mode } from '../mode.js';
import { dollyStride, panStride } from './shared.js';

/** The tangent of half of the widest angle that input may open the lens to: 120 degrees from top to bottom. */
const WIDEST = Math.sqrt(3);
/** How near to a pole, as a share of the view's height, a grabbed direction begins to slip. */
const POLE = 0.15;
/** A drag is followed in steps of this share of the view's height, so that it slips alike however it is cut up. */
const STEP = 0.005;
const QUARTER = Math.PI / 2;

/** The view's height at a depth of 1. */
const spreadOf = ({ camera }: Goal) => viewHeight(camera, camera.distance) / camera.distance;

function middleOf({ camera }: Goal): Vec2 {
  const [x, y] = project(camera, camera.target);
  return [x, y];
}

/** The yaw and the pitch that show at one sight what is now at another. Near a pole they only turn that way. */
function turnBetween(from: Vec3, to: Vec3, pitch: number, spread: number): number[] {
  const [yaw, elevation] = bearingOf(from, pitch);
  const toPitch = clamp(pitchFor(to, elevation), -QUARTER, QUARTER);
  const exact = [wrapAngle(yaw - bearingOf(to, toPitch)[0]), toPitch - pitch];
  const loose = [0, 1].map((i) => (from[i] - to[i]) / from[2]);
  // No level turn moves what lies on the line across the screen through a pole.
  const ahead = (Math.cos(elevation) * Math.cos(yaw)) / (POLE * Math.min(spread, 1));
  const grip = smoothStep(clamp(2 * ahead - 1, 0, 1));
  return exact.map((angle, i) => angle * grip + loose[i] * (1 - grip));
}

/** Turns so that what is at one pixel comes to another. */
function carry(goal: Goal, from: Vec2, to: Vec2): void {
  const { camera } = goal;
  const [start, end] = [from, to].map((pixel) => sightAt(camera, pixel));
  const spread = spreadOf(goal);
  const way = distanceBetween(start, end) / camera.distance;
  const steps = clamp(Math.ceil(way / spread / STEP), 1, 1000);
  const { pitch } = camera.getAngles();
  let [yaw, rise] = [0, 0];
  for (let i = 0; i < steps; i++) {
    const turn = turnBetween(
      between(start, end, i / steps),
      between(start, end, (i + 1) / steps),
      pitch + rise,
      spread,
    );
    yaw += turn[0];
    rise = clamp(rise + turn[1], -QUARTER - pitch, QUARTER - pitch);
  }
  goal.lookAround(yaw, rise);
}

function zoom(goal: Goal, factor: number, pixel?: Vec2): void {
  const { camera } = goal;
  const ray = pixel && pickRay(camera, ...pixel);
  goal.zoom(Math.max(factor, Math.min(spreadOf(goal) / 2 / WIDEST, 1)));
  if (!ray) return;
  const [x, y] = project(camera, plus(ray.origin, ray.direction));
  carry(goal, [x, y], pixel);
}

/**
 * Panorama controls, for a 360-degree photograph or video: the eye never moves. A drag holds the grabbed direction
 * under the cursor with a level horizon, and lets it slip near a pole. The wheel and a pinch zoom the lens toward
 * the cursor, out to 120 degrees. The drag is the `pan` command, so `allow: { pan: false }` switches it off.
 *
 * @example
 * ```ts
 * controls.setMode(panoramaMode());
 * ```
 */
export function panoramaMode(): Mode {
  return {
    drag: 'pan',
    body: true,
    enter: (goal) => goal.lookAround(0, 0),
    orbit(goal, yaw, pitch) {
      // A drag that would orbit a whole turn across the view moves the picture along instead.
      const scale = goal.drag ? -spreadOf(goal) / (2 * Math.PI) : 1;
      goal.lookAround(yaw * scale, pitch * scale);
    },
    pan(goal, dx, dy) {
      const [x, y] = goal.drag?.cursor ?? middleOf(goal);
      carry(goal, [x, y], [x + dx, y + dy]);
    },
    dolly: (goal, factor, pixel) => zoom(goal, 1 / factor, pixel),
    dollyZoom: (goal, factor) => zoom(goal, 1 / factor),
    zoom,
    focus(goal, pixel) {
      const { pitch } = goal.camera.getAngles();
      const [yaw, elevation] = bearingOf(sightAt(goal.camera, pixel), pitch);
      goal.lookAround(yaw, elevation - pitch);
    },
    drive(goal, rates, seconds) {
      const angle =
        (2 * Math.atan(spreadOf(goal) / 2) * panStride(goal, rates, seconds)) /
        (goal.camera.viewport[1] || 1);
      goal.lookAround(
        clamp(rates.yaw + rates.right, -1, 1) * angle,
        clamp(rates.pitch + rates.forward, -1, 1) * angle,
      );
      if (rates.up) zoom(goal, dollyStride(rates.up, seconds));
    },
  };
}
