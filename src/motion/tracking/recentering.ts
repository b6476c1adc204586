import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { wrapAngle } from '../../math/arithmetic.js';
import { angleAbout } from '../../math/rotations.js';
import { across, dot, times, unitOf } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { pointsAcross } from './bank.js';
import { trailingStep } from './lag.js';

/** The direction over the ground in which a camera faces, although it may look straight down. */
export const facingOf = ({ forward, up, worldUp }: ReadonlyCamera): Vec3 =>
  unitOf(across(pointsAcross(forward, worldUp) ? forward : times(up, -dot(forward, worldUp)), worldUp));

/**
 * The angle about the world's up by which a camera swings in behind a heading, as that goes from `last` to
 * `next`. A heading that is zero or vertical, as a resting subject's velocity is, leaves the camera alone.
 *
 * @param hasJumped Whether the subject was teleported, and takes the camera round with it.
 */
export function recenteringAngle(
  camera: ReadonlyCamera,
  [last, next]: readonly (Vec3 | undefined)[],
  { seconds, halfLife, hasJumped }: { seconds: number; halfLife: number; hasJumped: boolean },
): number {
  const up = camera.worldUp;
  if (!pointsAcross(next, up)) return 0;
  const from = across(pointsAcross(last, up) ? last : next, up);
  const [gap, travel] = [angleAbout(up, facingOf(camera), from), angleAbout(up, from, next)];
  if (hasJumped) return travel + trailingStep(gap, 0, seconds, halfLife);
  return trailingStep(gap, wrapAngle(gap + travel) - gap, seconds, halfLife);
}
