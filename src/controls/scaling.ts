// The goal's dollies and zooms. Each scales the view about an anchor, which keeps its pixel.
import { EYE } from '../camera/moves.js';
import { isOrthographic, isPerspective, spreadAt } from '../camera/optics.js';
import { shareWithin, toVec3, type Vector, vector } from '../math/arithmetic.js';
import { finite } from '../math/checks.js';
import type { Vec2, Vec3 } from '../math/types.js';
import { undistort } from '../queries/distortion.js';
import { eyeToPixel, pixelToEye } from '../queries/project.js';
import type { Goal } from './goal.js';
import { reachOf } from './picking.js';

/** The tangents of the half angles between which input may zoom: from 0.01 to 169 degrees of view. */
const NARROWEST = 1e-4;
const WIDEST = 10;
/** The sizes between which input may dolly, well inside what a camera can hold. */
const SMALLEST = 1e-25;
const LARGEST = 1e25;

/** What a step is aimed at. */
export interface Aim {
  /** In the goal's eye space. */
  readonly anchor: Vector;
  /** The depth that the anchor has if nothing is picked. */
  readonly expected: number;
  /** The depth of what was picked. If that is out of reach, the anchor is nearer. */
  readonly surface?: number;
}

/** How far ahead of the goal's eye a world point is; nothing if it is not ahead. */
export function depthOf({ pending }: Goal, point?: Vec3): number | undefined {
  if (!point) return undefined;
  const local = vector(...point);
  pending.goal.toEyeSpace(local, local);
  return local[2] > SMALLEST ? local[2] : undefined;
}

/** The eye-space point at a pixel, by default the target's, and a depth. */
function anchorAt({ pending }: Goal, pixel: Vec2 | undefined, depth: number): Vector {
  if (!pixel) return vector(0, 0, depth);
  const anchor = vector(finite('x', pixel[0]), finite('y', pixel[1]), depth);
  pixelToEye(pending.goal, anchor);
  undistort(pending.goal, anchor);
  return anchor;
}

/** Aims at what is seen at a pixel, by default the target's. */
export function anchorFor(goal: Goal, pixel?: Vec2, expected = goal.pending.goal.distance): Aim {
  const { picking, features } = goal.rules;
  const state = goal.pending.goal;
  // A feature that names no pixel means the target itself.
  if (!(picking.pick ?? picking.fallback) || (features?.isInHook && !pixel))
    return { anchor: anchorAt(goal, pixel, expected), expected };
  const center = vector(0, 0, 1);
  eyeToPixel(state, center);
  const surface = depthOf(goal, picking.castOrRecall(pixel ?? [center[0], center[1]], goal.camera));
  const reach = isOrthographic(state.optics) ? Infinity : Math.max(reachOf(state), expected);
  // The further a surface is out of reach, the less it sets the pace, down to a quarter of the reach.
  const depth =
    surface === undefined
      ? Math.max(expected, state.optics.near)
      : Math.min(surface, reach * Math.max(reach / surface, 1 / 4));
  const anchor = anchorAt(goal, pixel, depth);
  const inWorld = vector();
  state.fromEyeSpace(inWorld, anchor);
  picking.anchorOn(toVec3(inWorld));
  return { anchor, expected, surface };
}

/** Aims as a dolly or a zoom does: at the target, if something else keeps that in place. */
function anchorForStep(goal: Goal, pixel?: Vec2, expected?: number): Aim {
  const { distance } = goal.pending.goal;
  if (goal.rules.features?.holdsTarget) return { anchor: vector(0, 0, distance), expected: distance };
  return anchorFor(goal, pixel, expected);
}

/** The power, from 0 to 1, to which a step may be taken. It is cut before it is made, so that nothing slides at a limit. */
function allowedShare(
  goal: Goal,
  depth: number,
  factor: number,
  zoom: number,
  movesTargetOnly = false,
): number {
  const { optics } = goal.pending.goal;
  const [narrowest, widest] = isPerspective(optics) ? [NARROWEST, WIDEST] : [SMALLEST, LARGEST];
  return Math.min(
    shareWithin(depth, factor, SMALLEST, LARGEST),
    shareWithin(optics.halfHeight, 1 / zoom, narrowest, widest),
    goal.rules.features?.limitDolly({ depth, factor, zoom, movesTargetOnly }, goal) ?? 1,
  );
}

