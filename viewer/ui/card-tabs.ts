import type { Viewer } from '../viewer.js';
import { buttonsIn, find, onPress } from './elements.js';

/** The buttons that open and close the cards. A column has room for one card, and a phone for one in all. */
export function addCardTabs(viewer: Viewer): void {
  const roomy = matchMedia('(min-width: 761px) and (min-height: 521px)');
  const twoColumns = matchMedia('(min-width: 881px) and (min-height: 521px)');
  // In a narrower window the settings would cover the model.
  const wide = matchMedia('(min-width: 1041px)');
  const tabs = buttonsIn('#tabs').map((button) => ({
    button,
    card: find(`#${button.getAttribute('aria-controls')}`, HTMLElement),
  }));
  type Tab = (typeof tabs)[number];

  function setOpen({ button, card }: Tab, isOpen: boolean): void {
    card.hidden = !isOpen;
    button.ariaExpanded = String(isOpen);
    // Cards catch up with the camera as it is drawn.
    viewer.redraw();
  }

  for (const tab of tabs) {
    onPress(tab.button, () => {
      const opens = Boolean(tab.card.hidden);
      for (const other of tabs)
        if (!twoColumns.matches || other.card.parentElement === tab.card.parentElement) setOpen(other, false);
      setOpen(tab, opens);
    });
  }

  function reset(): void {
    const open = wide.matches ? ['help', 'settings'] : ['help'];
    for (const tab of tabs) setOpen(tab, roomy.matches && open.includes(tab.card.id));
  }
  for (const query of [roomy, twoColumns]) query.addEventListener('change', reset);
  reset();
}
