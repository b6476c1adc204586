import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import { glideTime } from '../../controls/ease-away.js';
import { smoothStep } from '../../math/arithmetic.js';
import { dot, lengthOf, minus, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { chartAround } from '../../queries/surface.js';
import { Glide } from './glide.js';
import { alongEach, type Lags, trailingStep, unlocked } from './lag.js';

const asVec3 = ([x, y, z]: number[]): Vec3 => [x, y, z];

/** A point that trails a moving aim. On a globe it does so on a chart round the aim, and so goes over the surface. */
export class Trail {
  #point: Vec3;
  #aim: Vec3;
  /** What a hand-over adds to the point. */
  #glide?: Glide;
  /** The velocity and the scale of a hand-over that waits for the aim's own velocity to be known. */
  #handOver?: { readonly velocity: Vec3; readonly scale: number };

  /** @param carried The camera whose ground it goes over. With none it goes straight, as a point to look at may. */
  constructor(
    point: Vec3,
    aim: Vec3,
    readonly carried?: ReadonlyCamera,
  ) {
    [this.#point, this.#aim] = [point, aim];
  }

  get aim(): Vec3 {
    return this.#aim;
  }

  get position(): Vec3 {
    return this.#withGlide(this.#point, 1);
  }

  /** How far a hand-over has got, from 0 to 1. Whatever else takes hold of the camera does so by this share. */
  get strength(): number {
    return this.#handOver ? 0 : smoothStep(this.#glide?.share ?? 1);
  }

  /**
   * Has the point leave with a velocity, and join its trail smoothly.
   *
   * @param scale The camera's distance, against which the gap is judged.
   */
  handOver(velocity: Vec3, scale: number): this {
    this.#handOver = { velocity, scale };
    return this;
  }

  /** Displaces the point, as a pan does. It comes back with its lag. */
  push(offset: Vec3): void {
    this.#point = this.#withGlide(plus(this.position, offset), -1);
  }

  /** Moves the point and the aim alike, but for locked axes. */
  teleport(offset: Vec3, lags: Lags): void {
    this.#point = plus(this.#point, unlocked(offset, lags));
    this.#aim = plus(this.#aim, offset);
  }

  advance(aim: Vec3, seconds: number, lags: Lags): void {
    if (this.#handOver && seconds === 0) return;
    const { flatten, bend } = chartAround(aim, this.carried);
    [this.#point, this.#aim] = [flatten(this.#point), flatten(this.#aim)];
    const travel = minus(aim, this.#aim);
    if (this.#handOver) this.#beginGlide(times(travel, 1 / seconds), lags, this.#handOver);
    const gap = minus(this.#aim, this.#point);
    const step = alongEach(lags, (axis, halfLife) =>
      trailingStep(dot(gap, axis), dot(travel, axis), seconds, halfLife),
    );
    [this.#point, this.#aim] = [bend(plus(this.#point, step)), aim];
    this.#glide?.advance(seconds);
    if (this.#glide?.isOver) this.#glide = undefined;
  }

  #withGlide(point: Vec3, sign: number): Vec3 {
    if (!this.#glide) return point;
    const { flatten, bend } = chartAround(this.#aim, this.carried);
    return bend(plus(flatten(point), times(asVec3(this.#glide.gap), sign)));
  }

  /** Puts the point where it would be after long trailing, and gives the glide the difference. */
  #beginGlide(aimVelocity: Vec3, lags: Lags, { velocity, scale }: { velocity: Vec3; scale: number }): void {
    const ahead = minus(this.#aim, this.#point);
    const behind = alongEach(lags, (axis, halfLife) =>
      halfLife < Infinity ? (dot(aimVelocity, axis) * halfLife) / Math.LN2 : dot(ahead, axis),
    );
    const settled = minus(this.#aim, behind);
    const gap = minus(this.#point, settled);
    this.#glide = new Glide(
      gap,
      minus(velocity, unlocked(aimVelocity, lags)),
      glideTime(lengthOf(gap) / scale),
    );
    this.#point = settled;
    this.#handOver = undefined;
  }
}
