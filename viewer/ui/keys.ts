import { focusView } from './elements.js';

const TEXT_FIELD = 'textarea, input:not([type=checkbox], [type=range], [type=file])';

/** Sees to it that the view gets the keys that are meant for it, wherever the focus was left. */
export function routeKeys(view: HTMLElement): void {
  const { classList } = document.body;
  // The focus ring is for those who use keys.
  addEventListener('pointerdown', () => classList.remove('keyed'), true);
  addEventListener('keydown', () => classList.add('keyed'), true);

  addEventListener('change', ({ target }) => {
    if (!classList.contains('keyed') && target instanceof Element && !target.matches(TEXT_FIELD)) focusView();
  });

  addEventListener('keydown', (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    if (
      !(target instanceof Element) ||
      target === view ||
      ctrlKey ||
      metaKey ||
      altKey ||
      event.defaultPrevented
    )
      return;
    // A list finds its options by their first letters.
    const isTyping = target.matches(`select, ${TEXT_FIELD}`);
    if (key !== 'Escape' && (isTyping || !/^\S$/u.test(key))) return;
    event.preventDefault();
    focusView();
    if (!isTyping) view.dispatchEvent(new KeyboardEvent('keydown', event));
  });
}
