// Exponential smoothing in closed form, which is what makes motion the same at every frame rate.
import { clamp, composeTurns, scale, subtract, vector } from '../math/arithmetic.js';
import { TINY } from '../math/checks.js';
import type { Steps } from './steps.js';

/** The time that passes in one slice of an update, and the half-life of what is pending, in seconds. */
export interface Clock {
  seconds: number;
  halfLife: number;
}

/** Seconds: the default of `controls.smoothing`. */
export const DEFAULT_HALF_LIFE = 0.05;

/** Seconds. A longer update is a stall or a sleep, and not time that the user saw pass. */
export const LONGEST_UPDATE = 0.25;

/** Radians a second. The user did not ask for levelling, so unlike a step it has a top speed. */
const LEVELLING_SPEED = 2.5;

const undo = vector();

/** The share of a gap that closes in `seconds`. */
export const closedShare = (seconds: number, halfLife: number): number =>
  halfLife > 0 ? -Math.expm1((-Math.LN2 * seconds) / halfLife) : 1;

/**
 * Moves the share of `remaining` that is due into `due`.
 *
 * @param before What remained when the slice began, if the goal has moved steadily since.
 */
export function takeDue(due: Steps, remaining: Steps, before: Steps | undefined, clock: Clock): void {
  if (before) {
    findDueOfMovingGoal(due, remaining, before, clock);
    scale(undo, due.turn, -1);
    composeTurns(remaining.turn, undo, remaining.turn);
  } else {
    findDue(due, remaining, clock);
    subtract(remaining.turn, remaining.turn, due.turn);
  }
  subtract(remaining.shift, remaining.shift, due.shift);
  remaining.yaw -= due.yaw;
  remaining.distanceFactor /= due.distanceFactor;
  remaining.heightFactor /= due.heightFactor;
  due.levelling = 0;
  if (remaining.levelling !== 0) takeLevelling(due, remaining, clock);
}

function findDue(due: Steps, remaining: Steps, { seconds, halfLife }: Clock): void {
  const { distanceFactor, heightFactor } = remaining;
  const share = 1 - Math.exp((-Math.LN2 * seconds) / halfLife);
  due.yaw = remaining.yaw * share;
  for (let i = 0; i < 3; i++) {
    due.turn[i] = remaining.turn[i] * share;
    due.shift[i] = remaining.shift[i] * share;
  }
  // Factors are smoothed linearly, like the shift: with one share for both, an anchor holds on every frame.
  due.distanceFactor = distanceFactor === 1 ? 1 : 1 - share + distanceFactor * share;
  due.heightFactor = heightFactor === 1 ? 1 : 1 - share + heightFactor * share;
}

/** What was there before closes by the usual share, and what came in the course of the slice by less. */
function findDueOfMovingGoal(due: Steps, remaining: Steps, before: Steps, clock: Clock): void {
  const decay = (Math.LN2 * clock.seconds) / clock.halfLife;
  const oldShare = -Math.expm1(-decay);
  const turnShare = decay > 0 ? 1 - oldShare / decay : 0;

  // A steady zoom is exponential in time, and the shift that holds its anchor is too.
  let shiftShare = turnShare;
  if (Math.abs(remaining.heightFactor / before.heightFactor - 1) > 1e-6) {
    const growth = Math.log(remaining.heightFactor / before.heightFactor);
    const rate = decay + growth || TINY;
    const share = ((decay * (Math.exp(growth) - Math.exp(-decay))) / rate - oldShare) / Math.expm1(growth);
    shiftShare = clamp(share, TINY, oldShare);
  }

  due.yaw = before.yaw * (oldShare - turnShare) + remaining.yaw * turnShare;
  for (let i = 0; i < 3; i++) {
    due.turn[i] = before.turn[i] * (oldShare - turnShare) + remaining.turn[i] * turnShare;
    due.shift[i] = before.shift[i] * (oldShare - shiftShare) + remaining.shift[i] * shiftShare;
  }
  due.distanceFactor = due.heightFactor = 1;
  if (!before.scales && !remaining.scales) return;
  // As a weighted mean of no move, the old goal and the new one, a factor cannot round to 0.
  for (const key of ['distanceFactor', 'heightFactor'] as const) {
    if (before[key] !== 1 || remaining[key] !== 1)
      due[key] = 1 - oldShare + before[key] * (oldShare - shiftShare) + remaining[key] * shiftShare;
  }
}

/** Levels at the top speed for as long as smoothing would be faster, and then eases out. */
function takeLevelling(due: Steps, remaining: Steps, { seconds, halfLife }: Clock): void {
  const angle = Math.abs(remaining.levelling);
  const steadySeconds = clamp(angle / LEVELLING_SPEED - halfLife / Math.LN2, 0, seconds);
  const steady = LEVELLING_SPEED * steadySeconds;
  const eased = (angle - steady) * closedShare(seconds - steadySeconds, halfLife);
  due.levelling = Math.sign(remaining.levelling) * (steady + eased);
  remaining.levelling -= due.levelling;
  due.rollAxes(-remaining.levelling);
}
