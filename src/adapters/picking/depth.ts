// What the engines' picks share.
import { viewers } from '../../controls/picking.js';
import type { Ray } from '../../math/types.js';
import { nativeCameras } from '../engine-camera.js';

/** A `pick` that reads the depth which the GPU draws, and so answers late. */
export interface DepthPick {
  (ray: Ray): Promise<number | undefined>;
  /** Frees what it holds on the GPU. After that, every ray misses. */
  dispose(): void;
}

/** How many CSS pixels from the cursor a point or a line may be. */
export const NEAR_PIXELS = 5;

/** The engine's camera that a ray comes from, if controls made it. */
export const nativeCameraOf = <Native>(ray: Ray) =>
  nativeCameras.get(viewers.get(ray) ?? ray) as Native | undefined;

/** Pixels by which two points of a ray may be seen apart. */
const SAME_PIXEL = 1.5;

/**
 * The pixel of a view that a ray goes through, from the top left. Nothing if it is outside, or is no ray of
 * that view, such as one down from a walker.
 *
 * @param toNdc Gives the device coordinates, from -1 to 1, of the point at a distance along the ray.
 */
export function pixelOfRay(
  toNdc: (distance: number) => readonly number[],
  near: number,
  [width, height]: readonly number[],
): [x: number, y: number] | undefined {
  // Far from the origin, rounding would blur a point that is too close.
  const [[x0, y0], [x, y]] = [100, 1000]
    .map((times) => toNdc(times * Math.max(near, 1e-3)))
    .map(([x, y]) => [((1 + x) * width) / 2, ((1 - y) * height) / 2]);
  const isSeen = Math.hypot(x - x0, y - y0) < SAME_PIXEL && x >= 0 && x <= width && y >= 0 && y <= height;
  return isSeen ? [Math.min(Math.floor(x), width - 1), Math.min(Math.floor(y), height - 1)] : undefined;
}

/**
 * The depth at a patch's pixel, or else at the nearest one that is drawn.
 *
 * @param depthAt Gives nothing where nothing is drawn.
 * @param radius In the patch's own pixels.
 */
export function nearestDrawn(
  depthAt: (dx: number, dy: number) => number | undefined,
  radius: number,
): number | undefined {
  let [found, least] = [undefined as number | undefined, radius + 1e-9];
  for (let dy = -radius; dy <= radius; dy++) {
    for (let dx = -radius; dx <= radius; dx++) {
      const depth = Math.hypot(dx, dy) < least ? depthAt(dx, dy) : undefined;
      if (depth !== undefined) [found, least] = [depth, Math.hypot(dx, dy)];
    }
  }
  return found;
}
