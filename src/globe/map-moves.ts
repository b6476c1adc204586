// Map mode's moves over a globe. Each works out the view that it wants, and makes that the goal.

import { landAxes } from '../camera/aim.js';
import { panSteps } from '../camera/moves.js';
import { isPerspective } from '../camera/optics.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { MapMoves } from '../controls/globe.js';
import type { Goal } from '../controls/goal.js';
import { ENTRY_DIP } from '../controls/modes/flat-map.js';
import type { Picking } from '../controls/picking.js';
import { scaleAbout } from '../controls/scaling.js';
import { clamp, vector } from '../math/arithmetic.js';
import { frame, fromFrame } from '../math/frame.js';
import { NO_ROTATION } from '../math/rotations.js';
import { between, unitOf } from '../math/tuples.js';
import type { Vec2 } from '../math/types.js';
import { viewHeight } from '../queries/measures.js';
import { project } from '../queries/project.js';
import { pitchAtEye } from '../queries/surface.js';
import type { Site } from './ellipsoid.js';
import { groundOf } from './ground.js';
import { type Pin, stepsOf } from './pending.js';
import { bring, holdAt, ramp, show, spin, targetOf } from './spin.js';
import { marginOf } from './terrain.js';

/** Pixels. A longer step is taken in pieces, so that a drag ends alike however fast it is. */
const PIECE = 8;
const MOST_PIECES = 64;
/** Radii of distance between which, on the way out, tilt eases away; and the cursor's ground is let go. */
const UNTILTING: Vec2 = [0.02, 2];
const LETTING_GO: Vec2 = [0.3, 1];
/** Radii. */
const FARTHEST = 1000;

const shapeOf = ({ pending }: Goal) => groundOf(pending.goal).shape;

const centerOf = (camera: ReadonlyCamera): Vec2 =>
  project(camera, camera.target).slice(0, 2) as [number, number];

/** How far off the ground is along the gaze. */
export function depthAhead(picking: Picking, camera: ReadonlyCamera): number | undefined {
  const ground = picking.cast(centerOf(camera), camera);
  return ground && project(camera, ground)[2];
}

/** The distance of a perspective view, or what stands for it in a parallel one. */
const rangeOf = ({ camera, pending }: Goal): number =>
  isPerspective(pending.goal.optics) ? camera.distance : viewHeight(camera, camera.distance);

/** Lets `change` move a copy of the goal, and goes there. */
function go(goal: Goal, change: (view: CameraState) => void, pin?: Pin): void {
  const view = goal.pending.goal.clone();
  change(view);
  stepsOf(goal).goTo(view, pin);
}

/** A camera that the program has put somewhere may be rolled, and then has no heading to keep. */
const level = (goal: Goal) => goal.orbit(0, 0);

const centerOn = (view: CameraState, { onBall }: Site) => bring(view, onBall, () => targetOf(view).onBall);

function glideView(view: CameraState, dx: number, dy: number): void {
  const step = vector(dx, dy, view.distance);
  panSteps(view, step);
  fromFrame(step, landAxes(frame(), view), vector(step[0], 0, step[1]));
  const moved = view.clone();
  view.ground.move(moved, step);
  centerOn(view, targetOf(moved));
}

function pan(goal: Goal, dx: number, dy: number): void {
  level(goal);
  const { camera, drag } = goal;
  const [x, y] = drag?.cursor ?? centerOf(camera);
  const { height } = shapeOf(goal).siteOf(drag?.point ?? camera.target);
  const pieces = Math.min(Math.ceil(Math.hypot(dx, dy) / PIECE), MOST_PIECES);
  const pixelAt = (piece: number): Vec2 => [x + (dx * piece) / pieces, y + (dy * piece) / pieces];
  if (pieces === 0) return;
  go(goal, (view) => {
    const grabbedSky = drag && !drag.point && !holdAt(view, drag.start, height);
    for (let i = 0; i < pieces; i++) {
      const held = grabbedSky ? undefined : holdAt(view, pixelAt(i), height);
      if (!held || !show(view, held, pixelAt(i + 1))) glideView(view, dx / pieces, dy / pieces);
    }
  });
  stepsOf(goal).lastStep = 'pan';
}

