import { SIDES } from '../camera/insets.js';
import { isPerspective, widenLens, withClipRange } from '../camera/optics.js';
import { ReadonlyCamera, stateOf, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { scaleAndAdd, subtract, toVec3, type Vector, vector } from '../math/arithmetic.js';
import { fail, nonNegative, object } from '../math/checks.js';
import { fromFrame } from '../math/frame.js';
import type { Bounds } from '../math/types.js';
import { warnOfOtherKeys } from '../math/warnings.js';
import { outerRadius, reach, readBounds, type Solid, solid } from './bounds.js';
import { pixelToEye } from './project.js';
import { viewWithProjection } from './view-with-projection.js';

export interface FitOptions {
  /** CSS pixels to keep clear, inside the camera's insets: one number, or one for each side. Default 0. */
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

/** A stretch of pixels less the insets at its ends. A narrow window may leave nothing, and then they do not count. */
const uncovered = (start: number, end: number, before: number, after: number): number[] =>
  start + before < end - after ? [start + before, end - after] : [start, end];

function usableSpans(state: CameraState, padding: FitOptions['padding'] = 0): Span[] {
  const sides =
    typeof padding === 'object' ? warnOfOtherKeys('padding', object('padding', padding), SIDES) : undefined;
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

/** Backs the eye away until the solid is inside both planes of each span. */
function placeInPerspective(state: CameraState, shape: Solid, spans: Span[]): Placement {
  const slanted = vector();
  const reachPast = (axis: Vector, slope: number) => {
    scaleAndAdd(slanted, axis, state.forward, -slope);
    return reach(shape, slanted);
  };
  const margins = spans.map(({ axis, low, high }) => [reachPast(axis, low), reachPast(axis, high)]);
  const tight = Math.max(...spans.map(({ low, high }, i) => (margins[i][0] + margins[i][1]) / (high - low)));
  // A point or a needle seen end on would touch the eye, and so would a box seen corner on through a wide lens.
  const halfDepth = reach(shape, state.forward);
  const halfWidth = Math.max(...spans.map(({ axis }) => reach(shape, axis)));
  const sliver = SLIVER * outerRadius(shape);
  const gap = halfWidth > sliver ? CORNER_GAP * halfWidth : state.distance;
  const depth = tight - halfDepth > sliver ? tight : halfDepth + gap;
  const [x, y] = spans.map(({ low, high }, i) => ((low + high) * depth + margins[i][0] - margins[i][1]) / 2);
  return [vector(x, y, depth), 1];
}

/** Scales the window to the solid, from far enough away that an orbit does not clip it. */
function placeInParallel(state: CameraState, shape: Solid, spans: Span[]): Placement {
  const extents = spans.map(({ axis }) => 2 * reach(shape, axis));
  const tight = Math.max(...spans.map(({ low, high }, i) => extents[i] / (high - low)));
  const widening = Math.max(...extents) > SLIVER * outerRadius(shape) ? tight : 1;
  const [x, y] = spans.map(({ low, high }) => ((low + high) / 2) * widening);
  const depth = Math.max(state.distance, outerRadius(shape) + Math.max(state.optics.near, 0));
  return [vector(x, y, depth), widening];
}

/**
 * The view that frames a box or a sphere from the camera's present direction. The eye also slides
 * sideways, until two opposite edges of the bounds touch the padding. Near and far widen only if
 * they would cut the bounds. Empty bounds give the current view, and a single point is centred.
 * A box that fits the window even from its own nearest corner is seen from just before that corner.
 * A camera caught between two projections is given the nearer one.
 *
 * @throws RangeError if the bounds are not finite, or the padding leaves no room in a visible viewport.
 */
export function viewToFit(camera: ReadonlyCamera, bounds: Bounds, options: FitOptions = {}): View {
  const state = stateOf(camera);
  if (state.lens.kind === 'morph') {
    const { a, b } = state.optics;
    const settled = state.clone();
    const { lens } = viewWithProjection(camera, b * state.distance > a ? 'perspective' : 'orthographic');
    settled.setLens(lens);
    return viewToFit(new ReadonlyCamera(settled), bounds, options);
  }
  const { padding } = warnOfOtherKeys('the options of viewToFit', object('options', options), ['padding']);
  const spans = usableSpans(state, padding);
  const shape = solid();
  if (!readBounds(shape, 'bounds', bounds)) return camera.getView();

  const [center, widening] = (isPerspective(state.optics) ? placeInPerspective : placeInParallel)(
    state,
    shape,
    spans,
  );
  const distance = center[2];
  const halfDepth = reach(shape, state.forward);
  const { near, far } = state.lens;
  const lens = withClipRange(
    widenLens(state.lens, widening),
    distance - halfDepth < near ? (distance - halfDepth) / 2 : near,
    distance + halfDepth > far ? (distance + halfDepth) * 2 : far,
  );
  const position = vector();
  fromFrame(position, state, center);
  subtract(position, shape.center, position);
  return { position: toVec3(position), orientation: camera.orientation, distance, lens };
}
