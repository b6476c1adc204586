import { isSameLens } from '../camera/lenses.js';
import { placeAt } from '../camera/pose.js';
import type { CameraState } from '../camera/state.js';
import { toQuat, toVec3, wrapAngle } from '../math/arithmetic.js';
import {
  after,
  NO_ROTATION,
  nearest,
  rotationBetween,
  rotationOf,
  trustIn,
  turnOf,
  twistOf,
} from '../math/rotations.js';
import { times } from '../math/tuples.js';
import type { Quat } from '../math/types.js';
import { directRoute, type RouteMaker } from './routes.js';
import { choosePivot, lensOnTheWay } from './transition.js';
import { mapFrom, numbersOf, onMap, poseAs, type ShotPivot } from './view-numbers.js';

export interface BlendOptions {
  readonly routeOf?: RouteMaker;
  /** Whole turns of yaw to add. */
  readonly turns?: number;
  readonly held?: ShotPivot;
}

/**
 * The way between two views that both move. It goes as a `Transition` does, but it cannot blend angles,
 * which leap when a chase camera loops. So it yaws about the world's up, and turns by the rest about one axis.
 * For level views that rest is their difference in pitch, and the horizon stays level.
 */
export class LiveBlend {
  readonly #between: CameraState;
  readonly #pivot: ShotPivot;
  readonly #routeOf: RouteMaker;
  // These three follow the ends from call to call, so that the blend never changes its way round.
  #twist: number;
  #yaw: number;
  #rest = NO_ROTATION;

  constructor(
    from: CameraState,
    to: CameraState,
    { routeOf = directRoute, turns = 0, held }: BlendOptions = {},
  ) {
    this.#between = from.clone();
    this.#pivot = choosePivot(from, to, held);
    this.#routeOf = routeOf;
    const map = mapFrom(from, this.#pivot);
    const [twist, weight] = twistBetween(onMap(from, map), onMap(to, map));
    this.#twist = twist;
    this.#yaw = wrapAngle(twist) * weight + 2 * Math.PI * turns * from.spaces.handedness;
  }

  /** The view at a share of the way, which holds until the next call. Both ends must have the same settings. */
  at(share: number, from: CameraState, to: CameraState): CameraState {
    const map = mapFrom(from, this.#pivot);
    const between = this.#onPlaneAt(share, onMap(from, map), onMap(to, map));
    map?.bend(between);
    return between;
  }

  #onPlaneAt(share: number, from: CameraState, to: CameraState): CameraState {
    const [between, pivot] = [this.#between, this.#pivot];
    const ends = [numbersOf(from, pivot), numbersOf(to, pivot)] as const;
    const route = this.#routeOf(...ends);
    const numbers = route.at(share);
    between.copyFrom(from);
    poseAs(between, numbers, pivot);
    placeAt(between, pivot, between.pointOf(pivot), this.#orientationAt(share, from, to));
    // What a morph shows depends on the distance in a way of its own.
    if (route.pullsBack || from.lens.kind === 'morph' || !isSameLens(from.lens, to.lens))
      between.setLens(lensOnTheWay(numbers, ends, [from.lens, to.lens], from.size));
    return between;
  }

  #orientationAt(share: number, from: CameraState, to: CameraState): Quat {
    const [twist, weight] = twistBetween(from, to);
    this.#yaw += wrapAngle(twist - this.#twist) * weight;
    this.#twist = twist;
    const yawBy = (angle: number) => rotationOf(times(toVec3(from.level.up), angle));
    const [start, end] = [toQuat(from.orientation), toQuat(to.orientation)];
    this.#rest = nearest(rotationBetween(start, after(yawBy(-this.#yaw), end)), this.#rest);
    return after(yawBy(this.#yaw * share), after(rotationOf(times(turnOf(this.#rest), share)), start));
  }
}

/** The angle about the world's up from one view to another, and how far to trust it, from 0 to 1. */
function twistBetween(from: CameraState, to: CameraState): [angle: number, weight: number] {
  const rotation = rotationBetween(toQuat(from.orientation), toQuat(to.orientation));
  const [angle, certainty] = twistOf(rotation, toVec3(from.level.up));
  return [angle, trustIn(certainty)];
}
