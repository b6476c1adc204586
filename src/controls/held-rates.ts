import { clamp } from '../math/arithmetic.js';
import { flag, onlyKeys, within } from '../math/checks.js';
import type { Rates } from './mode.js';

export const AXES = ['forward', 'right', 'up', 'yaw', 'pitch', 'roll'] as const;

/** A checked copy. */
export function checkRates(rates: Partial<Rates>): Rates {
  const { run = false } = onlyKeys('rates', rates, [...AXES, 'run']);
  const entries = AXES.map((axis) => [
    axis,
    rates[axis] === undefined ? 0 : within(axis, rates[axis], -1, 1),
  ]);
  return { ...Object.fromEntries(entries), run: flag('run', run) };
}

/** The sum of what the program, a keyboard and a gamepad hold, so that none cancels another's. */
export class HeldRates {
  readonly sum = checkRates({});
  isDriving = false;
  readonly #byDevice = new Map<unknown, Rates>();

  set(device: unknown, rates?: Rates): void {
    if (rates) this.#byDevice.set(device, rates);
    else this.#byDevice.delete(device);
    this.#addUp();
  }

  clear(): void {
    this.#byDevice.clear();
    this.#addUp();
  }

  #addUp(): void {
    const all = [...this.#byDevice.values()];
    for (const axis of AXES) {
      const total = all.reduce((sum, rates) => sum + rates[axis], 0);
      this.sum[axis] = clamp(total, -1, 1);
    }
    this.sum.run = all.some(({ run }) => run);
    this.isDriving = AXES.some((axis) => this.sum[axis] !== 0);
  }
}
