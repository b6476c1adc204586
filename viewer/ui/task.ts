import type { Watch } from '../files/jobs.js';
import { find, onPress, withText } from './elements.js';

/** One kind of slow job, with its progress and a button that cancels it. Kinds run side by side. */
export class Task {
  readonly #card = Object.assign(document.createElement('div'), { className: 'card task', hidden: true });
  readonly #label = withText('label', '');
  readonly #bar = document.createElement('progress');
  #running?: AbortController;

  constructor(id: string) {
    const cancel = withText('button', 'Cancel');
    onPress(cancel, () => this.cancel());
    this.#card.id = id;
    this.#label.htmlFor = this.#bar.id = `${id}-progress`;
    this.#card.append(this.#label, this.#bar, cancel);
    find('#messages', HTMLElement).append(this.#card);
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  cancel(): void {
    this.#running?.abort();
  }

  /**
   * Cancels the last job of this kind, and runs another.
   *
   * @returns Nothing if it was cancelled.
   */
  async run<T>(step: string, job: (watch: Watch) => Promise<T>): Promise<T | undefined> {
    this.cancel();
    const own = new AbortController();
    this.#running = own;
    this.#show(step);
    this.#card.hidden = false;
    try {
      return await job({ signal: own.signal, onProgress: (step, share) => this.#show(step, share) });
    } catch (error) {
      if (!own.signal.aborted) throw error;
      return undefined;
    } finally {
      if (this.#running === own) this.#running = undefined;
      this.#card.hidden = !this.#running;
    }
  }

  #show(step: string, share?: number): void {
    this.#label.textContent = step;
    if (share === undefined) this.#bar.removeAttribute('value');
    else this.#bar.value = share;
  }
}
