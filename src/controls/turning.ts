// The goal's turns that keep the horizon level.
import { readAngles } from '../camera/aim.js';
import { NOISE, set, vector, wrapAngle } from '../math/arithmetic.js';
import { PARALLEL } from '../math/frame.js';
import type { Vec2 } from '../math/types.js';
import type { Turn } from './feature.js';
import type { Goal } from './goal.js';
import type { Pending } from './pending.js';

export const POLE_TO_POLE: Vec2 = [-Math.PI / 2, Math.PI / 2];

export class LevelTurn implements Turn {
  yaw = 0;
  pitch = 0;
  fromPitch = 0;
}

const angles = vector();

function level(pending: Pending, mayInvert: boolean): void {
  const [, , roll] = readAngles(angles, pending.goal);
  const excess = mayInvert ? wrapAngle(2 * roll) / 2 : roll;
  if (Math.abs(excess) > NOISE) pending.level(excess);
}

/** Levels the horizon, cuts the turn short at the ends of `pitchRange` and at the features' limits, and makes it. */
export function turnLevel(goal: Goal, turn: LevelTurn, pitchRange: Vec2): void {
  const { pending } = goal;
  const mayInvert = pitchRange[1] > POLE_TO_POLE[1];
  let { up } = pending;
  if (Math.abs(up[0]) > NOISE || (up[1] < -PARALLEL && !mayInvert)) {
    level(pending, mayInvert);
    up = pending.up;
  }
  turn.fromPitch = Math.atan2(up[2], up[1]);
  turn.pitch = Math.min(Math.max(turn.pitch, pitchRange[0] - turn.fromPitch), pitchRange[1] - turn.fromPitch);
  goal.rules.features?.limitTurn(turn, goal);
  // At a limit, what remains of a step is rounding, which must not count as a change.
  if (Math.abs(turn.yaw) < NOISE) turn.yaw = 0;
  if (Math.abs(turn.pitch) < NOISE) turn.pitch = 0;
  pending.turnLikeTurntable(turn);
}

/** Turns to a yaw and a pitch by the short way, and keeps the roll. */
export function turnTo(pending: Pending, yaw?: number, pitch?: number): void {
  const [fromYaw, fromPitch, roll] = readAngles(angles, pending.goal);
  const rise = (pitch ?? fromPitch) - fromPitch;
  set(angles, -rise * Math.cos(roll), -rise * Math.sin(roll), 0);
  pending.turnFreely(angles);
  pending.turnLikeTurntable({ yaw: wrapAngle((yaw ?? fromYaw) - fromYaw), pitch: 0 });
}
