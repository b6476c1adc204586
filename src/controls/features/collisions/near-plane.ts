import type { Camera } from '../../../camera/camera.js';
import { lengthOf, minus, plus, times, unitOf } from '../../../math/tuples.js';
import { ndcToPixel } from '../../../queries/pixels.js';
import { unproject } from '../../../queries/project.js';
import { gapTo, type Probe } from './probe.js';

// biome-ignore format: one line
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
/** The near plane counts as this much larger, so that a wall it touches is not cut by rounding. */
const ROOM = 1.05;
/** A push out of one wall may lead into another, in a corner of a room. */
const PASSES = 3;
/** Radii. A near plane that is further off has been fitted to the scene, and is no part of the camera's body. */
const FURTHEST = 10;

/** Nudges a perspective camera out of what its near plane's corners touch, such as an edge that no other ray has met. */
export function clearNearPlane(camera: Camera, probe: Probe): void {
  const arms = CORNERS.map(([x, y]) =>
    minus(unproject(camera, [...ndcToPixel(camera, x, y), ROOM * camera.lens.near]), camera.position),
  );
  if (arms.some((arm) => lengthOf(arm) > FURTHEST * probe.radius)) return;
  for (let pass = 0, isClear = false; pass < PASSES && !isClear; pass++) {
    isClear = true;
    for (const arm of arms) {
      // Within the radius, the sweep has made sure of all but edges.
      if (probe.spareCasts <= 0 && lengthOf(arm) < probe.radius) continue;
      const { position } = camera;
      const wall = probe.feel(position, unitOf(arm), lengthOf(arm));
      const depth = wall ? -gapTo(wall, plus(position, arm)) : 0;
      if (!wall || depth < 1e-9 * probe.radius) continue;
      const behind = probe.feel(position, wall.normal, 2 * depth)?.distance ?? Infinity;
      camera.setPosition(plus(position, times(wall.normal, Math.min(depth, behind / 2))));
      isClear = false;
    }
  }
}
