import { across, cross, dot, plus, times, unitOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import { type Feel, gapTo, type Wall } from './probe.js';

/** Eight go round, and then one up and one down. */
export const [LEVEL_WHISKERS, ALL_WHISKERS] = [8, 10];
/** Radii. */
const REACH = 10;
/** Seconds for which a wall that has come closer is felt on every update. */
const WATCH = 0.3;

/** They lie along the world's axes where they can, as most walls do. */
function directionOf(index: number, up: Vec3): Vec3 {
  if (index >= LEVEL_WHISKERS) return times(up, index === LEVEL_WHISKERS ? 1 : -1);
  const right = unitOf(across(Math.abs(up[0]) < 0.5 ? [1, 0, 0] : [0, 0, 1], up));
  const angle = (2 * Math.PI * index) / LEVEL_WHISKERS;
  return plus(times(right, Math.cos(angle)), times(cross(right, up), Math.sin(angle)));
}

/** What one whisker last found. */
interface Sounding {
  readonly from: Vec3;
  readonly wall?: Wall;
  /** Whether the wall has turned out to end before it reaches the eye. */
  isPassed?: boolean;
}

/** Rays all round the eye, for the walls that it is not heading for: those beside its way, and those that move. */
export class Whiskers {
  /** Counts the times that the scene has changed round an eye that stood still. */
  changes = 0;
  #soundings: Sounding[] = [];
  #turn = 0;
  #watch?: { readonly index: number; readonly distance: number; secondsLeft: number };
  #shove = 0;

  constructor(readonly radius: number) {}

  get walls(): Wall[] {
    return this.#soundings.flatMap(({ wall, isPassed }) => (wall && !isPassed ? [wall] : []));
  }

  /** Whether a wall is coming closer. */
  get isWatching(): boolean {
    return this.#watch !== undefined;
  }

  /** How far walls have come closer since this was last asked. */
  takeShove(): number {
    const shove = this.#shove;
    this.#shove = 0;
    return shove;
  }

  /** Casts the next of the first `count` whiskers, or all of them. */
  feelRound(feel: Feel, from: Vec3, up: Vec3, count: number, how: 'next' | 'all'): void {
    for (let i = how === 'all' ? count : 1; i > 0; i--) {
      // Three shares no factor with either count, and sends each ray well away from the last.
      this.#turn = (this.#turn + 3) % count;
      this.#sound(feel, from, up, this.#turn);
    }
  }

  /** Casts the whisker of a wall that is coming closer, if there is one. */
  keepWatch(feel: Feel, from: Vec3, up: Vec3, seconds: number): void {
    const watch = this.#watch;
    if (!watch) return;
    watch.secondsLeft -= seconds;
    // A wall that has slid into view may be too close already.
    this.#shove = Math.max(this.#shove, (this.radius * seconds) / WATCH);
    if (watch.secondsLeft > 0) this.#sound(feel, from, up, watch.index);
    else this.#watch = undefined;
  }

  pass(wall: Wall): void {
    for (const sounding of this.#soundings) if (sounding?.wall === wall) sounding.isPassed = true;
  }

  forget(): void {
    [this.#soundings, this.#watch] = [[], undefined];
  }

  #sound(feel: Feel, from: Vec3, up: Vec3, index: number): void {
    const reach = REACH * this.radius;
    const [last, wall] = [this.#soundings[index], feel(from, directionOf(index, up), reach)];
    this.#soundings[index] = { from, wall };
    if (!last) return;
    const hasStood = String(last.from) === String(from);
    if (hasStood && last.wall?.distance !== wall?.distance) this.changes++;
    if (!wall) return;
    const isSame = last.wall && dot(last.wall.normal, wall.normal) > 0.999;
    const before = isSame ? gapTo(last.wall as Wall, from) : hasStood ? (last.wall?.distance ?? reach) : 0;
    const approach = before - (isSame ? gapTo(wall, from) : wall.distance);
    if (approach < 1e-6 * this.radius) return;
    // To an eye that moves, another wall that stands nearer looks the same. So that must show twice.
    const isWatched = index === this.#watch?.index;
    if (isSame && (hasStood || isWatched)) this.#shove = Math.max(this.#shove, approach);
    if (isWatched || wall.distance < (this.#watch?.distance ?? Infinity))
      this.#watch = { index, distance: wall.distance, secondsLeft: WATCH };
  }
}
