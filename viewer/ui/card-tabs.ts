import type { Viewer } from '../viewer.js';
import { buttonsIn, find, onPress } from './elements.js';

const tabs = buttonsIn('#tabs').map((button) => ({
  button,
  card: find(`#${button.getAttribute('aria-controls')}`, HTMLElement),
}));

/** In such a window the outside view can stay open above another card. */
const largeWindow = matchMedia('(min-width: 1000px) and (min-height: 700px)');

/** Opens or closes one of the cards at the side, which have room for one at a time. */
export function setCardOpen(id: string, isOpen: boolean): void {
  for (const { button, card } of tabs) {
    const mayStay = !isOpen || (largeWindow.matches && [id, card.id].includes('outside'));
    card.hidden = card.id === id ? !isOpen : card.hidden || !mayStay;
    button.ariaExpanded = String(!card.hidden);
  }
}

export function addCardTabs(viewer: Viewer): void {
  for (const { button, card } of tabs) {
    button.ariaExpanded = 'false';
    onPress(button, () => {
      setCardOpen(card.id, Boolean(card.hidden));
      // Cards catch up with the camera as it is drawn.
      viewer.redraw();
    });
  }
  largeWindow.addEventListener('change', () => {
    const last = tabs.filter(({ card }) => !card.hidden).at(-1);
    if (last) setCardOpen(last.card.id, true);
  });
}
