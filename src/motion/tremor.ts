// What shakes and a hand-held camera are made of.
import type { Camera } from '../camera/camera.js';
import { smoothStep } from '../math/arithmetic.js';

/** From -1 to 1, and unrelated for neighbouring arguments. */
function hash(seed: number, index: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  for (let round = 0; round < 2; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return bits / 2 ** 31;
}

/** Smooth noise from -1 to 1 that starts at 0. */
export function noise(seed: number, time: number): number {
  const index = Math.floor(time);
  const [from, to] = [index, index + 1].map((i) => (i ? hash(seed, i) : 0));
  return from + (to - from) * smoothStep(time - index);
}

/**
 * Turns and slides a camera along its own axes.
 *
 * @param sample Gives a value from -1 to 1 for each of the six seeds that are made from `seed`.
 */
export function tremble(
  camera: Camera,
  { angle, distance, seed }: { angle: number; distance: number; seed: number },
  sample: (seed: number) => number,
): void {
  const [yaw, pitch, roll] = [0, 1, 2].map((i) => angle * sample(3 * seed + i));
  const [right, up, forward] = [0, 1, 2].map((i) => distance * sample(-2 - 3 * seed - i));
  camera.slide(right, up, forward);
  // A land camera would not roll.
  camera.setMovement('aircraft');
  camera.yaw(yaw);
  camera.pitch(pitch);
  camera.roll(roll);
}
