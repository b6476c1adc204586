/** A gap that closes in a set time. It starts at a given velocity and ends at none, so that speed never jumps. */
export class Glide {
  #time = 0;

  constructor(
    readonly startGap: readonly number[],
    readonly startVelocity: readonly number[],
    readonly duration: number,
  ) {}

  /** The share of its time that has passed. */
  get share(): number {
    return this.#time / this.duration;
  }

  get isOver(): boolean {
    return this.#time === this.duration;
  }

  // A cubic Hermite curve, and its derivative.

  get gap(): number[] {
    const t = this.share;
    return this.#mix((1 - t) ** 2 * (1 + 2 * t), (1 - t) ** 2 * this.#time);
  }

  get velocity(): number[] {
    const t = this.share;
    return this.#mix((6 * t * (t - 1)) / this.duration, (1 - t) * (1 - 3 * t));
  }

  /** Returns how much the gap has changed. */
  advance(seconds: number): number[] {
    const before = this.gap;
    this.#time = Math.min(this.#time + seconds, this.duration);
    return this.gap.map((value, i) => value - before[i]);
  }

  #mix(ofGap: number, ofVelocity: number): number[] {
    return this.startGap.map((gap, i) => gap * ofGap + this.startVelocity[i] * ofVelocity);
  }
}
