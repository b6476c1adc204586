// Steps that are cut short before they take the eye out of its range of heights.
import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import { clamp, NOISE } from '../../../math/arithmetic.js';
import { times } from '../../../math/tuples.js';
import type { Vec2 } from '../../../math/types.js';
import type { Dolly, Turn } from '../../feature.js';
import type { Gauge } from './gauge.js';

/** Cuts an orbit short, where moving the eye back would take the target along. */
export function stopAtHeight(turn: Turn, camera: ReadonlyCamera, range: Vec2, gauge: Gauge): void {
  if (Math.abs(turn.fromPitch) > Math.PI / 2 + NOISE) return;
  const height = gauge.heightOf(camera);
  const [up, down] = range.map(
    (end) =>
      Math.asin(clamp(Math.sin(turn.fromPitch) + (height - end) / camera.distance, -1, 1)) - turn.fromPitch,
  );
  turn.pitch = clamp(turn.pitch, Math.min(down, 0), Math.max(up, 0));
}

/** The power to which a dolly may be taken, if the eye goes straight toward a point so far ahead. */
export function shareWithinHeight(
  { depth, factor }: Dolly,
  camera: ReadonlyCamera,
  range: Vec2,
  gauge: Gauge,
): number {
  const [from, to] = [0, depth * (1 - factor)].map((way) =>
    gauge.heightOf(camera, times(camera.forward, way)),
  );
  const [least, most] = [Math.min(range[0], from), Math.max(range[1], from)];
  if (to >= least && to <= most) return 1;
  return Math.log(1 + ((factor - 1) * (clamp(to, least, most) - from)) / (to - from)) / Math.log(factor);
}
