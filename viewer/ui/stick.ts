import { isFirstPerson } from '../rules.js';
import type { Viewer } from '../viewer.js';
import { find } from './elements.js';

/** A stick for the thumb, which walks or flies while another finger looks round. */
export function addStick({ controls, navigation }: Viewer): void {
  const stick = find('#stick', HTMLElement);

  /** From -1 to 1 on each axis, with y down. */
  function lean(x: number, y: number): void {
    const over = Math.max(Math.hypot(x, y), 1);
    stick.style.setProperty('--lean', `${(60 * x) / over}% ${(60 * y) / over}%`);
    controls.drive({ right: x / over, forward: -y / over });
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent): void {
    const { x, y, width } = stick.getBoundingClientRect();
    if (stick.hasPointerCapture(pointerId))
      lean((2 * (clientX - x)) / width - 1, (2 * (clientY - y)) / width - 1);
  }

  stick.addEventListener('pointerdown', (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener('pointermove', follow);
  stick.addEventListener('lostpointercapture', () => lean(0, 0));
  navigation.addEventListener('change', () => {
    stick.hidden = !isFirstPerson(navigation.mode);
  });
}
