import { readAngles } from '../../camera/aim.js';
import { opticsOf, spreadAt } from '../../camera/optics.js';
import type { CameraState } from '../../camera/state.js';
import { clamp, clampFrom, magnitude, set, type Vector, vector, wrapAngle } from '../../math/arithmetic.js';
import { fail, HUGE, object, onlyKeys } from '../../math/checks.js';
import type { Box, Vec2 } from '../../math/types.js';
import { coordinate } from '../../queries/bounds.js';
import type { Feature } from '../feature.js';
import { NOISE, POLE_TO_POLE, shareWithin } from '../goal.js';
import { type Hooks, Stage } from '../hooks.js';
import { Pending } from '../pending.js';
import type { Rig } from '../rig.js';

/** `[min, max]`. Either end may be infinite. */
type Range = Vec2 | readonly number[];

/** What is left out is not limited. */
export interface Limits {
  /** From the eye to the target, in world units. */
  distance?: Range;
  /** Magnification by the lens, where 1 is the lens that the controls began with. It bounds an orthographic dolly. */
  zoom?: Range;
  /** Radians. `[-Math.PI / 2, 0]` stays above the floor. */
  pitch?: Range;
  /** Radians, turning right from the first to the second, so `[3, -3]` is the narrow arc across ±π. */
  yaw?: Range;
  /** The box that the target stays in. */
  target?: Box;
}

// The quantities that have a range, in the order in which they are measured.
const [DISTANCE, ZOOM, PITCH, YAW, TARGET] = [0, 1, 2, 3, 4];
const COUNT = TARGET + 3;
const ANY: Vec2 = [-Infinity, Infinity];

function checkRange(name: string, range: Range = ANY, least = -HUGE, most = HUGE): Vec2 {
  const [min, max] = [range?.[0], range?.[1]];
  const isPair = range?.length === 2 && typeof min === 'number' && typeof max === 'number';
  if (!isPair) fail(name, '[min, max]', range, TypeError);
  if (!(min <= max)) fail(name, '[min, max] with min no more than max', range);
  if (max < least || min > most) fail(name, `a range that reaches into ${least} to ${most}`, range);
  return [min, max];
}

/** An arc as its middle, and a range about that. A whole turn or more is no limit. */
function checkArc(arc?: Range): [middle: number, range: Vec2] {
  const isAcrossSeam = arc?.length === 2 && arc[0] > arc[1];
  const [min, max] = checkRange('yaw', isAcrossSeam ? [arc[0], arc[1] + 2 * Math.PI] : arc);
  return max - min < 2 * Math.PI ? [(min + max) / 2, [(min - max) / 2, (max - min) / 2]] : [0, ANY];
}

const angles = vector();
const amounts = vector();
const anchor = vector();

