// Where in the picture a subject is kept.
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import type { Goal } from '../../controls/goal.js';
import { read, within } from '../../math/checks.js';
import { plus, times } from '../../math/tuples.js';
import type { Vec2, Vec3 } from '../../math/types.js';
import { viewHeight, viewWidth } from '../../queries/measures.js';
import { pictureOf } from '../../queries/picture.js';

export const MIDDLE: Vec2 = [0.5, 0.5];

/** How far out a subject may lag, where 1 is the picture's edge. */
const HARD_LIMIT = 0.9;

export interface Composition {
  readonly subject: Vec3;
  readonly screenPosition: Vec2;
  readonly deadZone: Vec2;
  readonly lockOn?: Vec3;
}

/** What is being followed and aimed at, for guides to show. The goal is the key, since all features share it. */
export const compositions = /* @__PURE__ */ new WeakMap<Goal, { follow?: Composition; aim?: Composition }>();

export function noteComposition(goal: Goal, by: 'follow' | 'aim', composition?: Composition): void {
  compositions.set(goal, { ...compositions.get(goal), [by]: composition });
}

/** Two fractions of the view, each from 0 to 1. */
export function checkFractions(name: string, fractions: Vec2 | readonly number[], parts = ['x', 'y']): Vec2 {
  const [across, down] = read(name, fractions, new Float64Array(2));
  return [within(`${name}'s ${parts[0]}`, across, 0, 1), within(`${name}'s ${parts[1]}`, down, 0, 1)];
}

/** From the target to the point of its plane that is seen at a screen position, as (right, up). */
export function offsetOf(camera: ReadonlyCamera, [x, y]: Vec2): Vec2 {
  const [, , width, height] = pictureOf(camera);
  const { distance, viewport } = camera;
  return [
    ((x - 0.5) * viewWidth(camera, distance) * width) / viewport[0] || 0,
    ((0.5 - y) * viewHeight(camera, distance) * height) / viewport[1] || 0,
  ];
}

/** The same in the world. */
export function worldOffsetOf(camera: ReadonlyCamera, screenPosition: Vec2): Vec3 {
  const [right, up] = offsetOf(camera, screenPosition);
  return plus(times(camera.right, right), times(camera.up, up));
}

/** How far out a subject may go that was so far out before. One that was outside the picture is not held. */
export function mostOutness(
  before: number,
  { screenPosition, deadZone }: Omit<Composition, 'subject'>,
): number {
  const byZone = screenPosition.map((at, i) => Math.abs(2 * at - 1) + deadZone[i]);
  return before > 1 ? Infinity : Math.max(before, Math.min(Math.max(HARD_LIMIT, ...byZone), 1 - 1e-6));
}
