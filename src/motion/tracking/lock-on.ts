// The part of a lock-on that keeps the enemy in view. Swinging behind the subject is recentring's.
import { type Camera, cloneOf } from '../../camera/camera.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { closedShare } from '../../controls/smoothing.js';
import { clamp, NOISE } from '../../math/arithmetic.js';
import { leastShare } from '../../math/search.js';
import { across, between, dot, lengthOf, minus, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { viewHeight } from '../../queries/measures.js';
import { outnessOf, pictureOf } from '../../queries/picture.js';
import { facingOf } from './recentering.js';

/** How far out the enemy is let go, where 1 is the picture's edge: at rest, and at the very most. */
const [EASY, HARD] = [0.7, 0.9];
/** The half-life in seconds with which the camera backs and returns. */
const LAG = 0.3;
/** The most that it backs by, as a factor. */
const FARTHEST = 100;

const sizeOf = (camera: ReadonlyCamera) => Math.log(viewHeight(camera, camera.distance));

/** The logarithm of the dolly after which a point is no further out than a limit. It may be negative. */
function backingFor(camera: ReadonlyCamera, point: Vec3, outness: number, least: number): number {
  const at = (share: number) => least + share * Math.log(FARTHEST);
  // To back away is to shrink the world about the target.
  return at(
    leastShare((share) => outnessOf(camera, between(camera.target, point, Math.exp(-at(share)))) <= outness),
  );
}

/** The point as it will be seen once the camera has swung to face it. */
function straightAhead(camera: ReadonlyCamera, point: Vec3): Vec3 {
  const { target, worldUp } = camera;
  const way = across(minus(point, target), worldUp);
  return plus(minus(point, way), times(facingOf(camera), lengthOf(way)));
}

/** The pitch, nearest to its own, at which a camera has a point well in view. It never looks up from below. */
function pitchToShow(camera: ReadonlyCamera, point: Vec3): number {
  const { target, worldUp, distance, viewport } = camera;
  const offset = minus(point, target);
  const elevation = Math.atan2(dot(offset, worldUp), lengthOf(across(offset, worldUp)));
  const half = Math.atan(
    (EASY * viewHeight(camera, distance) * pictureOf(camera)[3]) / (2 * distance * viewport[1]),
  );
  // Seen from the target, the point may be so much further off the gaze than from the eye.
  const sine = (distance * Math.sin(half)) / lengthOf(offset);
  const slack = sine < 1 ? half + Math.asin(sine) : Infinity;
  const { pitch } = camera.getAngles();
  return clamp(pitch, Math.min(elevation - slack, 0), Math.max(elevation + slack, -1.4));
}

export class LockOn {
  /** The logarithm of how far it has backed the camera, and of the size that it left. */
  #backing = 0;
  #leftSize?: number;
  /** Whether the enemy has been in view. From then on it is held there, and not just eased in. */
  #isCaught = false;

  /** Call before each update, with the pose that the last one ended in. A limit may have taken some backing away. */
  begin(previous: ReadonlyCamera, isPlaying: boolean): void {
    const taken = this.#leftSize === undefined ? 0 : sizeOf(previous) - this.#leftSize;
    this.#backing = isPlaying ? 0 : clamp(this.#backing + taken, 0, this.#backing);
    this.#isCaught &&= !isPlaying;
    this.#leftSize = undefined;
  }

  /** Has the camera ease to an enemy that is somewhere new. */
  letGo(): void {
    this.#isCaught = false;
  }

  /** With no enemy, it gives the distance back. */
  advance(lasting: Camera, enemy: Vec3 | undefined, seconds: number, halfLife: number): void {
    if (seconds === 0 || (!enemy && this.#backing === 0)) return;
    const before = this.#backing;
    let [wanted, needed] = [0, 0];
    if (enemy) {
      const rise = pitchToShow(lasting, enemy) - lasting.getAngles().pitch;
      if (Math.abs(rise) > NOISE) lasting.orbit(0, rise * closedShare(seconds, halfLife));
      // Until it is caught, only what the swing will not mend is worth backing for.
      const faced = cloneOf(lasting);
      faced.orbit(0, pitchToShow(lasting, enemy) - lasting.getAngles().pitch);
      const [view, point] = this.#isCaught ? [lasting, enemy] : [faced, straightAhead(lasting, enemy)];
      wanted = before + backingFor(view, point, EASY, -before);
      needed = before + backingFor(lasting, enemy, HARD, -before);
    }
    const eased = before + (wanted - before) * closedShare(seconds, halfLife && LAG);
    this.#isCaught = !!enemy && (this.#isCaught || eased >= needed);
    this.#backing = this.#isCaught ? Math.max(eased, needed) : eased;
    if (this.#backing < 1e-9) this.#backing = 0;
    if (Math.abs(this.#backing - before) > NOISE) lasting.dolly(Math.exp(this.#backing - before));
    this.#leftSize = sizeOf(lasting);
  }
}
