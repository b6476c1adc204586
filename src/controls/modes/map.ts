import { onlyKeys, within } from '../../math/checks.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { project, unproject } from '../../queries/project.js';
import { type Goal, NOISE } from '../goal.js';
import type { Mode } from '../mode.js';
import { along, dollyStride, panStride, TURN_SPEED, yawOfTwist } from './shared.js';

export interface MapModeOptions {
  /** How far the gaze may tilt from straight down, in radians up to π/2. Default 85 degrees. */
  maxTilt?: number;
}

/** How many times the target's distance the ground is held out to. Beyond, a pixel would fling the map. */
const REACH = 20;

const minus = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/**
 * The depth at which a pixel shows the ground: the level plane through the grabbed point or the target.
 * Nothing for the sky, and for ground that is out of reach.
 */
function groundDepth({ camera, drag }: Goal, [x, y]: Vec2): number | undefined {
  const { worldUp, distance, target, lens } = camera;
  const start = unproject(camera, [x, y, 0]);
  const climb = along(minus(unproject(camera, [x, y, distance]), start), worldUp) / distance;
  const depth = along(minus(drag?.point ?? target, start), worldUp) / climb;
  const isSeen = depth > NOISE * distance || lens.kind === 'orthographic';
  return isSeen && Math.abs(depth) < REACH * distance ? depth : undefined;
}

/** Moves over the ground at the scale of the target, as if the map were seen from above. */
function glide(goal: Goal, dx: number, dy: number): void {
  const { camera } = goal;
  const [x, y, depth] = project(camera, camera.target);
  const offset = minus(unproject(camera, [x + dx, y + dy, depth]), camera.target);
  goal.walk(-along(offset, camera.right), 0, -along(offset, camera.up));
}

function pan(goal: Goal, dx: number, dy: number): void {
  const { camera, drag } = goal;
  const [x, y] = drag?.cursor ?? project(camera, camera.target);
  const from = groundDepth(goal, [x, y]);
  const to = groundDepth(goal, [x + dx, y + dy]);
  const grabbedSky = drag && groundDepth(goal, drag.start) === undefined;
  if (from === undefined || to === undefined || grabbedSky) glide(goal, dx, dy);
  else goal.translate(minus(unproject(camera, [x, y, from]), unproject(camera, [x + dx, y + dy, to])));
}

/** Runs a move that is aimed at a pixel, with the ground there standing in for a missed pick. */
function onGround(goal: Goal, pixel: Vec2 | undefined, move: (missDepth?: number) => void): void {
  const { target, worldUp, forward, lens } = goal.camera;
  const depth = pixel && groundDepth(goal, pixel);
  move(depth !== undefined && depth > 0 ? depth : undefined);
  // An orthographic zoom slides across the gaze, which lifts the target. Sliding along it shows nothing.
  const descent = -along(forward, worldUp);
  if (lens.kind !== 'orthographic' || descent < 1 / REACH) return;
  goal.slide(0, 0, along(minus(goal.camera.target, target), worldUp) / descent);
}

/** A map: drags move the ground under the cursor, and tilt is limited. Rates travel over it; `up` dollies out. */
export function mapMode(options: MapModeOptions = {}): Mode {
  const { maxTilt = (85 * Math.PI) / 180 } = onlyKeys('options', options, ['maxTilt']);
  const pitchRange: Vec2 = [-Math.PI / 2, within('maxTilt', maxTilt, 0, Math.PI / 2) - Math.PI / 2];
  const orbit = (goal: Goal, yaw: number, pitch: number) => goal.orbit(yaw, pitch, pitchRange);
  return {
    drag: 'pan',
    enter: (goal) => orbit(goal, 0, 0),
    orbit,
    lookAround: (goal, yaw, pitch) => goal.lookAround(yaw, pitch, pitchRange),
    twist: (goal, angle) => orbit(goal, yawOfTwist(goal, angle), 0),
    pan,
    dolly: (goal, factor, pixel) => onGround(goal, pixel, (depth) => goal.dolly(factor, pixel, depth)),
    focus: (goal, pixel) => onGround(goal, pixel, (depth) => goal.focus(pixel, depth)),
    drive(goal, rates, seconds) {
      const { forward, right, up, yaw, pitch } = rates;
      const stride = panStride(goal, rates, seconds);
      const halfTurn = () =>
        orbit(goal, (yaw * TURN_SPEED * seconds) / 2, (pitch * TURN_SPEED * seconds) / 2);
      if (yaw || pitch) halfTurn();
      if (right || forward) glide(goal, -right * stride, forward * stride);
      if (yaw || pitch) halfTurn();
      if (up) goal.dolly(dollyStride(-up, seconds));
    },
  };
}
