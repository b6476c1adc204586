// Where the picture's centre may be, if its edges are to stay within the ranges.
import { hasPerspective } from '../../../camera/lenses.js';
import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import { clamp, NOISE } from '../../../math/arithmetic.js';
import { across, between, dot, minus, times } from '../../../math/tuples.js';
import type { Vec2, Vec3 } from '../../../math/types.js';
import { parallelShare } from '../../../queries/measures.js';
import { bearingOf, pitchFor, pixelAt, sightAt } from '../../../queries/picture.js';
import { unproject } from '../../../queries/project.js';
import { ANY, type Ranges } from './ranges.js';

/** Where the picture is measured for a box. A body's box holds its eye, and no picture. */
export type Screen = 'facing' | 'ground' | 'none';

/** Times the target's depth. A tilted map's ground counts only so far, since at the horizon it is endless. */
const FARTHEST_GROUND = 4;
/** The sine of the pitch below which a parallel view's ground, which would grow without end, counts no farther. */
const GRAZING = 1 / FARTHEST_GROUND;
const QUARTER = Math.PI / 2;
// biome-ignore format: one line
const CORNERS: Vec2[] = [[0, 0], [1, 0], [0, 1], [1, 1]];

/** A range may be inside out, if the picture is too large for it. */
export const fits = ([min, max]: Vec2): boolean => min <= max;

/** The middle of a range that is inside out. */
export const centred = (range: Vec2): Vec2 =>
  fits(range) ? range : [(range[0] + range[1]) / 2, (range[0] + range[1]) / 2];

const shrunk = ([min, max]: Vec2, reaches: number[]): Vec2 => [
  min - Math.min(...reaches),
  max - Math.max(...reaches),
];

/** From the target to a corner of the picture. */
function reachOf(camera: ReadonlyCamera, corner: Vec2, screen: Screen): Vec3 {
  const { target, distance, forward, worldUp } = camera;
  const [start, facing] = [0, distance].map((depth) =>
    minus(unproject(camera, [...pixelAt(camera, corner), depth]), target),
  );
  if (screen === 'facing') return facing;
  // From below the ground, all is as from above it.
  const rise = dot(forward, worldUp);
  const up = times(worldUp, rise > 0 ? -1 : 1);
  const [height, descent] = [dot(start, up), dot(minus(start, facing), up)];
  // Rays that spread have a horizon. Parallel ones have none, and go farther the more they graze the ground.
  const spread = 1 - parallelShare(camera);
  const offset = Math.abs(dot(across(start, forward), up));
  const most = (FARTHEST_GROUND - 1) * spread + offset / (distance * Math.max(Math.abs(rise), GRAZING));
  const beyond = descent > 0 ? height / descent - 1 : height < -NOISE * distance ? -most : most;
  return across(between(start, facing, 1 + clamp(beyond, -most, most)), worldUp);
}

/** For each of the world's axes. One on which the box is flat holds the target alone. */
export function boxWithin(camera: ReadonlyCamera, box: readonly Vec2[], screen: Screen): readonly Vec2[] {
  if (screen === 'none') return box;
  const reaches = CORNERS.map((corner) => reachOf(camera, corner, screen));
  return box.map((range, i) =>
    range[0] === range[1]
      ? range
      : shrunk(
          range,
          reaches.map((reach) => reach[i]),
        ),
  );
}

/** The directions of the picture's corners. A parallel view has only its gaze. */
const cornersOf = (camera: ReadonlyCamera): Vec3[] =>
  CORNERS.map((corner) =>
    hasPerspective(camera.lens) ? sightAt(camera, pixelAt(camera, corner)) : [0, 0, 1],
  );

/** The highest pitch at which the upper edge is no higher than a limit, and its corners no wider apart than an arc. */
function highestPitch([right, up, forward]: Vec3, limit: number, halfArc: number): number {
  // A straight edge is highest in its middle if it is above the horizon, and at its ends if it is below.
  const byEdge = limit < QUARTER ? pitchFor([limit > 0 ? 0 : right, up, forward], limit) : Infinity;
  if (halfArc === Infinity) return byEdge;
  // Corners spread in yaw as they rise, and round a pole the picture has every yaw.
  const cosine = halfArc < QUARTER ? right / Math.tan(halfArc) / Math.hypot(up, forward) : 0;
  return Math.min(byEdge, Math.acos(clamp(cosine, 0, 1)) - Math.atan2(up, forward));
}

export function pitchWithin(camera: ReadonlyCamera, { pitch, yaw }: Ranges): Vec2 {
  if (pitch === ANY && yaw === ANY) return ANY;
  const [[left, top, depth], , , [right, bottom]] = cornersOf(camera);
  const half = Math.max(-left, right);
  const [lowest, highest] = [
    -highestPitch([half, -bottom, depth], -pitch[0], yaw[1]),
    highestPitch([half, top, depth], pitch[1], yaw[1]),
  ];
  return [Math.max(lowest, -QUARTER), Math.min(highest, QUARTER)];
}

/** Measured from the arc's middle. */
export function yawWithin(camera: ReadonlyCamera, { yaw }: Ranges, pitch: number): Vec2 {
  if (yaw === ANY) return ANY;
  return shrunk(
    yaw,
    cornersOf(camera).map((corner) => bearingOf(corner, pitch)[0]),
  );
}
