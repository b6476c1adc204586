import type { CameraState } from '../../camera/state.js';
import type { Controls } from '../../controls/controls.js';
import { LiveBlend } from '../live-blend.js';
import { CLOCK_ROUNDING } from '../outcome.js';
import type { Take, Tick } from './shots.js';

/**
 * Two takes that both play on, while the picture goes from one to the other. The first may be a blend
 * itself, which is how a blend that is begun during another keeps position and speed.
 */
export class Blend implements Take {
  #from?: Take;
  #way?: LiveBlend;
  #time = 0;

  constructor(
    from: Take,
    readonly to: Take,
    readonly duration: number,
    readonly ease: (time: number) => number,
  ) {
    this.#from = duration > 0 ? from : undefined;
  }

  get isOver(): boolean {
    return !this.#from;
  }

  get isMoving(): boolean {
    return !this.isOver || this.to.isMoving;
  }

  get rigs(): readonly Controls[] {
    return [...(this.#from?.rigs ?? []), ...this.to.rigs];
  }

  viewAt(tick: Tick): CameraState {
    this.#time += tick.seconds;
    if (this.#time >= this.duration - CLOCK_ROUNDING) this.#from = undefined;
    const [from, to] = [this.#from?.viewAt(tick), this.to.viewAt(tick)];
    if (!from) return to;
    this.#way ??= new LiveBlend(from, to);
    return this.#way.at(this.ease(this.#time / this.duration), from, to);
  }

  /** Goes to the second take at once. */
  cut(): void {
    this.#from = undefined;
  }
}
