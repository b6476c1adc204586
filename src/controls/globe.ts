// What the controls know of a globe. All of it is written in src/globe/, so that other programs do not bundle it.
import type { Angles } from '../camera/aim.js';
import type { Camera } from '../camera/camera.js';
import type { ShotPivot } from '../camera/ground.js';
import type { ReadonlyCamera, View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { Ray, Vec2, Vec3, Vec3Like } from '../math/types.js';
import type { Controls } from './controls.js';
import type { Feature } from './feature.js';
import type { Goal } from './goal.js';
import type { Pending } from './pending.js';

/** A place on a globe. */
export interface Place {
  /** Degrees north, from -90 to 90. It is geodetic, as on maps and from GPS. */
  readonly latitude: number;
  /** Degrees east. */
  readonly longitude: number;
  /** World units above the ellipsoid. Default 0. */
  readonly height?: number;
}

/**
 * A planet, from `createGlobe` in `eyepoint/globe`. Yaw is clockwise from north and pitch is up from the local
 * horizon, in radians. A bad argument throws a `RangeError` or `TypeError` that names it.
 */
export interface Globe {
  /** Converts latitude, longitude and height to a world point. With the default globe, that is ECEF. */
  pointAt(place: Place): Vec3;
  /** Converts a world point to latitude, longitude (-180 to 180) and height. */
  placeOf(point: Vec3Like): Required<Place>;
  /**
   * Returns the view with the eye at a place. By default it looks straight down, with north up. Its target is
   * on the ellipsoid, unless it looks at the sky.
   *
   * @param camera Supplies the convention and the lens. It is not moved.
   */
  viewWithEye(camera: ReadonlyCamera, eye: Place & Partial<Angles>): View;
  /**
   * Returns the view that looks at a place from `distance` away, by default the camera's own distance. The
   * angles are measured at that place, and have the same defaults as in `viewWithEye`.
   */
  viewWithTarget(
    camera: ReadonlyCamera,
    target: Place & Partial<Angles> & { readonly distance?: number },
  ): View;
  /** Returns the place of a camera's eye, and the camera's angles there: the inverse of `viewWithEye`. */
  eyeOf(camera: ReadonlyCamera): Required<Place> & Angles;
  /**
   * A ray cast that hits the ellipsoid from outside. Controls on the globe use it wherever their own `pick`
   * misses.
   */
  readonly pick: (ray: Ray) => number | undefined;
  /** @internal */
  readonly rules: GlobeRules;
}

/** @internal What is done in another way on a globe. */
export interface GlobeRules {
  /** Makes the globe a camera's ground. */
  mount(camera: Camera, held: ShotPivot): void;
  createPending(lasting: CameraState): Pending;
  /** What all controls on it run. */
  readonly features: readonly Feature[];
  /** Near and far for a camera of some controls. */
  planesFor(controls: Controls, camera: ReadonlyCamera, maxRatio: number): Vec2;
  readonly map: MapMoves;
}

/** @internal What map mode does to a goal, on a plane or on a globe. */
export interface MapMoves {
  /** Brings the gaze of a walker or a flier down to the ground. */
  lookDown(goal: Goal, pitchRange: Vec2): void;
  /** Moves over the ground at the scale of the target, by pixels. */
  glide(goal: Goal, dx: number, dy: number): void;
  pan(goal: Goal, dx: number, dy: number): void;
  dolly(goal: Goal, factor: number, pixel?: Vec2): void;
  zoom(goal: Goal, factor: number, pixel?: Vec2): void;
  focus(goal: Goal, pixel: Vec2): void;
}
