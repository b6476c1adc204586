import type { Vec2 } from '../math/types.js';
import { type Binding, defaultBindings, type Move, type Scaling } from './bindings.js';
import type { Input, Sensitivity } from './input.js';
import { type Scope, windowOf } from './scope.js';

export interface Settings {
  bindings?: readonly Binding[];
  sensitivity: Sensitivity;
  letPageScroll: boolean;
  toCursor: boolean;
}

/** The logarithm of the magnification for a pixel of a drag. */
const DRAG_ZOOM_SPEED = 0.005;

/** An element as the devices on it see it: its pixels, its bindings and its way to the controls. */
export class Surface {
  readonly input: Input;
  readonly window: Window & typeof globalThis;
  size: Vec2 = [0, 0];
  /** How many fingers are down. */
  fingers = 0;
  /** From the border's outer edge to the content. */
  #inset: Vec2 = [0, 0];

  constructor(
    readonly element: HTMLElement,
    readonly scope: Scope,
    public settings: Settings,
  ) {
    this.input = scope.link.input;
    this.window = windowOf(element);
  }

  /** Whether input counts now. */
  get isLive(): boolean {
    return this.scope.link.status().enabled && !this.size.includes(0);
  }

  get bindings(): readonly Binding[] {
    return this.settings.bindings ?? defaultBindings(this.scope.link.status().drag);
  }

  /** Reads the layout size of the element's content, which no transform changes, and makes it the viewport. */
  measure(): void {
    const { element } = this;
    const style = this.window.getComputedStyle(element);
    const [left, right, top, bottom] = (['Left', 'Right', 'Top', 'Bottom'] as const).map(
      (side) => Number.parseFloat(style[`padding${side}`]) || 0,
    );
    this.#inset = [element.clientLeft + left, element.clientTop + top];
    this.size = [
      Math.max(element.clientWidth - left - right, 0),
      Math.max(element.clientHeight - top - bottom, 0),
    ];
    this.input.resize(...this.size);
  }

  /** A place in the window as a pixel of the viewport. */
  pixelAt({ clientX, clientY }: { clientX: number; clientY: number }): Vec2 {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    // Layout sizes are rounded, so a difference of under a pixel is no scale.
    const unscale = (shown: number, laidOut: number) =>
      shown && Math.abs(shown - laidOut) >= 1 ? laidOut / shown : 1;
    return [
      (clientX - left) * unscale(width, this.element.offsetWidth) - this.#inset[0],
      (clientY - top) * unscale(height, this.element.offsetHeight) - this.#inset[1],
    ];
  }

  /** A movement of the hand by pixels. Up or to the right goes in, toward `anchor`. */
  move(action: Move, dx: number, dy: number, anchor: Vec2): void {
    const { sensitivity } = this.settings;
    if (isScaling(action)) this.magnify(action, (dx - dy) * DRAG_ZOOM_SPEED, anchor);
    else this.input.move(action, dx, dy, sensitivity);
  }

  /** Goes in by the logarithm of a magnification. Fingers that pinch are never inverted. */
  magnify(action: Scaling, amount: number, anchor?: Vec2, isPinch = false): void {
    const { dolly = 1 } = this.settings.sensitivity;
    const exponent = amount * (isPinch ? Math.abs(dolly) : dolly);
    if (exponent)
      this.input.magnify(
        action,
        Math.exp(Math.min(Math.max(exponent, -20), 20)),
        this.settings.toCursor ? anchor : undefined,
      );
  }
}

export const isScaling = (action: Move): action is Scaling => !['orbit', 'pan', 'look'].includes(action);
