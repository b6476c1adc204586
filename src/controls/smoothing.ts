// Exponential smoothing in closed form, which is what makes motion the same at every frame rate.
import { composeTurns, subtract, vector } from '../math/arithmetic.js';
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
 * @param before What was left when the step began, if the goal has moved since.
 */
export function takeDue(taken: Steps, left: Steps, before: Steps | undefined, clock: Clock): void {
  const due = taken.all;
  const rest = left.all;
  if (before) {
    holdBackFresh(taken, left, before, clock);
    for (let i = 0; i < 3; i++) undo[i] = -taken.turn[i];
    composeTurns(left.turn, undo, left.turn);
  } else {
    const share = 1 - Math.exp((-Math.LN2 * clock.seconds) / clock.halfLife);
    due[0] = rest[0] * share;
    due[1] = rest[1] * share;
    due[2] = rest[2] * share;
    due[3] = rest[3] * share;
    due[4] = rest[4] * share;
    due[5] = rest[5] * share;
    due[6] = rest[6] * share;
    // Scale is smoothed linearly, like shift: with one weight for both, an anchor holds on every frame.
    due[7] = rest[7] === 1 ? 1 : 1 - share + rest[7] * share;
    due[8] = rest[8] === 1 ? 1 : 1 - share + rest[8] * share;
    subtract(left.turn, left.turn, taken.turn);
  }
  subtract(left.shift, left.shift, taken.shift);
  rest[0] -= due[0];
  rest[7] /= due[7];
  rest[8] /= due[8];
}

/** Works out what is due when the goal has moved at a steady rate in the course of the step. */
function holdBackFresh(taken: Steps, left: Steps, before: Steps, clock: Clock): void {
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

  // As a weighted mean of no move, the old goal and the new one, a factor cannot round to 0.
  for (let i = 0; i < 9; i++) {
    const none = i < 7 ? 0 : 1;
    const share = i < 4 ? steadyShare : zoomShare;
    const mean = none * (1 - oldShare) + before.all[i] * (oldShare - share) + left.all[i] * share;
    taken.all[i] = before.all[i] === none && left.all[i] === none ? none : mean;
  }
}
