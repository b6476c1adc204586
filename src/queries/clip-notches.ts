// Clip planes move in notches, so that most frames keep their lens.
import type { Vec2 } from '../math/types.js';

/** Doublings of a depth. */
export const NOTCH = 0.25;

/** A notch that is just nearer than a depth, or just farther. */
export const roundedOut = (depth: number, side: 1 | -1): number =>
  2 ** (NOTCH * (Math.round(Math.log2(depth) / NOTCH) + side));

/** The same for both planes of a parallel view, whose notches are evenly spaced. */
export const spacedOut = ([nearest, farthest]: Vec2, notch: number): Vec2 => [
  notch * (Math.round(nearest / notch) - 1),
  notch * (Math.round(farthest / notch) + 1),
];
