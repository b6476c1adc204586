import type { Controls } from '../../controls/controls.js';
import { finite, flag, onlyKeys } from '../../math/checks.js';
import { allowedFor } from '../allow.js';
import { linkTo, type RemoteControls } from '../input.js';
import { hasPointerLock, Scope, windowOf } from '../scope.js';

export interface PointerLockOptions {
  /** Multiplies the speed of mouse look; a negative value inverts it. Default 1. */
  sensitivity?: number;
  /**
   * Locks the pointer in the other modes too, where the mouse then orbits, as in a third-person game. Default
   * false.
   */
  anyMode?: boolean;
}

/** A movement of more pixels than this, and so many times the one before, may be the browser's glitch. */
const SPIKE = 150;
const SPIKE_RATIO = 5;
/** Pixels that the mouse may move in a click. More is a drag. */
const CLICK_SLOP = 5;

/** Holds back a sudden large movement until the next one shows whether the hand made it. */
function spikeFilter(): (dx: number, dy: number) => number[] {
  let lastSize = 0;
  let suspect: number[] | undefined;
  return (dx, dy) => {
    const size = Math.hypot(dx, dy);
    const [x, y] = suspect ?? [0, 0];
    const goesOn = suspect !== undefined && dx * x + dy * y > (x * x + y * y) / SPIKE_RATIO;
    suspect = !goesOn && size > Math.max(SPIKE, SPIKE_RATIO * lastSize) ? [dx, dy] : undefined;
    if (suspect) return [0, 0];
    lastSize = size;
    return goesOn ? [x + dx, y + dy] : [dx, dy];
  };
}

/**
 * Mouse look with pointer lock, as in a first-person game. In walk and flight modes, a click on the element
 * hides the pointer, and the mouse then turns the camera until Escape or a change to another mode. If the
 * browser refuses the lock, dragging still works. Use it together with `attach`.
 *
 * @returns A function that detaches. It is safe to call twice.
 * @example
 * ```ts
 * controls.setMode(walkMode());
 * attach(controls, canvas);
 * attachPointerLock(controls, canvas);
 * ```
 */
export function attachPointerLock(
  controls: Controls | RemoteControls,
  element: HTMLElement,
  options: PointerLockOptions = {},
): () => void {
  const { sensitivity, anyMode = false } = onlyKeys('options', options, ['sensitivity', 'anyMode']);
  const look = finite('sensitivity', sensitivity ?? 1);
  flag('anyMode', anyMode);
  const { document } = windowOf(element);
  const link = linkTo(controls);
  const scope = new Scope(link);
  let filter = spikeFilter();
  let press: PointerEvent | undefined;

  const isLocked = () => hasPointerLock(element);
  const looks = () => link.status().drag === 'look';
  const isAllowed = () => allowedFor.get(controls)?.[looks() ? 'look' : 'orbit'] !== false;
  const isWanted = () => link.status().enabled && (anyMode || looks()) && isAllowed();
  const unlock = () => isLocked() && document.exitPointerLock();

  async function lock(): Promise<void> {
    try {
      await element.requestPointerLock({ unadjustedMovement: true });
    } catch (error) {
      // Raw movement is not to be had on every system.
      if ((error as Error).name === 'NotSupportedError') await element.requestPointerLock();
    }
  }

  scope.listen(element, 'pointerdown', (event: PointerEvent) => {
    press = event.pointerType === 'mouse' ? event : undefined;
  });
  scope.listen(element, 'click', ({ clientX, clientY }: MouseEvent) => {
    const isClick = press && Math.hypot(clientX - press.clientX, clientY - press.clientY) < CLICK_SLOP;
    // A refusal, as just after Escape, leaves the next click to try again.
    if (isClick && isWanted() && !isLocked()) lock().catch(() => {});
  });
  scope.listen(document, 'pointerlockchange', () => {
    filter = spikeFilter();
    if (!isWanted()) unlock();
    link.input.gesture('pointer lock', isLocked());
  });
  scope.listen(element, 'mousemove', (event: MouseEvent) => {
    if (!isLocked() || !isWanted()) return;
    const [dx, dy] = filter(event.movementX, event.movementY);
    if (dx || dy) link.input.move(looks() ? 'look' : 'aim', dx, dy, { look });
  });
  scope.onClose(link.watch(() => isWanted() || unlock()));
  scope.onDisable(() => {
    unlock();
    link.input.gesture('pointer lock', false);
  });
  return scope.close;
}
