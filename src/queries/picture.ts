// The picture: the part of the viewport that the insets leave uncovered.
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { clamp } from '../math/arithmetic.js';
import { dot, minus } from '../math/tuples.js';
import type { Vec2, Vec3, Vec3Like } from '../math/types.js';
import { project, unproject } from './project.js';

/** Its left and top, and its width and height, in pixels. Insets that leave nothing do not count. */
export function pictureOf({ viewport, insets: { left, right, top, bottom } }: ReadonlyCamera): number[] {
  const [x, width] = left + right < viewport[0] ? [left, viewport[0] - left - right] : [0, viewport[0]];
  const [y, height] = top + bottom < viewport[1] ? [top, viewport[1] - top - bottom] : [0, viewport[1]];
  return [x, y, width, height];
}

/** The pixel at some fractions of it, from its top left. */
export function pixelAt(camera: ReadonlyCamera, [across, down]: Vec2): Vec2 {
  const [x, y, width, height] = pictureOf(camera);
  return [x + across * width, y + down * height];
}

/** How far out a projected point is: 0 in the middle and 1 at an edge. */
export function outnessAt(camera: ReadonlyCamera, [x, y]: Vec3): number {
  const [left, top, width, height] = pictureOf(camera);
  return Math.max(Math.abs((2 * (x - left)) / width - 1), Math.abs((2 * (y - top)) / height - 1)) || 0;
}

/** The same for a point of the world, and infinite where the lens's planes clip it. */
export function outnessOf(camera: ReadonlyCamera, point: Vec3Like): number {
  const seen = project(camera, point);
  return seen[2] <= camera.lens.near || seen[2] > camera.lens.far ? Infinity : outnessAt(camera, seen);
}

/** What is seen at a pixel and a depth, as (right, up, forward) from the eye. */
export function sightAt(camera: ReadonlyCamera, pixel: Vec2, depth = camera.distance): Vec3 {
  const offset = minus(unproject(camera, [...pixel, depth]), camera.position);
  return [dot(offset, camera.right), dot(offset, camera.up), depth];
}

/** The angles from a level camera's heading to a sight of it: round the world's up, and above the horizon. */
export function bearingOf([right, up, forward]: Vec3, pitch: number): [yaw: number, elevation: number] {
  const [cosine, sine] = [Math.cos(pitch), Math.sin(pitch)];
  const ahead = forward * cosine - up * sine;
  return [Math.atan2(right, ahead), Math.atan2(up * cosine + forward * sine, Math.hypot(right, ahead))];
}

/** The pitch at which a level camera has a sight at an elevation, or as near to that as it can. */
export function pitchFor([right, up, forward]: Vec3, elevation: number): number {
  const sine = (Math.sin(elevation) * Math.hypot(right, up, forward)) / Math.hypot(up, forward);
  return Math.asin(clamp(sine, -1, 1)) - Math.atan2(up, forward);
}
