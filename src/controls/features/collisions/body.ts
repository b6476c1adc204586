import { flatten } from '../../../camera/aim.js';
import {
  copy,
  dot,
  magnitude,
  scale,
  scaleAndAdd,
  subtract,
  type Vector,
  vector,
} from '../../../math/arithmetic.js';
import { type Frame, fromFrame } from '../../../math/frame.js';
import { type Cast, type Contact, probe } from './probe.js';

/** A long move is cut into at most this many pieces, each of which is safe at any length. */
const MOST_PIECES = 64;
/** Enough to slide into a corner of three walls. */
const MOST_SLIDES = 4;

/** Eight directions round the body, then up and down, as (right, up, forward) on the ground. */
const WHISKERS = /* @__PURE__ */ Array.from({ length: 10 }, (_, i) =>
  i < 8
    ? vector(Math.sin((i * Math.PI) / 4), 0, Math.cos((i * Math.PI) / 4))
    : vector(0, i === 8 ? 1 : -1, 0),
);
/** How many radii a whisker must reach to find every wall within one, at 22.5 degrees to it. */
const WHISKER_LENGTH = 1.1;

const piece = vector();
const rest = vector();
const direction = vector();
const knee = vector();

/** A first-person eye with room round it. It slides along what it meets, and never passes through. */
export class Body {
  readonly position = vector();
  /** The normals of what the last move touched. */
  touched: Vector[] = [];
  /** From the eye down to the lowest thing that blocks a walker; nothing for a flier. */
  #kneeDrop?: number;

  constructor(
    readonly cast: Cast,
    readonly ground: Frame,
    readonly radius: number,
    readonly stepHeight: number,
  ) {}

  /** Goes as far toward a place as it can. With an `eyeHeight` it walks, and ignores what it can step onto. */
  moveTo(destination: Vector, eyeHeight?: number): void {
    this.touched = [];
    subtract(piece, destination, this.position);
    const pieces = Math.min(Math.ceil(magnitude(piece) / this.radius), MOST_PIECES);
    scale(piece, piece, 1 / (pieces || 1));
    for (let i = 0; i < pieces; i++) {
      this.#kneeDrop = undefined;
      copy(rest, piece);
      if (eyeHeight !== undefined) {
        // A walker rises and sinks with its head alone, then goes on with its knees too.
        const rise = dot(piece, this.ground.up);
        scale(rest, this.ground.up, rise);
        this.#slide();
        this.#findKnees(eyeHeight);
        scaleAndAdd(rest, piece, this.ground.up, -rise);
      }
      this.#slide();
      this.#keepClear(magnitude(piece));
    }
  }

  /** Knees are measured from the floor, since the eye follows it with a lag. */
  #findKnees(eyeHeight: number): void {
    scale(direction, this.ground.up, -1);
    const floor = probe(this.cast, this.position, direction, eyeHeight + this.stepHeight);
    const drop = (floor?.distance ?? Math.max(eyeHeight, this.stepHeight)) - this.stepHeight;
    if (drop < -this.radius * 1e-9) {
      this.touched.push(this.ground.up);
      scale(rest, this.ground.up, -drop);
      this.#slide();
    }
    this.#kneeDrop = Math.max(drop, 0);
  }

  /** The first thing along `direction`, from the eye and from a walker's waist and knees. */
  #feel(reach: number): Contact | undefined {
    let first = probe(this.cast, this.position, direction, reach);
    if (this.#kneeDrop === undefined) return first;
    for (const share of [0.5, 1]) {
      scaleAndAdd(knee, this.position, this.ground.up, -this.#kneeDrop * share);
      first = probe(this.cast, knee, direction, first?.distance ?? reach) ?? first;
    }
    // A slope that is too steep to climb is a wall.
    if (first) flatten(first.normal, first.normal, this.ground.up);
    return first;
  }

  /** Moves by `rest`, turning along each wall in the way. */
  #slide(): void {
    for (let i = 0; i < MOST_SLIDES; i++) {
      const length = magnitude(rest);
      if (length < this.radius * 1e-12) return;
      scale(direction, rest, 1 / length);
      const wall = this.#feel(length + this.radius);
      const travel = wall ? Math.max(wall.distance - this.radius, 0) : length;
      scaleAndAdd(this.position, this.position, direction, travel);
      if (!wall) return;
      this.touched.push(wall.normal);
      scale(rest, direction, length - travel);
      scaleAndAdd(rest, rest, wall.normal, -dot(rest, wall.normal));
    }
  }

  /** Backs off from walls beside the path. No further than the body has just moved, so that nothing jerks. */
  #keepClear(budget: number): void {
    let left = budget;
    for (const whisker of WHISKERS.slice(0, this.#kneeDrop === undefined ? 10 : 8)) {
      fromFrame(direction, this.ground, whisker);
      const wall = this.#nearestAlongWhisker();
      const overlap = wall ? this.radius - wall.distance : 0;
      if (!wall || overlap < this.radius * 1e-9) continue;
      this.touched.push(wall.normal);
      copy(direction, wall.normal);
      const behind = this.#feel(2 * this.radius)?.distance ?? Infinity;
      // In a gap too narrow for the body, it keeps to the middle.
      const push = Math.min(overlap, left, Math.max(behind - this.radius + overlap, 0) / 2);
      scaleAndAdd(this.position, this.position, direction, push);
      left -= push;
    }
  }

  /** The nearest point of what the whisker along `direction` touches, with the way to back off as its normal. */
  #nearestAlongWhisker(): Contact | undefined {
    const touch = this.#feel(WHISKER_LENGTH * this.radius);
    if (!touch) return undefined;
    const away = direction.map((part) => -part);
    scale(direction, touch.normal, -1);
    // A face that does not reach in front of the body is a corner, which it should round and not stop at.
    return this.#feel(WHISKER_LENGTH * this.radius) ?? { distance: touch.distance, normal: away };
  }
}
