// Bouguet's rectification of a stereo pair, as OpenCV's stereoRectify makes it with its default flags.
import {
  after,
  arc,
  inverseOf,
  nearest,
  rotated,
  rotationBetween,
  rotationOf,
  turnOf,
} from '../../math/rotations.js';
import { lengthOf, minus, times, unitOf } from '../../math/tuples.js';
import type { Quat, Vec3 } from '../../math/types.js';
import { type Point, undistorted } from '../../queries/distortion.js';
import { extrinsicsOf } from './extrinsics.js';
import type { Calibrated, Calibration } from './pinhole.js';
import { linearRows } from './pose-matrix.js';

/** Radians. Cameras that are turned farther apart, or stand this far from side by side, are no stereo pair. */
const MOST_TURN = Math.PI / 4;

/** A 3 x 3 rotation from the camera to its rectified one, and that one's 3 x 4 projection. Both are row by row. */
export interface Rectification {
  readonly rotation: readonly number[];
  readonly projection: readonly number[];
}

/** Where the image's corners are on average, once undistorted and turned. A fisheye's may look backward, so its middle stands in. */
function middleOf({ fx, fy, cx, cy, width, height, distortion }: Calibration, rotation: Quat): Point {
  const shares = distortion?.model.endsWith('fisheye') ? [0.5] : [0, 1];
  const corners = shares.flatMap((across) =>
    shares.map((down) => {
      const seen: Point = [(across * (width - 1) - cx) / fx, (down * (height - 1) - cy) / fy];
      const [x, y, z] = rotated([...(distortion ? undistorted(distortion, seen) : seen), 1], rotation);
      return [x / z, y / z];
    }),
  );
  const meanAt = (axis: number) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return [meanAt(0), meanAt(1)];
}

/**
 * Nothing if the cameras are no stereo pair.
 *
 * @param pair Their calibrations must have the first pixel's centre at 0.
 */
export function rectify(pair: readonly Calibrated[]): Rectification[] | undefined {
  const lenses = pair.map(({ calibration }) => calibration);
  if (pair.length !== 2 || lenses[0].width !== lenses[1].width || lenses[0].height !== lenses[1].height)
    return undefined;
  const [first, second] = pair.map(({ camera }) => extrinsicsOf(camera).rotation);
  // Each camera turns half of the way to the other, and then both turn until the baseline lies along an axis.
  const turn = turnOf(nearest(rotationBetween(first, second)));
  const back = rotationOf(times(turn, -0.5));
  const baseline = rotated(minus(pair[0].camera.position, pair[1].camera.position), after(back, second));
  const axis = Math.abs(baseline[0]) > Math.abs(baseline[1]) ? 0 : 1;
  if (lengthOf(turn) > MOST_TURN || !(Math.abs(baseline[2]) < Math.sin(MOST_TURN) * lengthOf(baseline)))
    return undefined;
  const sign = Math.sign(baseline[axis]);
  const along: Vec3 = axis === 0 ? [sign, 0, 0] : [0, sign, 0];
  const level = arc(unitOf(baseline), along, [0, 0, 1]);
  const rotations = [after(level, inverseOf(back)), after(level, back)];

  const f = axis === 0 ? (lenses[0].fy + lenses[1].fy) / 2 : (lenses[0].fx + lenses[1].fx) / 2;
  const middles = lenses.map((lens, i) => middleOf(lens, rotations[i]));
  const [cx, cy] = [lenses[0].width, lenses[0].height].map(
    (side, k) => (side - 1 - f * (middles[0][k] + middles[1][k])) / 2,
  );
  return rotations.map((rotation, i) => {
    const [tx, ty] = times(along, i * f * lengthOf(baseline));
    return {
      rotation: linearRows((v) => rotated(v, rotation)).flatMap((row) => row.slice(0, 3)),
      projection: [f, 0, cx, tx + 0, 0, f, cy, ty + 0, 0, 0, 1, 0],
    };
  });
}
