import { attachPointerLock } from 'eyepoint/dom';
import { attachButtons, attachClickToWalk, attachJoystick, attachPivot, attachViewCube } from 'eyepoint/ui';
import { isFirstPerson } from '../rules.js';
import type { Viewer } from '../viewer.js';
import { find, focusView } from './elements.js';

/** Gives a function that attaches something or removes it, as is wanted by then. */
function whileWanted(isWanted: () => boolean, attach: () => () => void): () => void {
  let remove: (() => void) | undefined;
  return () => {
    if (!isWanted()) remove?.();
    remove = isWanted() ? (remove ?? attach()) : undefined;
  };
}

/** The library's own view cube, buttons, pivot, stick and click to walk, over the view. */
export function addParts(viewer: Viewer): void {
  const { controls, navigation } = viewer;
  const container = find('#parts', HTMLElement);
  const NOTHING = { center: [0, 0, 0], radius: -1 };
  attachViewCube(controls, container, { bounds: () => viewer.model?.bounds ?? NOTHING });
  attachButtons(controls, container, { home: () => navigation.openingView() });
  attachPivot(controls, container);
  // A click hands the keys back to the view; someone who tabs keeps their place.
  container.addEventListener('click', ({ detail }) => detail > 0 && focusView());

  const clickToWalk = find('#click-to-walk', HTMLInputElement);
  const walksOnClick = () => navigation.mode === 'walk' && clickToWalk.checked;
  const updates = [
    whileWanted(
      () => isFirstPerson(navigation.mode) && matchMedia('(any-pointer: coarse)').matches,
      () => attachJoystick(controls, container),
    ),
    // A click either walks or captures the mouse.
    whileWanted(walksOnClick, () => attachClickToWalk(controls, find('#stage', HTMLElement))),
    whileWanted(
      () => !walksOnClick(),
      () => attachPointerLock(controls, viewer.canvas),
    ),
  ];
  for (const update of updates)
    for (const source of [navigation, clickToWalk]) source.addEventListener('change', update);
}
