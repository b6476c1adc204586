import type { GroundMap } from '../camera/ground.js';
import type { Lens } from '../camera/lens-types.js';
import { changedParts, type Parts, travelOf, union } from '../camera/parts.js';
import type { CameraState } from '../camera/state.js';
import type { Vec2 } from '../math/types.js';
import { lensBetween } from './lens-between.js';
import { directRoute, type Route, type RouteMaker } from './routes.js';
import type { Trial } from './trial.js';
import {
  LOG_DISTANCE,
  LOG_SIZE,
  mapFrom,
  numbersOf,
  onMap,
  PITCH,
  poseAs,
  type ShotPivot,
  unwind,
  type ViewNumbers,
  YAW,
} from './view-numbers.js';

interface TransitionOptions {
  readonly routeOf?: RouteMaker;
  /** Whole turns of yaw to add. */
  readonly turns?: number;
  /** For the mode and the limits of some controls. */
  readonly trial?: Trial;
}

const TURN = 2 * Math.PI;

/** The target, so as to go round the subject; but the eye if that is what stays, or if it is a body. */
export function choosePivot(start: CameraState, end: CameraState, held: ShotPivot = 'target'): ShotPivot {
  const [eye, target] = [travelOf('eye', start, end), travelOf('target', start, end)];
  if (eye === 0 && target === 0) return held;
  return eye < target * (held === 'eye' ? 2 : 0.5) ? 'eye' : 'target';
}

/** The lens of a view between two ends. Where it has pulled back from both, its far plane goes out too. */
export function lensOnTheWay(
  view: ViewNumbers,
  ends: readonly ViewNumbers[],
  [from, to]: readonly Lens[],
  size: Vec2,
): Lens {
  const pull = view[LOG_DISTANCE] - Math.max(...ends.map((end) => end[LOG_DISTANCE]));
  return lensBetween(view, from, to, size, Math.exp(Math.max(pull, 0)));
}

/** The way from one view to another. */
export class Transition {
  /** What changes on the way. */
  readonly parts: Parts;
  readonly changesDistance: boolean;
  readonly #start: CameraState;
  readonly #end: CameraState;
  readonly #between: CameraState;
  readonly #pivot: ShotPivot;
  readonly #map?: GroundMap;
  readonly #from: ViewNumbers;
  readonly #to: ViewNumbers;
  readonly #route: Route;

  constructor(
    start: CameraState,
    end: CameraState,
    { routeOf = directRoute, turns = 0, trial }: TransitionOptions = {},
  ) {
    [this.#start, this.#end, this.#between] = [start.clone(), end.clone(), start.clone()];
    // The world's up may have changed since the start, and both ends must be measured against one.
    this.#end.copySettings(start);
    const pivot = choosePivot(start, this.#end, trial?.pipeline.held);
    this.#map = mapFrom(start, pivot);
    this.#map?.flatten(this.#start);
    this.#map?.flatten(this.#end);
    const [from, to] = [numbersOf(this.#start, pivot), numbersOf(this.#end, pivot)];

    // The short way round, unless limits bar that and leave the long way open.
    unwind(to, from);
    const isOverPole = Math.abs(to[PITCH]) > Math.PI / 2;
    if (isOverPole && trial?.allowsTurn(start, 0, to[PITCH] - from[PITCH]) === false) {
      to.set(numbersOf(this.#end, pivot));
      unwind(to, from, false);
    }
    const short = to[YAW] - from[YAW];
    const ways = [short + turns * TURN, short, short - Math.sign(short) * TURN];
    const yaw = ways.find((way) => trial?.allowsTurn(start, way, 0) ?? true) ?? short;
    if (yaw !== short) to[YAW] = from[YAW] + yaw;

    [this.#pivot, this.#from, this.#to] = [pivot, from, to];
    this.#route = routeOf(from, to, pivot === 'target' ? this.#map?.radius : undefined);
    const { pullsBack = false } = this.#route;
    const spins = yaw !== short;
    const changes = changedParts(start, end);
    this.parts = union(changes, {
      position: pullsBack || (spins && pivot === 'target'),
      orientation: spins || (changes.position && !!this.#map),
      lens: pullsBack,
    });
    this.changesDistance = pullsBack || start.distance !== end.distance;
  }

  /** Seconds that suit its length. */
  get duration(): number {
    return this.#route.duration;
  }

  /**
   * The view at a share of the way, which holds until the next call.
   *
   * @param present Gives the viewport, if that may have changed.
   */
  at(share: number, present = this.#start): CameraState {
    if (present.size !== this.#start.size) this.#followResize(present);
    return this.#viewOf(this.#route.at(share), this.#end.lens, this.parts.lens);
  }

  /** As `at`, carried along by all that the end has moved since the transition was made. */
  toward(share: number, end: CameraState): CameraState {
    const [now, remaining] = [numbersOf(onMap(end, this.#map), this.#pivot), this.#route.at(share)];
    const numbers = now.map((value, i) => value + remaining[i] - this.#to[i]);
    return this.#viewOf(numbers, end.lens, this.parts.lens || end.lens !== this.#end.lens);
  }

  #viewOf(numbers: ViewNumbers, endLens: Lens, changesLens: boolean): CameraState {
    const [start, between] = [this.#start, this.#between];
    between.copyFrom(start);
    poseAs(between, numbers, this.#pivot);
    this.#map?.bend(between);
    if (changesLens)
      between.setLens(lensOnTheWay(numbers, [this.#from, this.#to], [start.lens, endLens], start.size));
    return between;
  }

  /** The lenses' windows follow the viewport. The route reads both ends afresh each time. */
  #followResize({ size }: CameraState): void {
    for (const [numbers, state] of [
      [this.#from, this.#start],
      [this.#to, this.#end],
    ] as const) {
      state.size = size;
      state.setLens(state.lens);
      numbers.set(numbersOf(state, this.#pivot).subarray(LOG_SIZE), LOG_SIZE);
    }
  }
}