/** The ground that the goal has at a pixel, at the height of what is picked there. */
function groundAt(goal: Goal, pixel: Vec2): Site | undefined {
  const { camera, pending, rules } = goal;
  const shape = shapeOf(goal);
  const picked = rules.picking.castOrRecall(pixel, camera);
  const ground = holdAt(pending.goal, pixel, shape.siteOf(picked ?? camera.target).height);
  if (ground) rules.picking.anchorOn(shape.pointAt(ground));
  return ground;
}

/** On the way out, takes away so much of the tilt that none is left by the time the whole planet is in view. */
function untilt(goal: Goal, from: number, to: number): void {
  const { radius } = shapeOf(goal);
  const [near, far] = UNTILTING.map((radii) => Math.log(radii * radius));
  const [before, after] = [from, to].map((range) => 1 - ramp(Math.log(range), near, far));
  const kept = before > 0 ? after / before : from / to;
  if (kept < 1) goal.orbit(0, (goal.camera.getAngles().pitch + Math.PI / 2) * (kept - 1));
}

function dolly(goal: Goal, wanted: number, pixel?: Vec2): void {
  level(goal);
  const { camera, pending, rules } = goal;
  const shape = shapeOf(goal);
  const cursor = pixel ?? centerOf(camera);
  const ground = rules.features?.holdsTarget ? undefined : groundAt(goal, cursor);
  const { height } = targetOf(pending.goal);
  const isParallel = !isPerspective(pending.goal.optics);
  const from = rangeOf(goal);
  const room = isParallel ? from : shape.siteOf(camera.position).height - (ground?.height ?? height);
  const least = room > 0 ? Math.min((2 * marginOf(shape)) / room, 1) : 0;
  const factor = clamp(wanted, least, Math.max((FARTHEST * shape.radius) / from, 1));
  scaleAbout(goal, vector(0, 0, camera.distance), isParallel ? 1 : factor, factor);
  const to = rangeOf(goal);
  if (to > from) untilt(goal, from, to);
  if (!ground || to === from) return;

  function holdGround(view: CameraState, { onBall, ...site }: Site): void {
    // On the way in, the target comes down to the ground's height as fast as the eye does.
    if (to < from) spin(view, NO_ROTATION, site.height + ((height - site.height) * to) / from);
    const now = holdAt(view, cursor, site.height);
    if (now) show(view, { ...site, onBall: unitOf(between(onBall, now.onBall, slip)) }, cursor);
  }
  const slip = to > from ? ramp(to / shape.radius, ...LETTING_GO) : 0;
  go(goal, (view) => holdGround(view, ground), slip ? undefined : { ground, pixel: cursor });
}

function focus(goal: Goal, pixel: Vec2): void {
  level(goal);
  goal.rules.picking.forget();
  const ground = groundAt(goal, pixel);
  if (!ground) return;
  go(goal, (view) => {
    spin(view, NO_ROTATION, ground.height);
    centerOn(view, ground);
  });
}

/** A body's target is in the air. From high up, the horizon is far below level. */
function lookDown(goal: Goal, pitchRange: Vec2): void {
  const { camera, rules } = goal;
  const shape = shapeOf(goal);
  const { height } = shape.siteOf(camera.position);
  const [horizon, dipped, flattest] = [0, -ENTRY_DIP, pitchRange[1]].map((pitch) =>
    pitchAtEye(shape, height, pitch),
  );
  // The target comes to the eye meanwhile, so that the angles are the eye's.
  goal.setDistance(Math.min(camera.distance, marginOf(shape)));
  const { pitch } = camera.getAngles();
  goal.lookAround(0, pitch > Math.min(flattest, horizon + (dipped - horizon) / 6) ? dipped - pitch : 0, [
    pitchRange[0],
    flattest,
  ]);
  goal.setDistance(Math.max(depthAhead(rules.picking, camera) ?? 0, marginOf(shape)));
  // Level at the eye is not quite level at the target.
  goal.lookAround(0, 0);
}

/** A zoom to a pixel slides across the gaze, which lifts the target. So that is put back on the ground. */
function zoom(goal: Goal, factor: number, pixel?: Vec2): void {
  goal.zoom(factor, pixel);
  const depth = pixel && !goal.rules.features?.holdsTarget && depthAhead(goal.rules.picking, goal.camera);
  if (depth && depth > 0) goal.setDistance(depth);
}

export const GLOBE_MAP: MapMoves = {
  lookDown,
  glide: (goal, dx, dy) => go(goal, (view) => glideView(view, dx, dy)),
  pan,
  dolly,
  zoom,
  focus,
};
