import type { Camera } from '../../../camera/camera.js';
import { toVec3, vector } from '../../../math/arithmetic.js';
import { dot, lengthOf, minus, plus, times, unitOf } from '../../../math/tuples.js';
import { ndcToPixel } from '../../../queries/pixels.js';
import { unproject } from '../../../queries/project.js';
import { type Cast, probe } from './probe.js';

// biome-ignore format: one line
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
/** The near plane counts as this much larger, so that a wall it touches is not cut by rounding. */
const ROOM = 1.05;
/** A push out of one wall may lead into another, in a corner of a room. */
const PASSES = 3;

/** Nudges a perspective camera out of what its near plane's corners touch: a boom's one ray can pass close by a wall. */
export function clearNearPlane(camera: Camera, cast: Cast): void {
  const arms = CORNERS.map(([x, y]) =>
    minus(unproject(camera, [...ndcToPixel(camera, x, y), ROOM * camera.lens.near]), camera.position),
  );
  for (let pass = 0, isClear = false; pass < PASSES && !isClear; pass++) {
    isClear = true;
    for (const arm of arms) {
      const wall = probe(cast, vector(...camera.position), vector(...unitOf(arm)), lengthOf(arm));
      if (!wall) continue;
      const normal = toVec3(wall.normal);
      const depth = -dot(arm, normal) * (1 - wall.distance / lengthOf(arm));
      camera.setPosition(plus(camera.position, times(normal, depth)));
      isClear = false;
    }
  }
}
