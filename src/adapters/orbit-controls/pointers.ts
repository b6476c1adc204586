// The drags of OrbitControls. Each step is the difference between two places of the same pointers.
import { MOUSE, TOUCH, type Vector3 } from 'three';
import type { Place } from '../stand-in.js';
import type { Driver } from './driver.js';
import { type OrbitSettings, STATE } from './settings.js';
import { hasModifier, zoomFactorOf } from './wheel-and-keys.js';

/** Pixels. Capturing a pointer any sooner would take the click from a label or a button in the element. */
const CLICK_SLOP = 4;

/** What each kind of drag does. */
const MOVES: Record<number, { rotates?: true; pans?: true; zooms?: true }> = {
  [STATE.rotate]: { rotates: true },
  [STATE.dolly]: { zooms: true },
  [STATE.pan]: { pans: true },
  [STATE.touchRotate]: { rotates: true },
  [STATE.touchPan]: { pans: true },
  [STATE.touchDollyPan]: { zooms: true, pans: true },
  [STATE.touchDollyRotate]: { zooms: true, rotates: true },
};

function enabledMoves(state: number, { enableRotate, enablePan, enableZoom }: OrbitSettings) {
  const { rotates, pans, zooms } = MOVES[state] ?? {};
  return { rotates: rotates && enableRotate, pans: pans && enablePan, zooms: zooms && enableZoom };
}

function stateOfButton(event: PointerEvent, { mouseButtons }: OrbitSettings): number {
  const action = [mouseButtons.LEFT, mouseButtons.MIDDLE, mouseButtons.RIGHT][event.button];
  if (action === MOUSE.DOLLY) return STATE.dolly;
  if (action !== MOUSE.ROTATE && action !== MOUSE.PAN) return STATE.none;
  return (action === MOUSE.PAN) === hasModifier(event) ? STATE.rotate : STATE.pan;
}

function stateOfFingers(count: number, { touches: { ONE, TWO } }: OrbitSettings): number {
  if (count === 1 && ONE === TOUCH.ROTATE) return STATE.touchRotate;
  if (count === 1 && ONE === TOUCH.PAN) return STATE.touchPan;
  if (count === 2 && TWO === TOUCH.DOLLY_PAN) return STATE.touchDollyPan;
  return count === 2 && TWO === TOUCH.DOLLY_ROTATE ? STATE.touchDollyRotate : STATE.none;
}

/** The middle of one or two pointers, and the gap between them. */
function handOf(places: Iterable<Place>): Place & { gap: number } {
  const [a, b = a] = places;
  const gap = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, gap };
}

/** Returns its undo. */
export function listenToPointers(
  element: HTMLElement,
  driver: Driver,
  setCursor: (isDown: boolean) => void,
): () => void {
  const { settings } = driver;
  const { dialect } = settings;
  const places = new Map<number, Place>();
  let page: Document | undefined;
  let start: Place;
  let ground: Vector3 | undefined;
  let isFirstStep = true;

  function begin(state: number): void {
    if (!Object.values(enabledMoves(state, settings)).some(Boolean)) {
      // A second finger that has nothing to do leaves the first at its work.
      if (state === STATE.none || places.size === 1) settings.state = STATE.none;
      return;
    }
    settings.state = state;
    start = handOf(places.values());
    isFirstStep = true;
    driver.startDrag(start);
    ground = driver.groundAt(start);
  }

  function press(event: PointerEvent): void {
    if (!settings.enabled || places.has(event.pointerId)) return;
    places.set(event.pointerId, event);
    followPage(element.ownerDocument);
    setCursor(true);
    begin(
      event.pointerType === 'touch' ? stateOfFingers(places.size, settings) : stateOfButton(event, settings),
    );
  }

  function lift(event: PointerEvent): void {
    if (!places.delete(event.pointerId)) return;
    if (places.size === 0) {
      followPage(undefined);
      setCursor(false);
    }
    if (places.size === 0 || !dialect.resumesWithOneFinger) {
      settings.state = STATE.none;
      driver.endDrag();
    } else if (places.size === 1) begin(stateOfFingers(1, settings));
  }

  function move(event: PointerEvent): void {
    if (!places.has(event.pointerId)) return;
    // A release outside the window may never be reported.
    if (event.isTrusted && event.pointerType === 'mouse' && event.buttons === 0) {
      lift(event);
      return;
    }
    const before = handOf(places.values());
    places.set(event.pointerId, event);
    if (!settings.enabled || settings.state === STATE.none || !element.clientHeight) return;
    const hand = handOf(places.values());
    if (
      event.isTrusted &&
      Math.hypot(hand.clientX - start.clientX, hand.clientY - start.clientY) > CLICK_SLOP &&
      !element.ownerDocument.pointerLockElement
    )
      element.setPointerCapture(event.pointerId);
    driver.act(() => step(before, hand));
    isFirstStep = false;
  }

  function step(before: ReturnType<typeof handOf>, hand: typeof before): void {
    const { state, rotateSpeed, panSpeed, zoomSpeed } = settings;
    const { rotates, pans, zooms } = enabledMoves(state, settings);
    const [dx, dy] = [hand.clientX - before.clientX, hand.clientY - before.clientY];
    const anchor = state === STATE.dolly ? start : hand;
    const hasLead = zooms && (dialect.dragsToCursor || (state === STATE.dolly && isFirstStep));
    const lead = hasLead ? driver.leadTo(anchor) : undefined;

    const radians = (2 * Math.PI * rotateSpeed) / element.clientHeight;
    if (rotates) driver.rotate(dx * radians, dy * radians);
    if (pans && state === STATE.pan && dialect.grabsGround && !settings.screenSpacePanning) {
      // A drag that began in the sky takes hold where it reaches the ground.
      ground ??= driver.groundAt(hand);
      if (ground) driver.bringGround(ground, hand);
    } else if (pans) driver.pan(dx * panSpeed, dy * panSpeed);
    const zoom = (factor: number) =>
      driver.zoomsToSurface ? driver.zoomToSurface(factor, anchor) : driver.zoom(factor, lead);
    if (zooms && state === STATE.dolly) zoom(zoomFactorOf(dy, settings));
    else if (zooms && before.gap && hand.gap) zoom((before.gap / hand.gap) ** zoomSpeed);
  }

  /** A drag goes on outside the element, in whichever document that is now. */
  function followPage(next?: Document): void {
    page?.removeEventListener('pointermove', move);
    page?.removeEventListener('pointerup', lift);
    page = next;
    page?.addEventListener('pointermove', move);
    page?.addEventListener('pointerup', lift);
  }

  const keepMenuShut = (event: Event) => settings.enabled && event.preventDefault();

  element.addEventListener('pointerdown', press);
  element.addEventListener('pointercancel', lift);
  element.addEventListener('contextmenu', keepMenuShut);
  return () => {
    element.removeEventListener('pointerdown', press);
    element.removeEventListener('pointercancel', lift);
    element.removeEventListener('contextmenu', keepMenuShut);
    followPage(undefined);
    if (settings.state !== STATE.none) driver.rig.release();
    settings.state = STATE.none;
  };
}
