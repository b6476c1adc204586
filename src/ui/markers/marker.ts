import type { Vec3 } from '../../math/types.js';

export type MarkerState = 'visible' | 'covered' | 'outside';

/** An element that is held on a world point. It writes to the element only what has changed. */
export class Marker {
  /** `[x, y, depth]`, as it was last placed. */
  readonly pixel = [0, 0, 0];
  /** Nothing while its function gives no point. */
  point?: Vec3;
  normal?: Vec3;
  /** What is known with no pick. A marker that is `'visible'` by this may still be blocked. */
  sight: MarkerState = 'outside';
  /** What the last pick found, and its number. Late answers may come out of order. */
  isBlocked = false;
  answered = 0;
  #state?: MarkerState;
  #layer = 0;

  /** @param locate For one that moves: sets `point` and `normal`, and returns whether either has changed. */
  constructor(
    readonly element: HTMLElement | SVGElement,
    public locate?: () => boolean,
  ) {}

  moveTo(x: number, y: number): void {
    this.element.style.translate = `${x.toFixed(2)}px ${y.toFixed(2)}px`;
  }

  setLayer(layer: number): void {
    if (layer !== this.#layer) this.element.style.zIndex = String(layer);
    this.#layer = layer;
  }

  showState(): void {
    const state = this.sight === 'visible' && this.isBlocked ? 'covered' : this.sight;
    if (state === this.#state) return;
    this.#state = state;
    this.element.dataset.state = state;
  }
}
