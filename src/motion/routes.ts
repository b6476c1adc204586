// Two ways from one view to another.
import { clamp } from '../math/arithmetic.js';
import {
  HEIGHT,
  LOG_ASPECT,
  LOG_DISTANCE,
  LOG_SIZE,
  PITCH,
  travelBetween,
  turnBetween,
  type ViewNumbers,
} from './view-numbers.js';

export interface Route {
  /** The view at a share of the way. */
  at(share: number): ViewNumbers;
  /** Seconds that suit its length. */
  readonly duration: number;
  readonly pullsBack?: boolean;
}

/** @param radius That of the globe, if the route is one of a target over a globe. */
export type RouteMaker = (from: ViewNumbers, to: ViewNumbers, radius?: number) => Route;

/** Van Wijk and Nuij's ρ: how much a flight prefers zooming to panning. Their users liked √2 best. */
const RHO = Math.SQRT2;
/** Their V: view widths of apparent motion a second. */
const FLIGHT_SPEED = 1.2;
/** Seconds. */
const LONGEST_MOVE = 2;
const LONGEST_FLIGHT = 8;

const blend = (from: ViewNumbers, to: ViewNumbers, share: number, pivotShare: number): ViewNumbers =>
  from.map((value, i) => value + (to[i] - value) * (i <= HEIGHT ? pivotShare : share));

/** The larger side of what is seen at the target, in world units. */
const widthOf = (view: ViewNumbers) => 2 * Math.exp(view[LOG_SIZE] + Math.max(view[LOG_ASPECT], 0));

export function directRoute(from: ViewNumbers, to: ViewNumbers): Route {
  const growth = to[LOG_SIZE] - from[LOG_SIZE];
  const work = turnBetween(from, to) + travelBetween(from, to) / Math.max(widthOf(from), widthOf(to));
  return {
    // The pivot travels in step with the size of the view, so that a zoom to a point off centre holds it still.
    at: (share) =>
      blend(
        from,
        to,
        share,
        Math.abs(growth) > 1e-9 ? Math.expm1(growth * share) / Math.expm1(growth) : share,
      ),
    duration: work < 1e-9 ? 0 : Math.min(0.2 + 0.4 * Math.sqrt(work), LONGEST_MOVE),
  };
}

/** The path of least apparent motion, from van Wijk and Nuij, "Smooth and efficient zooming and panning" (2003). */
export function flightRoute(from: ViewNumbers, to: ViewNumbers, radius = Infinity): Route {
  const direct = directRoute(from, to);
  const [w0, w1] = [widthOf(from), widthOf(to)];
  const span = RHO ** 2 * travelBetween(from, to);
  if (span < 1e-6 * Math.max(w0, w1)) return direct;
  const r0 = -Math.asinh((w1 * w1 - w0 * w0 + span * span) / (2 * w0 * span));
  const r1 = -Math.asinh((w1 * w1 - w0 * w0 - span * span) / (2 * w1 * span));
  return {
    at(share) {
      const r = r0 + (r1 - r0) * share;
      const view = blend(from, to, share, (w0 * Math.sinh(r - r0)) / Math.cosh(r) / span);
      const pull = Math.log(Math.cosh(r0) / Math.cosh(r)) - Math.log(w1 / w0) * share;
      // From high up a tilted camera would see mostly sky, so it looks down as it rises.
      const rise = Math.exp(view[LOG_DISTANCE]) * Math.expm1(Math.max(pull, 0));
      view[PITCH] -= ((view[PITCH] + Math.PI / 2) * rise) / (rise + radius / 4);
      view[LOG_DISTANCE] += pull;
      view[LOG_SIZE] += pull;
      return view;
    },
    duration: clamp((r1 - r0) / RHO / FLIGHT_SPEED, direct.duration, LONGEST_FLIGHT),
    pullsBack: true,
  };
}