export function scaleAbout(goal: Goal, anchor: Vector, distanceFactor: number, heightFactor: number): void {
  const { distance, optics } = goal.pending.goal;
  const zoom = (isPerspective(optics) ? distanceFactor : 1) / heightFactor;
  const share = allowedShare(goal, distance, distanceFactor, zoom);
  goal.pending.scale(distanceFactor ** share, heightFactor ** share, anchor);
}

/** Slides the target along the gaze. Nothing on screen moves. */
function slideTarget({ pending }: Goal, factor: number): void {
  const { distance, optics } = pending.goal;
  const growth = isPerspective(optics)
    ? factor
    : spreadAt(optics, distance * factor) / spreadAt(optics, distance);
  pending.scale(factor, growth, EYE);
}

/** @param isAlone False if the caller moves the eye as well, so that the target will not stay there. */
export function setDistance(goal: Goal, wanted: number, isAlone = true): void {
  const { distance } = goal.pending.goal;
  const factor = wanted / distance;
  slideTarget(goal, factor ** allowedShare(goal, distance, factor, 1, isAlone));
}

/**
 * As `setDistance`, but at once: eased along with a zoom, it lets the anchor slip a little on the way.
 * Features may go by the target, so for them it is eased all the same.
 */
export function setDistanceNow(goal: Goal, wanted: number): void {
  const { pending, rules } = goal;
  if (rules.features) setDistance(goal, wanted);
  else {
    pending.pivotOn('eye');
    pending.lasting.distance *= wanted / pending.goal.distance;
    pending.noteEdit();
  }
}

export function dollyZoom(goal: Goal, factor: number): void {
  scaleAbout(goal, vector(0, 0, goal.pending.goal.distance), factor, 1);
}

export function dolly(goal: Goal, factor: number, pixel?: Vec2, missDepth?: number): void {
  const aim = anchorForStep(goal, pixel, missDepth);
  if (!isPerspective(goal.pending.goal.optics)) magnify(goal, aim, factor);
  else if (aim.surface !== undefined && factor < 1) closeIn(goal, aim, aim.surface, factor);
  else scaleAbout(goal, aim.anchor, factor, factor);
}

export function zoom(goal: Goal, factor: number, pixel?: Vec2, missDepth?: number): void {
  // A perspective zoom toward the middle moves no eye, and so needs no ray cast.
  if (!pixel && isPerspective(goal.pending.goal.optics)) scaleAbout(goal, EYE, 1, 1 / factor);
  else magnify(goal, anchorForStep(goal, pixel, missDepth), 1 / factor);
}

/** Dollies toward a picked surface. It is the gap to that which is limited, and the target is pushed ahead if need be. */
function closeIn(goal: Goal, { anchor, expected }: Aim, surface: number, factor: number): void {
  const { distance } = goal.pending.goal;
  // A map expects the ground at the cursor's depth. Ground that is there is as far ahead as the target.
  const gap = surface * Math.min(distance / expected, 1);
  const closer = factor ** allowedShare(goal, gap, factor, 1);
  // The target goes out to meet a surface that is out of reach, so the dolly gathers pace and never stalls.
  const wanted = surface > anchor[2] ? 1 / closer : closer;
  const distanceFactor = wanted ** allowedShare(goal, distance, wanted, 1);
  goal.pending.scale(closer, closer, anchor);
  if (distanceFactor !== closer) slideTarget(goal, distanceFactor / closer);
}

/** Where an orthographic zoom began, and the distance that its last step gave. */
const zoomStarts = /* @__PURE__ */ new WeakMap<Goal, { height: number; distance: number; latest: number }>();

/**
 * Scales what the lens sees. An orthographic eye never comes closer, so there the target is put on the
 * surface that is zoomed into: a change to perspective then keeps its size. Zooming back out puts the target back.
 */
function magnify(goal: Goal, { anchor, expected, surface }: Aim, factor: number): void {
  const { optics, distance } = goal.pending.goal;
  scaleAbout(goal, anchor, 1, factor);
  if (isPerspective(optics) || surface === undefined) return;
  const last = zoomStarts.get(goal);
  const start = last && isSame(last.latest, distance) ? last : { height: optics.halfHeight, distance };
  const height = goal.pending.goal.optics.halfHeight;
  const onSurface = distance + surface - expected;
  if (isSame(height, optics.halfHeight)) return;
  if (isSame(height, start.height) || (factor > 1 && height > start.height))
    setDistance(goal, start.distance);
  else if (factor < 1 && onSurface > 0) setDistance(goal, onSurface);
  zoomStarts.set(goal, { ...start, latest: goal.pending.goal.distance });
}

const isSame = (a: number, b: number) => Math.abs(a / b - 1) < 1e-9;
