import type { ShotPivot } from '../camera/ground.js';
import { placeAt } from '../camera/pose.js';
import type { CameraState } from '../camera/state.js';
import { toQuat } from '../math/arithmetic.js';
import { after, arc, inverseOf, NO_ROTATION, rotated, rotationOf } from '../math/rotations.js';
import { across, cross, dot, lengthOf, minus, plus, times, unitOf } from '../math/tuples.js';
import type { Quat, Vec3 } from '../math/types.js';
import type { Ellipsoid, Site } from './ellipsoid.js';

/** Rotates a state, and puts its pivot at a point. */
export function place(state: CameraState, pivot: ShotPivot, point: Vec3, rotation = NO_ROTATION): void {
  placeAt(state, pivot, point, after(rotation, toQuat(state.orientation)));
}

/** The least rotation between unit vectors that are never opposite. */
export const tilt = (from: Vec3, to: Vec3): Quat => arc(from, to, from);

/** Where a rotation of the unit ball takes a site, and the rotation that keeps a pose there level with it. */
export function spun(shape: Ellipsoid, from: Site, spin: Quat, height = from.height): [Site, Quat] {
  const to = shape.siteOver(unitOf(rotated(from.onBall, spin)), height);
  return [to, after(tilt(to.onBall, to.up), after(spin, tilt(from.up, from.onBall)))];
}

/**
 * A plane that touches the globe, as a map of it. Rolling the globe along a straight line of the map follows
 * a great ellipse, and carries a pose along with its angles to the ground.
 */
export class TangentMap {
  /**
   * @param site Where it touches.
   * @param origin The same point on the map.
   * @param scale Map units for each world unit along the ellipsoid.
   * @param rotation From the map to the world.
   */
  constructor(
    readonly shape: Ellipsoid,
    readonly site: Site,
    readonly origin: Vec3,
    readonly scale = 1,
    readonly rotation = NO_ROTATION,
  ) {}

  /** The map that is true to scale round a point, and leaves that where it is. */
  static around(shape: Ellipsoid, point: Vec3): TangentMap {
    const site = shape.siteOf(point);
    return new TangentMap(shape, site, point, Math.max(1 + site.height / shape.radius, 0.5));
  }

  /** Where a world point is on the map. */
  pointOf(point: Vec3): Vec3 {
    const { shape, site } = this;
    const { onBall, height } = shape.siteOf(point);
    const aside = across(across(onBall, site.onBall), site.onBall);
    const sine = lengthOf(aside);
    const angle = Math.atan2(sine, dot(onBall, site.onBall));
    // All ways to the antipode are equally short.
    const isAntipode = angle > Math.PI - 1e-12;
    const way = isAntipode ? cross(shape.northAt(site.up), site.up) : times(aside, 1 / (sine || 1));
    const offset = plus(
      shape.stretched(times(way, angle * this.scale)),
      times(site.up, height - site.height),
    );
    return plus(this.origin, rotated(offset, inverseOf(this.rotation)));
  }

  /** The same map, once the globe has been rolled straight to touch at one of its points. */
  rolledTo(point: Vec3): TangentMap {
    const { shape, site, scale } = this;
    const offset = rotated(minus(point, this.origin), this.rotation);
    const way = shape.stretched(times(across(offset, site.up), 1 / scale), -1);
    const spin = rotationOf(cross(site.onBall, way));
    const [to, rotation] = spun(shape, site, spin, site.height + dot(offset, site.up));
    return new TangentMap(shape, to, point, scale, after(rotation, this.rotation));
  }

  /** Takes a state from the globe to the map. */
  flatten(state: CameraState, pivot: ShotPivot): void {
    const point = this.pointOf(state.pointOf(pivot));
    place(state, pivot, point, inverseOf(this.rolledTo(point).rotation));
  }

  /** Takes a state from the map to the globe. */
  bend(state: CameraState, pivot: ShotPivot): void {
    const { site, rotation } = this.rolledTo(state.pointOf(pivot));
    place(state, pivot, this.shape.pointAt(site), rotation);
  }
}
