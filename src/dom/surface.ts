import { clamp } from '../math/arithmetic.js';
import type { Vec2 } from '../math/types.js';
import { warn } from '../math/warnings.js';
import { type Allow, allows } from './allow.js';
import {
  actionOf,
  type Binding,
  type Button,
  defaultBindings,
  isScaling,
  type ModifierState,
  type Move,
  type Scaling,
} from './bindings.js';
import type { Input, Sensitivity } from './input.js';
import { type Scope, windowOf } from './scope.js';

export interface Settings {
  bindings?: readonly Binding[];
  sensitivity: Sensitivity;
  letPageScroll: boolean | 'vertical';
  toCursor: boolean;
  allow: Allow;
}

/** The logarithm of the magnification for a pixel of a drag. */
const DRAG_ZOOM_SPEED = 0.005;
/** The largest such logarithm for one step, so that no sensitivity makes a factor of 0 or infinity. */
const MOST_EXPONENT = 20;

/** An element as the devices on it see it: its pixels, its bindings and its way to the controls. */
export class Surface {
  readonly input: Input;
  size: Vec2 = [0, 0];
  /** How many fingers are down. */
  fingers = 0;
  /** From the border's outer edge to the viewport. */
  #inset: Vec2 = [0, 0];

  /** @param source Gets the pointer's events: the element, or one round it. */
  constructor(
    readonly element: HTMLElement,
    readonly source: HTMLElement,
    readonly scope: Scope,
    public settings: Settings,
  ) {
    this.input = scope.link.input;
  }

  /** Asked each time, since the element may have moved to another document. */
  get window(): Window & typeof globalThis {
    return windowOf(this.element);
  }

  /** Whether input counts now. */
  get isLive(): boolean {
    return this.scope.link.status().enabled && !this.size.includes(0);
  }

  get bindings(): readonly Binding[] {
    return this.settings.bindings ?? defaultBindings(this.scope.link.status().drag);
  }

  allows(action: Binding['action']): boolean {
    return allows(this.settings.allow, action, this.scope.link.status().drag);
  }

  /** What a button does, unless that is switched off. */
  actionOf<B extends Button>(button: B, state: ModifierState) {
    const action = actionOf(this.bindings, button, state);
    return action && this.allows(action) ? action : undefined;
  }

  /** Whether an event is for this view. Only a split screen has parts that are not. */
  isAt(event: MouseEvent): boolean {
    return (
      !this.scope.link.status().region || this.pixelAt(event).every((at, i) => at >= 0 && at < this.size[i])
    );
  }

  /** Reads the layout size of the element's content, which no transform changes, and makes it the viewport. */
  measure(): void {
    const { element } = this;
    const style = getComputedStyle(element);
    const [left, right, top, bottom] = (['Left', 'Right', 'Top', 'Bottom'] as const).map(
      (side) => Number.parseFloat(style[`padding${side}`]) || 0,
    );
    const width = Math.max(element.clientWidth - left - right, 0);
    const height = Math.max(element.clientHeight - top - bottom, 0);
    if (!width && element.offsetWidth && style.display === 'inline')
      warn('an inline element has no size, and gets no input. Give it display: block.');
    const [x, y, across, down] = this.scope.link.status().region ?? [0, 0, 1, 1];
    this.#inset = [element.clientLeft + left + x * width, element.clientTop + top + y * height];
    this.size = [width * across, height * down];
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
        Math.exp(clamp(exponent, -MOST_EXPONENT, MOST_EXPONENT)),
        this.settings.toCursor && this.allows('pan') ? anchor : undefined,
      );
  }
}
