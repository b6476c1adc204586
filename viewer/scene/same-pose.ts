import type { View } from 'eyepoint';
import { Quaternion, Vector3 } from 'three';

/** To within what a move leaves of rounding. */
export function isSamePose(a: View, b: View): boolean {
  const gap = new Vector3(...a.position).distanceTo(new Vector3(...b.position));
  const turn = new Quaternion(...a.orientation).angleTo(new Quaternion(...b.orientation));
  return gap / a.distance + turn < 1e-6;
}