function install(rig: Rig, ranges: readonly Vec2[], middleYaw: number): Hooks {
  const values = new Float64Array(COUNT);
  const lastShown = new Float64Array(COUNT);
  const nudge = new Pending(rig.shown);
  const limitsAngles = [PITCH, YAW].some((i) => ranges[i].some(Number.isFinite));

  function measure(out: Float64Array, state: CameraState): Float64Array {
    // A change of projection keeps the target's size, and so must keep the zoom.
    const { lens, size, optics } = rig.initial;
    const { distance } = optics.a ? rig.initial : state;
    const first = opticsOf(lens, size[0], size[1]);
    const height = (optics: typeof first) => optics.halfHeight * spreadAt(optics, distance);
    out[DISTANCE] = state.distance;
    out[ZOOM] = height(first) / height(state.optics);
    out[PITCH] = readAngles(angles, state)[1];
    out[YAW] = wrapAngle(angles[0] - middleYaw);
    for (let i = 0; i < 3; i++) out[TARGET + i] = state.position[i] + state.forward[i] * state.distance;
    return out;
  }

  /** Adds the steps that bring a goal inside the ranges, or no further outside them than `slack` is. */
  function correct(pending: Pending, slack?: Float64Array): void {
    const allowed = (i: number) =>
      slack ? clampFrom(slack[i], values[i], ...ranges[i]) : clamp(values[i], ...ranges[i]);
    const excess = (i: number) => allowed(i) - values[i];
    measure(values, pending.goal);
    if (Math.hypot(excess(PITCH), excess(YAW)) > NOISE) {
      if (pending !== nudge && !pending.left.turns)
        pending.pivotOn(rig.mode.drag === 'look' ? 'eye' : 'target');
      const roll = readAngles(angles, pending.goal)[2];
      set(amounts, -excess(PITCH) * Math.cos(roll), -excess(PITCH) * Math.sin(roll), 0);
      angles[0] = excess(YAW);
      pending.turn(amounts, angles);
      measure(values, pending.goal);
    }
    const [closer, wider] = [allowed(DISTANCE) / values[DISTANCE], values[ZOOM] / allowed(ZOOM)];
    if (Math.hypot(closer - 1, wider - 1) > NOISE) {
      set(amounts, closer, pending.goal.optics.a ? wider : wider * closer, 0);
      set(anchor, 0, 0, values[DISTANCE]);
      pending.scale(amounts, anchor);
    }
    set(amounts, excess(TARGET), excess(TARGET + 1), excess(TARGET + 2));
    if (magnitude(amounts) > NOISE * values[DISTANCE]) pending.shift(amounts);
  }

  measure(lastShown, rig.shown);
  return {
    stage: Stage.limits,
    limitTurn(turn: Vector) {
      if (!limitsAngles) return;
      const yaw = measure(values, rig.pending.goal)[YAW];
      const [lowest, highest] = ranges[PITCH].map((pitch) => clamp(pitch, ...POLE_TO_POLE));
      turn[0] = clamp(turn[0], ranges[YAW][0] - yaw, ranges[YAW][1] - yaw);
      turn[1] = clamp(turn[1], lowest - turn[2], highest - turn[2]);
      if (Math.abs(turn[0]) < NOISE) turn[0] = 0;
    },
    limitScale(distanceFactor, widening) {
      measure(values, rig.pending.goal);
      return Math.min(
        shareWithin(values[DISTANCE], distanceFactor, ...ranges[DISTANCE]),
        shareWithin(values[ZOOM], 1 / widening, ...ranges[ZOOM]),
      );
    },
    constrain: (pending) => correct(pending),
    interrupt(_parts, cause) {
      if (cause === 'write') measure(lastShown, rig.shown);
    },
    // The way between two allowed poses can lead outside: a target swings on an arc.
    displace() {
      nudge.noteWrite();
      correct(nudge, lastShown);
      nudge.land();
      // With no goal to swing back to, a pose outside must not linger unseen.
      if (!rig.pending.isMoving) {
        rig.current.copyView(rig.shown);
        rig.pending.noteWrite();
      }
      measure(values, rig.shown);
      lastShown.set(values.map((value, i) => clampFrom(lastShown[i], value, ...ranges[i])));
    },
  };
}

/**
 * Keeps the camera within ranges. One that starts outside them eases in; one that the program puts
 * outside stays there until the next command.
 *
 * @throws RangeError or TypeError, naming it, for a range that is not `[min, max]` or an unknown key.
 */
export function limits(options: Limits): Feature {
  onlyKeys('limits', options, ['distance', 'zoom', 'pitch', 'yaw', 'target']);
  const { target } = options;
  const [middleYaw, yaw] = checkArc(options.yaw);
  const across = (i: 0 | 1 | 2) =>
    target === undefined ? ANY : [coordinate(object('target', target).min, i), coordinate(target.max, i)];
  const ranges = [
    checkRange('distance', options.distance, 1e-25, 1e25),
    checkRange('zoom', options.zoom, 1e-4, 1e4),
    checkRange('pitch', options.pitch, ...POLE_TO_POLE),
    yaw,
    ...([0, 1, 2] as const).map((i) => checkRange(`target's ${'xyz'[i]} range`, across(i))),
  ];
  return { feature: 'limits', install: (rig) => install(rig, ranges, middleYaw) };
}
