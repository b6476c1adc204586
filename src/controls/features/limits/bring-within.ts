import type { Camera } from '../../../camera/camera.js';
import { hasPerspective } from '../../../camera/lenses.js';
import { clamp, NOISE } from '../../../math/arithmetic.js';
import { lengthOf, minus, times } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { Goal } from '../../goal.js';
import { multiplyDistance, translate, viewOf } from '../../goal-or-camera.js';
import type { Gauge } from './gauge.js';
import type { Ranges } from './ranges.js';

/** On a globe the eye's up is not the target's, so a change of height takes a few tries. */
const HEIGHT_TRIES = 8;

const isFactor = (factor: number) => Math.abs(factor - 1) > NOISE;

/** Brings a goal smoothly, or a camera at once, to the nearest view within the ranges. */
export function bringWithin(subject: Goal | Camera, ranges: Ranges, gauge: Gauge): void {
  const camera = () => viewOf(subject);

  const [{ pitch }, yaw] = [camera().getAngles(), gauge.yawOf(camera(), ranges)];
  const allowed = { pitch: clamp(pitch, ...ranges.pitch), yaw: clamp(yaw, ...ranges.yaw) };
  if (Math.hypot(allowed.pitch - pitch, allowed.yaw - yaw) > NOISE)
    subject.setAngles({ pitch: allowed.pitch, yaw: allowed.yaw + ranges.middleYaw });

  const { distance, lens } = camera();
  const farther = clamp(distance, ...ranges.distance) / distance;
  if (isFactor(farther)) {
    if (gauge.goal.isBody) subject.setDistance(distance * farther);
    else multiplyDistance(subject, farther);
  }

  const zoom = gauge.zoomOf(camera());
  const larger = clamp(zoom, ...ranges.zoom) / zoom;
  if (isFactor(larger)) subject.zoom(larger);

  if (ranges.box) {
    const point = gauge.pointOf(camera());
    const [x, y, z] = ranges.box.map((range, i) => clamp(point[i], ...range));
    const offset = minus([x, y, z], point);
    if (lengthOf(offset) > NOISE * distance) translate(subject, offset);
  }

  for (let i = 0; i < HEIGHT_TRIES; i++) {
    const lack = gauge.lackOf(camera(), ranges);
    if (!lack) return;
    const { worldUp, forward, distance } = camera();
    const gainOf = (way: Vec3) =>
      (gauge.heightOf(camera(), times(way, lack)) - gauge.heightOf(camera())) / lack;
    // An eye that is too high comes down its gaze if it can, which leaves the target on the ground.
    const closer = 1 - lack / gainOf(forward) / distance;
    const mayDolly = lack < 0 && !gauge.goal.isBody && hasPerspective(lens) && closer < 1;
    if (mayDolly && closer * distance > Math.max(ranges.distance[0], 0)) subject.dolly(closer);
    else translate(subject, times(worldUp, lack / Math.max(gainOf(worldUp), 0.1)));
  }
}
