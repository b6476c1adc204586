import {
  across,
  cross,
  distanceBetween,
  dot,
  lengthOf,
  minus,
  plus,
  times,
  unitOf,
} from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import { type Feel, gapTo, type Wall } from './probe.js';
import { Whiskers } from './whiskers.js';

/** Enough to slide into a corner of three walls. */
const MOST_SLIDES = 4;
/** How many radii a move looks beyond its end, to find a wall that it is nearing at a glance. */
const FORESIGHT = 50;
/** The share of the radius that is only rounding. */
const ROUNDING = 1e-9;
/** The share of the radius within which a wall is still being touched. */
const TOUCH = 1e-6;

/** What is left of a move along a wall, or along its crease with the wall before. */
function alongWalls(rest: Vec3, { normal }: Wall, before?: Wall): Vec3 {
  const along = across(rest, normal);
  if (!before || dot(along, before.normal) >= 0) return along;
  const crease = cross(normal, before.normal);
  return dot(crease, crease) > ROUNDING ? times(crease, dot(rest, crease) / dot(crease, crease)) : along;
}

/**
 * Moves a ball through the scene by rays alone. Its centre never crosses a surface, since a ray goes ahead
 * of every move. It keeps its radius from the walls that any ray has found.
 */
export class Sweep {
  /** The walls that the last move was turned by, or ended against. */
  touching: readonly Wall[] = [];
  readonly whiskers: Whiskers;
  /** The wall that it last kept clear of. An edge that it has just left is easily missed on the way back. */
  #lastContact: readonly Wall[] = [];

  constructor(readonly radius: number) {
    this.whiskers = new Whiskers(radius);
  }

  /** Goes as far as it can, and slides along what it meets. If nothing is in the way, it returns `to` itself. */
  move(feel: Feel, from: Vec3, to: Vec3): Vec3 {
    const { end, met, ahead } = this.slide(feel, from, to);
    const known = [...met, ...ahead, ...this.touching, ...this.#lastContact, ...this.whiskers.walls];
    this.touching = met;
    // It backs off no faster than it or a wall is moving, so that nothing jerks.
    const reached = this.#keepClear(feel, end, known, distanceBetween(from, to) + this.whiskers.takeShove());
    // Held against a wall, it moves by rounding alone, which must not keep the frames coming.
    return reached !== to && distanceBetween(reached, from) < ROUNDING * this.radius ? from : reached;
  }

  /** As `move`, but it minds only what is straight in its way. */
  slide(feel: Feel, from: Vec3, to: Vec3): { end: Vec3; met: Wall[]; ahead: Wall[] } {
    const { radius } = this;
    const met: Wall[] = [];
    let [end, rest] = [from, minus(to, from)];
    while (met.length < MOST_SLIDES && lengthOf(rest) > ROUNDING * radius) {
      const length = lengthOf(rest);
      const wall = feel(end, unitOf(rest), length + FORESIGHT * radius);
      if (!wall || wall.distance > length + radius)
        return { end: met.length ? plus(end, rest) : to, met, ahead: wall ? [wall] : [] };
      const share = Math.min(Math.max(gapTo(wall, end) - radius, 0) / -dot(rest, wall.normal) || 0, 1);
      end = plus(end, times(rest, share));
      rest = alongWalls(times(rest, 1 - share), wall, met.at(-1));
      met.push(wall);
    }
    return { end: met.length ? end : to, met, ahead: [] };
  }

  forget(): void {
    this.touching = this.#lastContact = [];
    this.whiskers.forget();
  }

  #keepClear(feel: Feel, start: Vec3, known: readonly Wall[], allowance: number): Vec3 {
    const { radius } = this;
    const felt: Wall[] = [];
    let place = start;
    for (const guess of known) {
      const gap = gapTo(guess, place);
      const isBeside =
        gap < 0 && this.#lastContact.includes(guess) && distanceBetween(place, guess.point) < 2 * radius;
      if ((gap < 0 && !isBeside) || gap > radius * (1 + TOUCH)) continue;
      if (felt.some(({ normal }) => dot(normal, guess.normal) > 0.999)) continue;
      felt.push(guess);
      const wall = isBeside ? this.#endOf(feel, place, guess) : this.#confirm(feel, place, guess);
      if (!wall) {
        this.whiskers.pass(guess);
        if (distanceBetween(place, guess.point) > 2 * radius)
          this.#lastContact = this.#lastContact.filter((other) => other !== guess);
        continue;
      }
      this.touching = [wall, ...this.touching.filter((other) => other !== guess)];
      this.#lastContact = [wall];
      const overlap = Math.min(radius - gapTo(wall, place), allowance);
      if (overlap < ROUNDING * radius) continue;
      // In a gap that is too narrow, it keeps to the middle.
      const behind = feel(place, wall.normal, 2 * radius)?.distance ?? Infinity;
      place = plus(
        place,
        times(wall.normal, Math.min(overlap, Math.max(behind - gapTo(wall, place), 0) / 2)),
      );
    }
    return place;
  }

  /** The ball has gone past the edge of a wall that it was touching, and is now beside that wall's end. */
  #endOf(feel: Feel, place: Vec3, { point, normal }: Wall): Wall | undefined {
    const toward = across(minus(point, place), normal);
    return lengthOf(toward) > 0 ? feel(place, unitOf(toward), this.radius) : undefined;
  }

  /** A plane may have ended, or moved. One that ends close by is a corner, which the ball goes round. */
  #confirm(feel: Feel, place: Vec3, { point, normal }: Wall): Wall | undefined {
    const reach = this.radius * (1 + TOUCH);
    const face = feel(place, times(normal, -1), reach);
    const distance = distanceBetween(place, point);
    if (face || distance > reach || distance === 0) return face;
    const corner = feel(place, unitOf(minus(point, place)), reach);
    return corner && corner.distance > 0
      ? { ...corner, normal: unitOf(minus(place, corner.point)) }
      : undefined;
  }
}
