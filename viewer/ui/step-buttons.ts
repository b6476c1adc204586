import { moveTo } from 'eyepoint';
import type { Viewer } from '../viewer.js';
import { buttonsIn, find, onPress } from './elements.js';

const TURN = Math.PI / 12;
const PAN_PIXELS = 60;
const DOLLY = 1.25;

/** What drags and the arrow keys do, a press at a time. */
export function addStepButtons({ controls }: Viewer): void {
  const pan = find('#steps [value=pan]', HTMLElement);

  function step(right: number, up: number): void {
    if (pan.ariaPressed === 'true') controls.pan(-right * PAN_PIXELS, up * PAN_PIXELS);
    else if (controls.mode.drag === 'look') controls.lookAround(right * TURN, up * TURN);
    else controls.orbit(right * TURN, up * TURN);
  }

  const actions: Record<string, () => void> = {
    left: () => step(-1, 0),
    right: () => step(1, 0),
    up: () => step(0, 1),
    down: () => step(0, -1),
    closer: () => controls.dolly(1 / DOLLY),
    away: () => controls.dolly(DOLLY),
    level: () => moveTo(controls, { roll: 0 }),
    pan: () => pan.setAttribute('aria-pressed', String(pan.ariaPressed !== 'true')),
  };
  for (const button of buttonsIn('#steps')) {
    button.title = button.ariaLabel ?? '';
    onPress(button, actions[button.value]);
  }
}
