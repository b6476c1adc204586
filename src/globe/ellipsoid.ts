import { across, dot, lengthOf, minus, plus, times, unitOf } from '../math/tuples.js';
import type { Ray, Vec3 } from '../math/types.js';

/**
 * A point, as the globe's code thinks of it. The ellipsoid is a unit ball that has been stretched, and
 * that ball can be rotated exactly. Its great circles are the ellipsoid's great ellipses.
 */
export interface Site {
  /** The point of the unit ball that is stretched to the ground under it. */
  readonly onBall: Vec3;
  /** The local vertical. */
  readonly up: Vec3;
  readonly height: number;
}

/** Bowring's iteration reaches rounding in three rounds on the Earth. Flatter bodies need more. */
const MOST_ROUNDS = 30;

export class Ellipsoid {
  /** `north`, `meridian` and `east` are perpendicular unit vectors. The last two point to longitudes 0 and 90. */
  constructor(
    readonly radius: number,
    readonly polarRadius: number,
    readonly center: Vec3,
    readonly north: Vec3,
    readonly meridian: Vec3,
    readonly east: Vec3,
  ) {}

  /** Stretches a vector as the unit ball is stretched, or with a power of -1 undoes that. */
  stretched(v: Vec3, power: 1 | -1 = 1): Vec3 {
    const wide = power > 0 ? this.radius : 1 / this.radius;
    const tall = power > 0 ? this.polarRadius : 1 / this.polarRadius;
    return plus(times(v, wide), times(this.north, dot(v, this.north) * (tall - wide)));
  }

  siteOver(onBall: Vec3, height: number): Site {
    return { onBall, up: unitOf(this.stretched(onBall, -1)), height };
  }

  siteWithUp(up: Vec3, height: number): Site {
    return { onBall: unitOf(this.stretched(up)), up, height };
  }

  pointAt({ onBall, up, height }: Site): Vec3 {
    return plus(this.center, plus(this.stretched(onBall), times(up, height)));
  }

  siteOf(point: Vec3): Site {
    const { radius: a, polarRadius: b, north } = this;
    const offset = minus(point, this.center);
    // Twice, since near a pole the rounding of the first is not small beside what is left.
    const outward = across(across(offset, north), north);
    const [x, z] = [lengthOf(outward), dot(offset, north)];
    const focus = a * a - b * b;
    // The cosine and the sine of the latitude on the ball.
    let [cosine, sine] = x || z ? unitOf([b * x, a * z, 0]) : [1, 0];
    for (let round = 0, change = Infinity; round < MOST_ROUNDS && change > 1e-15; round++) {
      // The vertical passes through the meridian's centre of curvature.
      const out = Math.max(a * x - focus * cosine * cosine * cosine, 0);
      const high = b * z + focus * sine * sine * sine;
      if (!out && !high) break;
      const next = unitOf([out, high, 0]);
      change = Math.abs(next[0] - cosine) + Math.abs(next[1] - sine);
      [cosine, sine] = next;
    }
    const onBall = plus(times(x ? unitOf(outward) : this.meridian, cosine), times(north, sine));
    const { up } = this.siteOver(onBall, 0);
    return { onBall, up, height: dot(minus(offset, this.stretched(onBall)), up) };
  }

  /** The level direction to the north. At a pole it is that of longitude 0. */
  northAt(up: Vec3): Vec3 {
    const outward = across(across(up, this.north), this.north);
    const cosine = lengthOf(outward);
    const way = cosine > 1e-14 ? unitOf(outward) : this.meridian;
    return minus(times(this.north, cosine), times(way, dot(up, this.north)));
  }

  /** How far along a ray's line it comes down to a height. That is negative if it is behind the origin. */
  descent({ origin, direction }: Record<keyof Ray, Vec3>, height = 0): number | undefined {
    const { radius, polarRadius, center, north, meridian, east } = this;
    const shell = new Ellipsoid(radius + height, polarRadius + height, center, north, meridian, east);
    const [from, way] = [minus(origin, center), direction].map((v) => shell.stretched(v, -1));
    const middle = -dot(from, way) / dot(way, way);
    const half = Math.sqrt(1 - lengthOf(plus(from, times(way, middle))) ** 2) / lengthOf(way);
    if (!(half > 0 && Math.min(shell.radius, shell.polarRadius) > 0)) return undefined;
    // A surface of one height is not quite an ellipsoid, which a step of Newton's method makes up for.
    const site = this.siteOf(plus(origin, times(direction, middle - half)));
    const step = (height - site.height) / dot(direction, site.up);
    return middle - half + (Math.abs(step) < half ? step : 0);
  }
}
