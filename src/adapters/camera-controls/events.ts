/**
 * The events of `CameraControls`.
 *
 * - `controlstart`, `control` and `controlend`: a drag begins, moves and ends. The wheel fires `control` alone.
 * - `transitionstart`: an eased move has been asked for.
 * - `update`: the camera has moved. `wake` comes before the first of a run, and `sleep` after the last.
 * - `rest`: what remains of the motion is less than `restThreshold`.
 */
export type CameraControlsEvent =
  'controlstart' | 'control' | 'controlend' | 'transitionstart' | 'update' | 'wake' | 'rest' | 'sleep';

type Listener<Type> = (event: { type: Type; target?: unknown }) => void;

/** The base class of `CameraControls`. Unlike three's, it can remove all its listeners. */
export class EventDispatcher<Name extends string = string> {
  /** The lists are replaced and never changed, so a listener may add and remove others. */
  readonly #listeners = new Map<string, readonly Listener<never>[]>();

  /** @internal See `Controls`. */
  get [Symbol.toStringTag](): string {
    return 'EventDispatcher';
  }

  addEventListener<Type extends Name>(type: Type, listener: Listener<Type>): void {
    if (!this.hasEventListener(type, listener))
      this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  hasEventListener<Type extends Name>(type: Type, listener: Listener<Type>): boolean {
    return !!this.#listeners.get(type)?.includes(listener);
  }

  removeEventListener<Type extends Name>(type: Type, listener: Listener<Type>): void {
    this.#listeners.set(type, this.#listeners.get(type)?.filter((other) => other !== listener) ?? []);
  }

  /** Removes the listeners of one event, or of all. */
  removeAllEventListeners(type?: string): void {
    if (type) this.#listeners.delete(type);
    else this.#listeners.clear();
  }

  dispatchEvent(event: { type: string; [key: string]: unknown }): void {
    const listeners = this.#listeners.get(event.type);
    if (!listeners) return;
    event.target = this;
    for (const listener of listeners) listener.call(this, event as never);
  }
}
