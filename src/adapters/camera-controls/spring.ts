/** A gap that is closed at once. */
export const CLOSED = 1e-5;
/** Seconds. A `smoothTime` of 0 counts as this. */
const QUICKEST = 1e-4;

/** One number or three, which a critically damped spring brings to their end. It is exact at any frame rate. */
export class Spring {
  readonly now: Float64Array;
  readonly end: Float64Array;
  /** Whether the user set the end, and so `draggingSmoothTime` applies. */
  isSteered = false;
  readonly #velocity: Float64Array;

  constructor(...values: number[]) {
    this.now = Float64Array.from(values);
    this.end = Float64Array.from(values);
    this.#velocity = new Float64Array(values.length);
  }

  /** The largest of the gaps. */
  get gap(): number {
    const { now, end } = this;
    const first = Math.abs(end[0] - now[0]);
    return now.length === 1 ? first : Math.max(first, Math.abs(end[1] - now[1]), Math.abs(end[2] - now[2]));
  }

  aim(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.end[i] = values[i];
  }

  /** Goes to the end at once. */
  land(): void {
    for (let i = 0; i < this.now.length; i++) {
      this.now[i] = this.end[i];
      this.#velocity[i] = 0;
    }
  }

  /** Stops where it is. */
  halt(): void {
    this.aim(this.now);
    this.land();
  }

  /** Puts it elsewhere, and its end as far from there as it was. */
  carryTo(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) {
      this.end[i] = values[i] + (this.end[i] - this.now[i]);
      this.now[i] = values[i];
    }
  }

  advance(seconds: number, smoothTime: number, maxSpeed = Infinity): void {
    const { now, end, gap } = this;
    if (gap < CLOSED) {
      if (gap > 0) this.land();
      return;
    }
    const time = Math.max(smoothTime, QUICKEST);
    const rate = 2 / time;
    const decay = Math.exp(-rate * seconds);
    // To limit its speed, it makes for a nearer end.
    const share = maxSpeed < Infinity ? Math.min((maxSpeed * time) / this.#length(), 1) : 1;
    let headway = 0;
    for (let i = 0; i < now.length; i++) {
      const left = end[i] - now[i];
      const lag = -left * share;
      const push = (this.#velocity[i] + rate * lag) * seconds;
      this.#velocity[i] = (this.#velocity[i] - rate * push) * decay;
      now[i] += (lag + push) * decay - lag;
      headway += left * (end[i] - now[i]);
    }
    // It never swings past its end.
    if (headway <= 0) this.land();
  }

  #length(): number {
    return Math.hypot(...this.now.map((value, i) => this.end[i] - value));
  }
}
