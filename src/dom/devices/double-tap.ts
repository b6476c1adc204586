// Not `dblclick`, which touch screens send in some browsers only.
import { hasPointerLock } from '../scope.js';
import type { Surface } from '../surface.js';

/** Milliseconds from the first press to the second. */
const INTERVAL = 450;
/** Pixels that a mouse and a finger may stray. */
const MOUSE_SLOP = 5;
const TOUCH_SLOP = 24;

export function listenToDoubleTaps(surface: Surface): void {
  const { element, source, scope } = surface;
  let press: PointerEvent | undefined;
  let firstTap: PointerEvent | undefined;

  const isNear = (a: PointerEvent, b: PointerEvent) =>
    a.pointerType === b.pointerType &&
    Math.abs(b.timeStamp - a.timeStamp) < INTERVAL &&
    Math.hypot(b.clientX - a.clientX, b.clientY - a.clientY) <
      (a.pointerType === 'mouse' ? MOUSE_SLOP : TOUCH_SLOP);

  scope.listen(source, 'pointerdown', (event: PointerEvent) => {
    press = event.isPrimary && event.button === 0 && surface.isAt(event) ? event : undefined;
  });
  scope.listen(source, 'pointerup', (event: PointerEvent) => {
    const tap = press && isNear(press, event) ? press : undefined;
    const isSecond = tap && firstTap && isNear(firstTap, tap);
    firstTap = isSecond ? undefined : tap;
    press = undefined;
    const action =
      isSecond && surface.isLive && !hasPointerLock(element) && surface.actionOf('double', event);
    if (action === 'focus') surface.input.focus(surface.pixelAt(event));
    else if (action)
      surface.input.magnify(action, 2, surface.allows('pan') ? surface.pixelAt(event) : undefined);
  });
}
