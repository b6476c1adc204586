// Trailing a moving aim, in a way that is the same at any frame rate.
import { closedShare } from '../../controls/smoothing.js';
import { dot, ORIGIN, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';

/**
 * How far a value moves that trails an aim with a half-life. The aim is taken to move steadily in the step.
 *
 * @param gap From the value to the aim, as the step began.
 * @param travel How far the aim moves in the step.
 */
export function trailingStep(gap: number, travel: number, seconds: number, halfLife: number): number {
  if (halfLife === Infinity) return 0;
  const closed = closedShare(seconds, halfLife);
  const caughtUp = halfLife && seconds ? 1 - (closed * halfLife) / (Math.LN2 * seconds) : closed;
  return gap * closed + travel * caughtUp;
}

/** Seconds of half-life that a hand-over adds at first, so that a rigid hold also tightens gradually. */
const SLACK = 0.1;

/** The half-life of a hold that has a share of its strength: from none at all, to its own. */
export const weakened = (halfLife: number, strength: number): number =>
  (halfLife + SLACK * (1 - strength)) / strength;

/** A half-life along each of some axes that are square to each other. An infinite one locks its axis. */
export type Lags = readonly { readonly axis: Vec3; readonly halfLife: number }[];

/** One half-life for every direction. */
export const evenLags = (halfLife: number): Lags => [
  { axis: [1, 0, 0], halfLife },
  { axis: [0, 1, 0], halfLife },
  { axis: [0, 0, 1], halfLife },
];

/** The vector that has, along each axis, the length that a function gives. */
export const alongEach = (lags: Lags, length: (axis: Vec3, halfLife: number) => number): Vec3 =>
  lags.reduce((sum, { axis, halfLife }) => plus(sum, times(axis, length(axis, halfLife))), ORIGIN);

/** A vector without its parts along locked axes. */
export const unlocked = (v: Vec3, lags: Lags): Vec3 =>
  alongEach(lags, (axis, halfLife) => (halfLife < Infinity ? dot(v, axis) : 0));
