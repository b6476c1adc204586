// The straight line from what an orbiting camera looks at to its eye.
import type { Camera } from '../../../camera/camera.js';
import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import { after, rotationOf } from '../../../math/rotations.js';
import { cross, dot, lengthOf, minus, plus, times, unitOf } from '../../../math/tuples.js';
import type { Quat, Vec3 } from '../../../math/types.js';
import { rotateAbout } from '../../camera-moves.js';
import type { Probe, Wall } from './probe.js';

/** How many radii from a wall, along the arm, the eye may be held when it meets the wall at a glance. */
export const LONGEST_MARGIN = 4;

/** Radians up, and round to the right. */
export type Swing = readonly [rise: number, side: number];

/** An arm's foot is often on a surface, which must not count as a wall. */
export const skinOf = (radius: number): number => radius / 10;

/** The length below which the subject fills the view. */
export const comfortOf = (length: number, radius: number): number =>
  Math.min(length, Math.max(0.3 * length, 5 * radius));

/** The first wall that leaves an arm less than its length. Its distance is from the foot. */
export function wallAlong(
  { feel, radius }: Probe,
  foot: Vec3,
  direction: Vec3,
  length: number,
): Wall | undefined {
  const skin = skinOf(radius);
  const wall = feel(plus(foot, times(direction, skin)), direction, length + LONGEST_MARGIN * radius);
  return wall && { ...wall, distance: wall.distance + skin };
}

/** How long an arm can be, and keep the eye its radius from a wall that it meets at a distance. */
export function roomBefore(wall: Omit<Wall, 'point'> | undefined, direction: Vec3, radius: number): number {
  if (!wall) return Infinity;
  const margin = radius * Math.min(1 / Math.abs(dot(wall.normal, direction)), LONGEST_MARGIN);
  return Math.max(wall.distance - margin, skinOf(radius));
}

/** The axes of a turntable that is rolled as the camera is, so that its turns keep a level horizon level. */
export class Turntable {
  readonly #right: Vec3;
  readonly #up: Vec3;
  readonly #back: Vec3;
  /** How far the gaze looks down. */
  readonly dip: number;

  constructor(camera: ReadonlyCamera) {
    const { right, up, forward } = camera;
    this.dip = -camera.getAngles().pitch;
    const [cosine, sine] = [Math.cos(this.dip), Math.sin(this.dip)];
    this.#right = right;
    this.#up = minus(times(up, cosine), times(forward, sine));
    this.#back = minus(times(up, -sine), times(forward, cosine));
  }

  rotationOf([rise, side]: Swing): Quat {
    const [raise, turn] = [this.#up, this.#right].map((toward) => cross(this.#back, toward));
    return after(rotationOf(times(turn, side)), rotationOf(times(raise, rise)));
  }

  /** The swing from one arm to another. It stops at the poles, and turns less sideways near them. */
  swingBetween(from: Vec3, to: Vec3): Swing {
    const [a, b] = [from, to].map((arm) => {
      const [x, y, z] = [this.#right, this.#up, this.#back].map((axis) => dot(arm, axis));
      return [Math.atan2(y, Math.hypot(x, Math.max(z, 0))), Math.atan2(x, Math.max(z, lengthOf(arm) / 4))];
    });
    return [Math.min(Math.max(b[0] - a[0], -Math.PI / 2 - this.dip), Math.PI / 2 - this.dip), b[1] - a[1]];
  }
}

/** Swings a camera about a point, as far as takes one arm from that point to another. */
export function swingAs(camera: Camera, pivot: Vec3, from: Vec3, to: Vec3): void {
  const table = new Turntable(camera);
  rotateAbout(camera, pivot, table.rotationOf(table.swingBetween(from, to)));
}

/** The direction from a foot to a camera's eye. */
export function directionFrom(foot: Vec3, camera: ReadonlyCamera): Vec3 {
  const arm = minus(camera.position, foot);
  return lengthOf(arm) > 0 ? unitOf(arm) : times(camera.forward, -1);
}
