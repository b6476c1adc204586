import { readAngles } from '../camera/aim.js';
import { uncorrected } from '../camera/camera.js';
import type { Surface } from '../camera/ground.js';
import { SIDES } from '../camera/insets.js';
import { setAngles } from '../camera/moves.js';
import { isPerspective, widenLens, withClipRange } from '../camera/optics.js';
import { ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { scaleAndAdd, subtract, toQuat, toVec3, type Vector, vector } from '../math/arithmetic.js';
import { fail, nonNegative, onlyKeys } from '../math/checks.js';
import { fromFrame } from '../math/frame.js';
import { between, distanceBetween, plus, times } from '../math/tuples.js';
import type { Bounds, Vec2 } from '../math/types.js';
import { hullOf, outerRadius, reachFrom, readBounds, type Solid, solid } from './bounds.js';
import { pixelToEye } from './project.js';
import { surfaceAt } from './surface.js';
import { viewWithProjection } from './view-with-projection.js';

export interface FitOptions {
  /** The margin in CSS pixels, inside the camera's insets: one number, or one for each side. Default 0. */
  padding?: number | { left?: number; right?: number; top?: number; bottom?: number };
}

/** The part of the lens's window that may be used, along one of the screen's axes. */
interface Span {
  readonly axis: Vector;
  readonly low: number;
  readonly high: number;
}

/** Where the bounds' centre goes in eye space, and by how much the lens widens. */
type Placement = [center: Vector, widening: number];

/** Bounds thinner than this share of their size have no extent to fit. */
const SLIVER = 1e-9;
/** How far the eye keeps from a corner that no fit can clear, as a share of the bounds' half width. */
const CORNER_GAP = 0.1;
/** Radii. On a globe, a target that slides by less than this has stayed. */
const SETTLED = 1e-9;
const MOST_ROUNDS = 60;

/** A stretch of pixels less the insets at its ends. A narrow window may leave nothing, and then they do not count. */
const uncovered = (start: number, end: number, before: number, after: number): number[] =>
  start + before < end - after ? [start + before, end - after] : [start, end];

function usableSpans(state: CameraState, padding: FitOptions['padding'] = 0): Span[] {
  const sides = typeof padding === 'object' ? onlyKeys('padding', padding, SIDES) : undefined;
  const [left, right, top, bottom] = SIDES.map((side) =>
    sides ? nonNegative(`padding.${side}`, sides[side] ?? 0) : nonNegative('padding', padding),
  );
  const [width, height] = state.size;
  if (left + right >= width || top + bottom >= height) {
    // A hidden view has no size of its own to be judged by.
    if (state.viewport.includes(0)) return usableSpans(state);
    const hint = height === 1 ? '; give the camera its size with setViewport' : '';
    fail('padding', `small enough to leave room in ${width} x ${height} pixels${hint}`, padding);
  }
  const { insets } = state;
  const [x0, x1] = uncovered(left, width - right, insets.left, insets.right);
  const [y0, y1] = uncovered(top, height - bottom, insets.top, insets.bottom);
  const low = vector(x0, y1, 1);
  const high = vector(x1, y0, 1);
  pixelToEye(state, low);
  pixelToEye(state, high);
  return [state.right, state.up].map((axis, i) => ({ axis, low: low[i], high: high[i] }));
}

/** How far some solids reach from a point, against a direction and along it. */
function extentFrom(origin: Vector, shapes: readonly Solid[], direction: Vector): Vec2 {
  const opposite = direction.map((value) => -value);
  return [reachFrom(origin, shapes, opposite), reachFrom(origin, shapes, direction)];
}

/** How far they reach past the two planes of a span, with both planes laid through a point. */
function marginsOf(state: CameraState, origin: Vector, shapes: readonly Solid[], span: Span): number[] {
  return [span.low, span.high].map((slope, side) => {
    const normal = vector();
    scaleAndAdd(normal, span.axis, state.forward, isPerspective(state.optics) ? -slope : 0);
    return extentFrom(origin, shapes, normal)[side];
  });
}

/** Backs the eye away until the solids are inside both planes of each span. */
function placeInPerspective(
  state: CameraState,
  shapes: readonly Solid[],
  hull: Solid,
  spans: Span[],
): Placement {
  const margins = spans.map((span) => marginsOf(state, hull.center, shapes, span));
  const tight = Math.max(...spans.map(({ low, high }, i) => (margins[i][0] + margins[i][1]) / (high - low)));
  // A point or a needle seen end on would touch the eye, and so would a box seen corner on through a wide lens.
  const [front] = extentFrom(hull.center, shapes, state.forward);
  const halfWidth = Math.max(...spans.flatMap(({ axis }) => extentFrom(hull.center, shapes, axis)));
  const sliver = SLIVER * outerRadius(hull);
  const gap = halfWidth > sliver ? CORNER_GAP * halfWidth : state.distance;
  const depth = tight - front > sliver ? tight : front + gap;
  const [x, y] = spans.map(({ low, high }, i) => ((low + high) * depth + margins[i][0] - margins[i][1]) / 2);
  return [vector(x, y, depth), 1];
}

/** Scales the window to the solids, from far enough away that an orbit does not clip them. */
function placeInParallel(
  state: CameraState,
  shapes: readonly Solid[],
  hull: Solid,
  spans: Span[],
): Placement {
  const margins = spans.map((span) => marginsOf(state, hull.center, shapes, span));
  const extents = margins.map(([below, above]) => below + above);
  const tight = Math.max(...spans.map(({ low, high }, i) => extents[i] / (high - low)));
  const widening = Math.max(...extents) > SLIVER * outerRadius(hull) ? tight : 1;
  const [x, y] = spans.map(
    ({ low, high }, i) => ((low + high) * widening + margins[i][0] - margins[i][1]) / 2,
  );
  const depth = Math.max(state.distance, outerRadius(hull) + Math.max(state.optics.near, 0));
  return [vector(x, y, depth), widening];
}

/** The factor by which a camera must dolly for some solids just to fit in what its insets leave uncovered. */
export function dollyToShow(camera: ReadonlyCamera, shapes: readonly Solid[]): number {
  const state = stateOf(camera);
  const needs = usableSpans(state).flatMap((span) => {
    const [below, above] = marginsOf(state, state.position, shapes, span);
    // A window that is shifted right off the gaze gains nothing on that side.
    return [span.low < 0 ? below / -span.low : -Infinity, span.high > 0 ? above / span.high : -Infinity];
  });
  return isPerspective(state.optics) ? 1 + Math.max(...needs) / state.distance : Math.max(...needs);
}

/** As {@link viewToFit}, for any number of solids. */
export function viewToFitAll(
  camera: ReadonlyCamera,
  shapes: readonly Solid[],
  padding: FitOptions['padding'],
): View {
  const state = stateOf(camera);
  if (state.lens.kind === 'morph') {
    const { a, b } = state.optics;
    const settled = state.clone();
    const { lens } = viewWithProjection(camera, b * state.distance > a ? 'perspective' : 'orthographic');
    settled.setLens(lens);
    return viewToFitAll(new ReadonlyCamera(settled), shapes, padding);
  }
  const spans = usableSpans(state, padding);
  if (shapes.length === 0) return camera.getView();

  const hull = hullOf(shapes);
  const surface = surfaceAt(state, toVec3(hull.center));
  if (!surface) return fitAlongGaze(state, shapes, hull, spans);
  return fitOnGlobe(state, hull, surface, (turned) =>
    fitAlongGaze(turned, shapes, hull, usableSpans(turned, padding)),
  );
}

/** A fit slides the target to where up is another, so it is repeated from there until the target stays. */
function fitOnGlobe(
  state: CameraState,
  hull: Solid,
  surface: Surface,
  fit: (turned: CameraState) => View,
): View {
  const angles = readAngles(vector(), state);
  const turned = state.clone();
  let place = toVec3(hull.center);
  let [share, lastSlide] = [1, Infinity];
  for (let round = 1; ; round++) {
    // With the eye at the place and no distance, the angles are those to the ground there.
    turned.position.set(place);
    turned.distance = 0;
    setAngles(turned, angles);
    turned.distance = state.distance;
    const view = fit(turned);
    const target = plus(view.position, times(toVec3(turned.forward), view.distance));
    const slide = distanceBetween(target, place);
    if (slide < SETTLED * surface.radius || round === MOST_ROUNDS) return view;
    // With bounds as wide as the planet, whole steps overshoot.
    if (slide > 0.7 * lastSlide) share = Math.max(share / 2, 1 / 8);
    [place, lastSlide] = [between(place, target, share), slide];
  }
}

function fitAlongGaze(state: CameraState, shapes: readonly Solid[], hull: Solid, spans: Span[]): View {
  const place = isPerspective(state.optics) ? placeInPerspective : placeInParallel;
  const [center, widening] = place(state, shapes, hull, spans);
  const distance = center[2];
  const [front, back] = extentFrom(hull.center, shapes, state.forward);
  const { near, far } = state.lens;
  const lens = withClipRange(
    widenLens(state.lens, widening),
    distance - front < near ? (distance - front) / 2 : near,
    distance + back > far ? (distance + back) * 2 : far,
  );
  const position = vector();
  fromFrame(position, state, center);
  subtract(position, hull.center, position);
  return { position: toVec3(position), orientation: toQuat(state.orientation), distance, lens };
}

/**
 * Zoom to fit: returns the view that frames a box or a sphere from the camera's present direction. The camera
 * is not moved; pass the result to `moveTo` or `camera.setView`.
 *
 * The eye moves sideways as well as in or out, until two opposite edges of the bounds touch the padding. The
 * near and far planes move only if they would cut the bounds.
 *
 * - Empty bounds give the current view, and a single point is centred.
 * - If the lens is so wide that a box fits even from its own nearest corner, the eye stops just outside that
 *   corner.
 * - A camera that is part-way between perspective and orthographic gets whichever is nearer.
 * - On a globe, the camera keeps its angles to the ground.
 *
 * @throws RangeError if the bounds are not finite, or the padding leaves no room in a visible viewport.
 * @example
 * ```ts
 * await moveTo(controls, viewToFit(camera, bounds, { padding: 40 }));
 * ```
 */
export function viewToFit(camera: ReadonlyCamera, bounds: Bounds, options: FitOptions = {}): View {
  const { padding } = onlyKeys('options', options, ['padding']);
  const shape = solid();
  return viewToFitAll(uncorrected(camera), readBounds(shape, 'bounds', bounds) ? [shape] : [], padding);
}
