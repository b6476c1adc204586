import { callback } from './checks.js';

/** A list of listeners that survives being changed, or thrown from, while it is called. */
export class Listeners {
  #entries: readonly { listener?: () => void }[] = [];

  /** Returns the unsubscribe, which is safe to call twice. */
  add(listener: () => void): () => void {
    const entry: { listener?: () => void } = { listener: callback('listener', listener) };
    this.#entries = [...this.#entries, entry];
    return () => {
      entry.listener = undefined;
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  }

  /** Calls every listener, and only then throws the first error that any of them threw. */
  call(): void {
    if (this.#entries.length > 0) this.#callEach();
  }

  #callEach(): void {
    const entries = this.#entries;
    let errors: unknown[] | undefined;
    for (let i = 0; i < entries.length; i++) {
      try {
        entries[i].listener?.();
      } catch (error) {
        errors ??= [error];
      }
    }
    if (errors) throw errors[0];
  }
}
