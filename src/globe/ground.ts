import { aimAlong, aimToward } from '../camera/aim.js';
import { FlatGround, type Ground, type GroundMap, type ShotPivot } from '../camera/ground.js';
import type { CameraState } from '../camera/state.js';
import { toVec3, type Vector, vector } from '../math/arithmetic.js';
import { type Frame, PARALLEL } from '../math/frame.js';
import { across, cross, dot, lengthOf, minus, plus, times } from '../math/tuples.js';
import type { Vec3 } from '../math/types.js';
import type { Ellipsoid } from './ellipsoid.js';
import { TangentMap } from './tangent-map.js';

/** Radii. A target that is deeper is under any terrain, and was probably meant as the planet's centre. */
const DEEPEST = 0.1;
/** Radians from straight down within which a gaze is only off because the vertical misses the centre. */
export const NEARLY_DOWN = 0.01;

/** The axes of a level camera that faces north. */
export function levelFrame(up: Vec3, north: Vec3, handedness: number): Frame {
  const right = times(cross(up, north), handedness);
  return { right: vector(...right), up: vector(...up), forward: vector(...north) };
}

/** The distance at which a state's gaze meets the surface, if its target is far under that. */
export function surfaceBefore(shape: Ellipsoid, state: CameraState): number | undefined {
  if (shape.siteOf(state.pointOf('target')).height > -DEEPEST * shape.radius) return undefined;
  const distance = shape.descent({ origin: toVec3(state.position), direction: toVec3(state.forward) });
  return distance !== undefined && distance > 0 ? distance : undefined;
}

/** A globe as a camera's ground. */
export class GlobeGround implements Ground {
  /** @param pivot Where up is taken: at a body's eye, or else at the target. */
  constructor(
    readonly globe: object,
    readonly shape: Ellipsoid,
    readonly pivot: ShotPivot,
  ) {}

  levelAt(state: CameraState, pivot = this.pivot): Frame {
    const { up } = this.shape.siteOf(state.pointOf(pivot));
    return levelFrame(up, this.shape.northAt(up), state.spaces.handedness);
  }

  /** The map that is true to scale round a state. */
  mapAround(state: CameraState): TangentMap {
    return TangentMap.around(this.shape, state.pointOf(this.pivot));
  }

  move(state: CameraState, offset: Vector): void {
    const map = this.mapAround(state);
    state.position.set(plus(state.position, offset));
    map.bend(state, this.pivot);
  }

  level(state: CameraState): void {
    const { shape } = this;
    const surface = surfaceBefore(shape, state);
    if (surface) {
      state.distance = surface;
      const below = { ...shape.siteOf(toVec3(state.position)), height: 0 };
      if (lengthOf(across(state.forward, below.up)) < NEARLY_DOWN)
        aimToward(state, vector(...shape.pointAt(below)), state.up);
    }
    const { up, forward: north } = state.level;
    const isVertical = lengthOf(across(state.forward, toVec3(up))) < PARALLEL;
    aimAlong(state, state.forward, isVertical ? north : up);
  }

  mapsAlong(states: readonly CameraState[], pivot: ShotPivot): GroundMap[] {
    const [first, ...rest] = states.map((state) => state.pointOf(pivot));
    const maps = [new TangentMap(this.shape, this.shape.siteOf(first), first)];
    for (const [i, point] of rest.entries()) maps.push(maps[i].rolledTo(maps[i].pointOf(point)));
    const plane = new FlatGround(this.levelAt(states[0], pivot));
    return maps.map((map, i) => ({
      radius: this.shape.radius,
      flatten(state: CameraState) {
        map.flatten(state, pivot);
        state.ground = plane;
      },
      bend: (state: CameraState) => {
        // Rolling along the stretch first keeps the map true at both of its ends, so that a path has no kinks.
        const way = minus((maps[i + 1] ?? map).origin, map.origin);
        const share = dot(minus(state.pointOf(pivot), map.origin), way) / (dot(way, way) || 1);
        map.rolledTo(plus(map.origin, times(way, share))).bend(state, pivot);
        state.ground = this;
      },
    }));
  }
}

/** The ground of a state that is on a globe. */
export const groundOf = (state: CameraState): GlobeGround => state.ground as GlobeGround;
