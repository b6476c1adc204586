// Exponential smoothing in closed form, which is what makes motion the same at every frame rate.
import { composeTurns, vector } from '../math/arithmetic.js';
import { TINY } from '../math/checks.js';
import type { Steps } from './steps.js';

/** The time that passes in one step of the controls, and the half-life of what is pending, in seconds. */
export interface Clock {
  seconds: number;
  halfLife: number;
}

const undo = vector();

/** The share of a gap that closes in `seconds`. */
export const closedShare = (seconds: number, halfLife: number): number =>
  halfLife > 0 ? 1 - 2 ** (-seconds / halfLife) : 1;

/**
 * Moves the share of `left` that is due into `taken`.
 *
 * @param before What was left when the step began. The goal went from there to `left` in the course
 * of the step, at a steady rate, so less of that part is due.
 */
export function takeDue(taken: Steps, left: Steps, before: Steps, clock: Clock): void {
  const decay = (Math.LN2 * clock.seconds) / clock.halfLife;
  const oldShare = -Math.expm1(-decay);
  const steadyShare = decay > 0 ? 1 - oldShare / decay : 0;

  // A steady zoom is exponential in time, and the shift that holds its anchor is too.
  let zoomShare = steadyShare;
  if (Math.abs(left.scale[1] / before.scale[1] - 1) > 1e-6) {
    const growth = Math.log(left.scale[1] / before.scale[1]);
    const rate = decay + growth || TINY;
    zoomShare = ((decay * (Math.exp(growth) - Math.exp(-decay))) / rate - oldShare) / Math.expm1(growth);
    zoomShare = Math.min(Math.max(zoomShare, TINY), oldShare);
  }

  // Scale is smoothed linearly, like shift: with one weight for both, an anchor holds on every frame.
  // As a weighted mean of no move, the old goal and the new one, a factor cannot round to 0.
  for (let i = 0; i < 9; i++) {
    const none = i < 7 ? 0 : 1;
    const share = i < 4 ? steadyShare : zoomShare;
    const mean = none * (1 - oldShare) + before.all[i] * (oldShare - share) + left.all[i] * share;
    taken.all[i] = before.all[i] === none && left.all[i] === none ? none : mean;
  }
  left.yaw[0] -= taken.yaw[0];
  for (let i = 0; i < 3; i++) {
    undo[i] = -taken.turn[i];
    left.shift[i] -= taken.shift[i];
  }
  composeTurns(left.turn, undo, left.turn);
  for (let i = 0; i < 2; i++) left.scale[i] /= taken.scale[i];
}
