// Mouse, pen and touch. Every step is the difference between two places of the same pointers, and
// any change in the pointers begins a new hold. So nothing that comes or goes can cause a jump.
import { wrapAngle } from '../../math/arithmetic.js';
import type { Vec2 } from '../../math/types.js';
import type { Move } from '../bindings.js';
import { hasPointerLock } from '../scope.js';
import type { Surface } from '../surface.js';

/** In the order of their bits in `buttons`. */
const BUTTONS = ['left', 'right', 'middle'] as const;
const FINGERS = ['oneFinger', 'twoFingers', 'threeFingers'] as const;

/** Radians that two fingers must turn before it counts, since no pinch is perfectly straight. */
const TWIST_THRESHOLD = 0.25;
/** Pixels. Closer than this, the gap between fingers is noise. */
const SMALLEST_GAP = 4;
/** Pixels that a press on a child, such as a button, may stray and still be its click. */
const CLICK_SLOP = 4;

/** The pointers that are down, taken together. */
interface Hand {
  readonly center: Vec2;
  readonly gap: number;
  readonly angle: number;
}

/** A stretch of a drag in which the fingers or buttons stay the same. */
interface Hold {
  readonly action?: Move;
  readonly start: Vec2;
  hand: Hand;
  /** The twist that has not been passed on; nothing once it is past the threshold. */
  heldTwist?: number;
}

function handOf(pixels: Vec2[]): Hand {
  const [[x, y], [otherX, otherY] = [x, y]] = pixels;
  const mean = (i: number) => pixels.reduce((sum, pixel) => sum + pixel[i], 0) / pixels.length;
  const gap = Math.max(Math.hypot(otherX - x, otherY - y), SMALLEST_GAP);
  return { center: [mean(0), mean(1)], gap, angle: Math.atan2(otherY - y, otherX - x) };
}

export function listenToPointers(surface: Surface): void {
  const { element, source, input, scope } = surface;
  const pixels = new Map<number, Vec2>();
  let type = '';
  let buttons = 0;
  let hold: Hold | undefined;
  let mayBeClick = false;
  let page: Document | undefined;

  /** Whether the page may scroll with the finger that is down. */
  const isShared = () => type === 'touch' && pixels.size === 1 && surface.settings.letPageScroll;

  function moveOf(event: PointerEvent): Move | undefined {
    const down =
      type === 'touch' ? [FINGERS[pixels.size - 1]] : BUTTONS.filter((_, bit) => buttons & (1 << bit));
    const actions = down.map((button) => surface.actionOf(button, event));
    // A shared finger is taken hold of only once it has moved.
    return isShared() && event.type !== 'pointermove' ? undefined : actions.filter(Boolean).at(-1);
  }

  function regrip(event?: PointerEvent): void {
    surface.fingers = type === 'touch' ? pixels.size : 0;
    const action = event && pixels.size > 0 ? moveOf(event) : undefined;
    const isPair =
      pixels.size === 2 && event && (surface.actionOf('pinch', event) || surface.actionOf('twist', event));
    if (action || isPair) {
      const hand = handOf([...pixels.values()]);
      hold = { action, start: hand.center, hand, heldTwist: 0 };
      input.grab(hand.center);
    } else if (hold) {
      hold = undefined;
      input.release();
    }
  }

  function letGo(): void {
    pixels.clear();
    regrip();
  }

  function press(event: PointerEvent): void {
    // The first pointer of its kind cannot have company, so any that is on record has been lost.
    if (event.isPrimary && event.pointerType === type) letGo();
    const isTaken = pixels.size > 0 && (type !== 'touch' || event.pointerType !== 'touch');
    if (page !== element.ownerDocument) enterPage();
    if (!surface.isLive || hasPointerLock(element) || isTaken) return;
    if (!surface.isAt(event)) return;
    mayBeClick = event.target !== element && pixels.size === 0;
    type = event.pointerType;
    buttons = event.buttons;
    pixels.set(event.pointerId, surface.pixelAt(event));
    regrip(event);
  }

  function lift(event: PointerEvent): void {
    if (pixels.delete(event.pointerId)) regrip(event);
  }

  function move(event: PointerEvent): void {
    const last = pixels.get(event.pointerId);
    if (!last) return;
    // A release outside the window may never be reported.
    const isOver = (type !== 'touch' && event.buttons === 0) || !surface.isLive;
    if (isOver) {
      lift(event);
      return;
    }
    const pixel = surface.pixelAt(event);
    pixels.set(event.pointerId, pixel);
    if (type !== 'touch' && event.buttons !== buttons) {
      buttons = event.buttons;
      regrip(event);
    } else if (hold) {
      mayBeClick &&= Math.hypot(pixel[0] - hold.start[0], pixel[1] - hold.start[1]) < CLICK_SLOP;
      if (mayBeClick) return;
      capture(event.pointerId);
      step(hold, event);
    } else if (isShared() === 'vertical' && Math.abs(pixel[0] - last[0]) > Math.abs(pixel[1] - last[1]))
      regrip(event);
  }

  /** Not on the press, where it would take the click from the element's children. */
  function capture(pointerId: number): void {
    try {
      source.setPointerCapture(pointerId);
    } catch {
      // It is refused under pointer lock and for a pointer that has ended; the document still reports moves.
    }
  }

  function step(hold: Hold, event: PointerEvent): void {
    const before = hold.hand;
    const hand = handOf([...pixels.values()]);
    hold.hand = hand;
    const [dx, dy] = [0, 1].map((i) => hand.center[i] - before.center[i]);
    if (hold.action && (dx || dy)) surface.move(hold.action, dx, dy, hold.start);
    if (pixels.size !== 2) return;

    const pinch = surface.actionOf('pinch', event);
    if (pinch) surface.magnify(pinch, Math.log(hand.gap / before.gap), hand.center, true);
    const isSteady = Math.min(hand.gap, before.gap) > SMALLEST_GAP;
    const twist = (hold.heldTwist ?? 0) + (isSteady ? wrapAngle(hand.angle - before.angle) : 0);
    const isHeld = hold.heldTwist !== undefined && Math.abs(twist) < TWIST_THRESHOLD;
    hold.heldTwist = isHeld ? twist : undefined;
    if (!isHeld && surface.actionOf('twist', event)) input.twist(twist);
  }

  /** A drag goes on outside the element, so its document is listened to. The element may move to another. */
  function enterPage(): void {
    page = element.ownerDocument;
    scope.listen(page, 'pointermove', move, true);
    scope.listen(page, 'pointerup', lift, true);
    scope.listen(page, 'pointercancel', lift, true);
    // The window that the element has left loses focus at the very press in the new one.
    scope.listen(surface.window, 'blur', (event) => event.currentTarget === surface.window && letGo());
    surface.measure();
  }

  enterPage();
  scope.listen(source, 'pointerdown', press);
  scope.onDisable(letGo);

  // What the browser would do instead: open its menu, scroll by the middle button, or scroll with two fingers.
  scope.listen(source, 'contextmenu', (event: MouseEvent) => {
    const isBound =
      event.button === 2 && surface.isLive && surface.isAt(event) && surface.actionOf('right', event);
    if (hold || isBound) event.preventDefault();
  });
  scope.listen(source, 'mousedown', (event: MouseEvent) => {
    if (!hold || event.button !== 1) return;
    event.preventDefault();
    element.focus({ preventScroll: true });
  });
  scope.listen(
    source,
    'touchmove',
    (event: TouchEvent) => hold && !isShared() && event.cancelable && event.preventDefault(),
  );
}
