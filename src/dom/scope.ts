import { fail } from '../math/checks.js';
import type { Link } from './input.js';

/** The window that an element is in, which in an iframe or a popup is not the global one. */
export const windowOf = (element: Element): Window & typeof globalThis =>
  element?.ownerDocument?.defaultView ?? fail('element', 'an element of a page', element, TypeError);

/** Asked of the element's own root, since for a shadow root the document names only the host. */
export const hasPointerLock = (element: Element): boolean =>
  (element.getRootNode() as Document).pointerLockElement === element;

/** Collects what an attachment has done, to undo it once: on `close`, or when the controls are disposed. */
export class Scope {
  #undos: (() => void)[] = [];

  constructor(readonly link: Link) {
    this.onClose(link.watch(() => link.status().isDisposed && this.close()));
  }

  onClose(undo: () => void): void {
    this.#undos.push(undo);
  }

  /** Calls `letGo` when the controls are disabled, and on `close`. */
  onDisable(letGo: () => void): void {
    this.onClose(this.link.watch(() => this.link.status().enabled || letGo()));
    this.onClose(letGo);
  }

  listen<E extends Event>(
    target: EventTarget,
    type: string,
    listener: (event: E) => void,
    capture = false,
  ): void {
    // Wheel and touch listeners on the body are passive unless they say otherwise.
    target.addEventListener(type, listener as EventListener, { capture, passive: false });
    this.onClose(() => target.removeEventListener(type, listener as EventListener, capture));
  }

  readonly close = (): void => {
    const undo = this.#undos.pop();
    // An undo may end a gesture, whose listener may throw.
    try {
      undo?.();
    } finally {
      if (undo) this.close();
    }
  };
}
