import { attachButtons, attachJoystick, attachPivot, attachViewCube } from 'eyepoint/ui';
import { isFirstPerson } from '../rules.js';
import type { Viewer } from '../viewer.js';
import { find, focusView } from './elements.js';

/** The library's own view cube, buttons, pivot and stick, over the view. */
export function addParts(viewer: Viewer): void {
  const { controls, navigation } = viewer;
  const container = find('#parts', HTMLElement);
  const NOTHING = { center: [0, 0, 0], radius: -1 };
  attachViewCube(controls, container, { bounds: () => viewer.model?.bounds ?? NOTHING });
  attachButtons(controls, container, { home: () => navigation.openingView() });
  attachPivot(controls, container);
  // A click hands the keys back to the view; someone who tabs keeps their place.
  container.addEventListener('click', ({ detail }) => detail > 0 && focusView());

  let removeStick: (() => void) | undefined;
  navigation.addEventListener('change', () => {
    const isWanted = isFirstPerson(navigation.mode) && matchMedia('(any-pointer: coarse)').matches;
    if (!isWanted) removeStick?.();
    removeStick = isWanted ? (removeStick ?? attachJoystick(controls, container)) : undefined;
  });
}
