import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import {
  copy,
  cross,
  dot,
  equal,
  magnitude,
  scale,
  scaleAndAdd,
  subtract,
  toVec3,
  type Vector,
  vector,
} from '../../../math/arithmetic.js';
import { flatten, frame, fromFrame } from '../../../math/frame.js';
import type { Vec3 } from '../../../math/types.js';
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
/** How many strides ahead a scouting whisker looks: more than pass before its turn comes again. */
const SCOUTING_STRIDES = 10;

/** Where a walker feels below its eye, as shares of the drop to its knees. */
const WAIST_AND_KNEES = [0.5, 1];
const KNEES = [1];

const start = vector();
const destination = vector();
const piece = vector();
const rest = vector();
const direction = vector();
const knee = vector();

/** A first-person eye with room round it. It slides along what it meets, and never passes through. */
export class Body {
  readonly position = vector();
  readonly #ground = frame();
  /** The normals of what the move under way has touched. */
  #touched: Vector[] = [];
  /** From the eye down to the lowest thing that blocks a walker; nothing for a flier. */
  #kneeDrop?: number;
  /** For each whisker, the room that it last found, less the way that the body has gone since. */
  readonly #room = WHISKERS.map(() => Infinity);
  /** The whisker that last scouted. */
  #scout = 0;

  constructor(
    readonly cast: Cast,
    readonly radius: number,
    readonly stepHeight: number,
  ) {}

  /** Puts it at a camera's eye, through whatever is in the way. */
  place({ position }: ReadonlyCamera): void {
    this.position.set(position);
  }

  /**
   * Goes as far toward a camera's eye as it can. With an `eyeHeight` it walks, and ignores what it can step onto.
   *
   * @returns The normals of what it touched. If there are none, it has arrived.
   */
  moveTo(camera: ReadonlyCamera, eyeHeight?: number): Vec3[] {
    destination.set(camera.position);
    if (equal(destination, this.position)) return [];
    this.#standOn(camera.worldUp);
    this.#touched = [];
    copy(start, this.position);
    subtract(piece, destination, start);
    const pieces = Math.min(Math.ceil(magnitude(piece) / this.radius), MOST_PIECES);
    scale(piece, piece, 1 / (pieces || 1));
    for (let i = 0; i < pieces; i++) this.#advance(eyeHeight);
    subtract(rest, this.position, start);
    if (this.#touched.length === 0) copy(this.position, destination);
    // Held against a wall, the body moves by rounding alone, which must not keep the frames coming.
    else if (magnitude(rest) < this.radius * 1e-9) copy(this.position, start);
    return this.#touched.map(toVec3);
  }

  /** Lays the whiskers across an up, and along the world's axes where they can, as most walls are. */
  #standOn(worldUp: Vec3): void {
    const { right, up, forward } = this.#ground;
    up.set(worldUp);
    flatten(right, Math.abs(up[0]) < 0.5 ? vector(1, 0, 0) : vector(0, 0, 1), up);
    cross(forward, right, up);
  }

  /** Moves by `piece`. */
  #advance(eyeHeight?: number): void {
    const { up } = this.#ground;
    this.#kneeDrop = undefined;
    copy(rest, piece);
    if (eyeHeight !== undefined) {
      // A walker rises and sinks with its head alone, then goes on with its knees too.
      const rise = dot(piece, up);
      scale(rest, up, rise);
      this.#slide();
      this.#findKnees(eyeHeight);
      scaleAndAdd(rest, piece, up, -rise);
    }
    this.#slide();
    if (this.#touched.length > 0 || this.#isWallNear()) this.#keepClear(magnitude(piece));
  }

  /** Feeling all round takes two dozen rays. So in the open, one whisker a step looks far out, and any that may now touch. */
  #isWallNear(): boolean {
    const room = this.#room;
    const stride = magnitude(piece);
    const whiskerLength = WHISKER_LENGTH * this.radius;
    for (let i = 0; i < room.length; i++) room[i] -= stride;
    // What lies behind is not coming closer.
    const ahead = this.#whiskers().flatMap((whisker, i) => {
      fromFrame(direction, this.#ground, whisker);
      return dot(direction, piece) > -stride / 10 ? [i] : [];
    });
    this.#scout = ahead.find((i) => i > this.#scout) ?? ahead[0];
    return ahead.some((i) => {
      if (i !== this.#scout && room[i] >= whiskerLength) return false;
      fromFrame(direction, this.#ground, WHISKERS[i]);
      room[i] = this.#feel(whiskerLength + SCOUTING_STRIDES * stride, KNEES)?.distance ?? Infinity;
      return room[i] < whiskerLength;
    });
  }

  #whiskers(): Vector[] {
    return this.#kneeDrop === undefined ? WHISKERS : WHISKERS.slice(0, 8);
  }

  /** Knees are measured from the floor, since the eye follows it with a lag. */
  #findKnees(eyeHeight: number): void {
    scale(direction, this.#ground.up, -1);
    const floor = probe(this.cast, this.position, direction, eyeHeight + this.stepHeight);
    const drop = (floor?.distance ?? Math.max(eyeHeight, this.stepHeight)) - this.stepHeight;
    if (drop < -this.radius * 1e-9) {
      this.#touched.push(this.#ground.up);
      // No faster than the body is moving, so that an eye which starts too low does not pop up.
      scale(rest, this.#ground.up, Math.min(-drop, magnitude(piece)));
      this.#slide();
    }
    this.#kneeDrop = Math.max(drop, 0);
  }

  /** The first thing along `direction`, from the eye and from a walker's waist and knees. */
  #feel(reach: number, drops = WAIST_AND_KNEES): Contact | undefined {
    let first = probe(this.cast, this.position, direction, reach);
    if (this.#kneeDrop === undefined) return first;
    for (const share of drops) {
      scaleAndAdd(knee, this.position, this.#ground.up, -this.#kneeDrop * share);
      first = probe(this.cast, knee, direction, first?.distance ?? reach) ?? first;
    }
    // A slope that is too steep to climb is a wall.
    if (first) flatten(first.normal, first.normal, this.#ground.up);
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
      this.#touched.push(wall.normal);
      scale(rest, direction, length - travel);
      scaleAndAdd(rest, rest, wall.normal, -dot(rest, wall.normal));
    }
  }

  /** Backs off from walls beside the path. No further than the body has just moved, so that nothing jerks. */
  #keepClear(budget: number): void {
    let remaining = budget;
    for (const whisker of this.#whiskers()) {
      fromFrame(direction, this.#ground, whisker);
      const wall = this.#nearestAlongWhisker();
      const overlap = wall ? this.radius - wall.distance : 0;
      if (!wall || overlap < this.radius * 1e-9) continue;
      this.#touched.push(wall.normal);
      copy(direction, wall.normal);
      const behind = this.#feel(2 * this.radius)?.distance ?? Infinity;
      // In a gap too narrow for the body, it keeps to the middle.
      const push = Math.min(overlap, remaining, Math.max(behind - this.radius + overlap, 0) / 2);
      scaleAndAdd(this.position, this.position, direction, push);
      remaining -= push;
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
