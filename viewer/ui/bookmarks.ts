import { createPath, playPath, type View } from 'eyepoint';
import type { Navigation } from '../navigation.js';
import { find, onPress, withText } from './elements.js';

/** Seconds from each bookmark to the next. */
const LEG = 2.5;

/** Views of the present model that one can go back to, or play as a tour. */
export class Bookmarks {
  #views: View[] = [];
  #tour?: AbortController;
  readonly #tourButton = find('#tour', HTMLButtonElement);
  readonly #clearButton = find('#forget', HTMLButtonElement);

  constructor(readonly navigation: Navigation) {
    onPress('#bookmark', () => this.add());
    onPress(this.#tourButton, () => this.toggleTour());
    onPress(this.#clearButton, () => this.clear());
  }

  add(): void {
    this.#views.push(this.navigation.controls.goalView);
    this.#render();
  }

  clear(): void {
    this.#tour?.abort();
    this.#views = [];
    this.#render();
  }

  async toggleTour(): Promise<void> {
    const { controls } = this.navigation;
    if (this.#tour || this.#views.length < 2) return this.#tour?.abort();
    const keys = this.#views.map((view, i) => ({ ...view, time: i * LEG }));
    const path = createPath(controls.camera, keys, {
      loop: true,
      pivot: controls.mode.drag === 'look' ? 'eye' : 'target',
    });
    this.#tour = new AbortController();
    const { signal } = this.#tour;
    this.#render();
    if ((await this.navigation.goTo(keys[0], { signal })) === 'finished')
      await playPath(controls, path, { signal });
    this.#tour = undefined;
    this.#render();
  }

  #render(): void {
    const buttons = this.#views.map((view, i) => {
      const button = Object.assign(withText('button', String(i + 1)), { ariaLabel: `Bookmark ${i + 1}` });
      onPress(button, () => this.navigation.goTo(view));
      return button;
    });
    find('#bookmarks', HTMLElement).replaceChildren(...buttons);
    this.#tourButton.textContent = this.#tour ? 'Stop tour' : 'Play tour';
    this.#tourButton.disabled = buttons.length < 2;
    this.#clearButton.disabled = buttons.length === 0;
  }
}
