// How the boom's numbers wait, and move. Both are the same at any frame rate.

/** The greatest of the values of the last so many seconds. */
export class RecentMost {
  #values: { readonly value: number; readonly time: number }[] = [];

  constructor(readonly span: number) {}

  /** Adds the value for a time, and returns the greatest. */
  with(value: number, time: number): number {
    const kept = this.#values.filter((old) => old.value > value && old.time > time - this.span + 1e-9);
    this.#values = [...kept, { value, time }];
    return this.#values[0].value;
  }

  forget(): void {
    this.#values = [];
  }
}

/** A number that closes in on a goal as a critically damped spring does, and so starts gently. */
export class Spring {
  /** It follows a leader, which closes in with the half-life. */
  #leader: number;

  /** @param unseen The gap at which it snaps to its goal. */
  constructor(
    public value: number,
    readonly halfLife: number,
    readonly unseen: number,
  ) {
    this.#leader = value;
  }

  advance(goal: number, seconds: number): number {
    const decay = (Math.LN2 * seconds) / this.halfLife;
    const [gap, lead] = [this.value - goal, this.#leader - goal];
    this.value = goal + (gap + lead * decay) * Math.exp(-decay);
    this.#leader = goal + lead * Math.exp(-decay);
    if (seconds > 0 && Math.abs(gap) + Math.abs(lead) < this.unseen) this.set(goal);
    return this.value;
  }

  /** Puts it at a value, at rest. */
  set(value: number): void {
    this.value = this.#leader = value;
  }

  /** Brings it down to a value if it is above, and lets it go on. */
  cap(most: number): void {
    [this.value, this.#leader] = [Math.min(this.value, most), Math.min(this.#leader, most)];
  }
}
