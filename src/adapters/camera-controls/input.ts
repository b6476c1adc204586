// The mouse, fingers and the wheel, as camera-controls reads them.
import type { Vec2 } from '../../math/types.js';
import type { Place } from '../stand-in.js';
import { ACTION, type Action, MOVES } from './actions.js';
import { Gestures } from './gestures.js';
import type { CameraControlsMoves } from './moves.js';

/** The pixels of a drag, or of one finger's part in a pinch, that make one step of a dolly. */
const PIXELS_A_STEP = 8;
const LINES = 1;

/** A part of the element, in shares of its size from the top left. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The middle of the pointers, and how far from it the second one is. */
function handOf(pointers: Map<number, Place>): Place & { spread: number } {
  const places = [...pointers.values()];
  const middle = (key: keyof Place) => places.reduce((sum, place) => sum + place[key], 0) / places.length;
  const [clientX, clientY, second = places[0]] = [middle('clientX'), middle('clientY'), places[1]];
  return { clientX, clientY, spread: Math.hypot(second.clientX - clientX, second.clientY - clientY) };
}

export class Input {
  action: Action = ACTION.NONE;
  area: Area = { x: 0, y: 0, width: 1, height: 1 };
  #enabled = true;
  #isLocked = false;
  #start: Place = { clientX: 0, clientY: 0 };
  readonly #pointers = new Map<number, Place>();
  readonly #gestures: Gestures;
  /** The document in which a drag is being followed. */
  #page?: Document;

  constructor(readonly controls: CameraControlsMoves) {
    this.#gestures = new Gestures(controls);
  }

  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = enabled;
    if (!enabled) this.cancel();
    this.#keepTouches(enabled);
  }

  get #element(): HTMLElement | undefined {
    return this.controls.driver.element;
  }

  connect(element: HTMLElement): void {
    this.controls.driver.element = element;
    this.#keepTouches(this.#enabled);
    this.#listen(element, 'addEventListener');
    this.#gestures.measure();
  }

  disconnect(): void {
    const element = this.#element;
    if (!element) return;
    if (this.#isLocked) this.unlock();
    this.cancel();
    this.#keepTouches(false);
    this.#listen(element, 'removeEventListener');
    this.controls.driver.element = undefined;
  }

  /** Ends the drag, if there is one. */
  cancel(): void {
    if (!this.#page) return;
    const { driver } = this.controls;
    this.#pointers.clear();
    this.action = ACTION.NONE;
    this.#isLocked = false;
    this.#follow(undefined);
    driver.drive(() => driver.rig.release());
    driver.fire('controlend');
  }

  lock(): void {
    const element = this.#element;
    if (!this.#enabled || !element || !this.#gestures.measure()) return;
    this.cancel();
    this.#isLocked = true;
    // A refusal comes as an event too.
    element.requestPointerLock()?.catch(() => {});
    const { left, top, width, height } = element.getBoundingClientRect();
    this.#begin(this.controls.mouseButtons.left, { clientX: left + width / 2, clientY: top + height / 2 });
  }

  readonly unlock = (): void => {
    this.#element?.ownerDocument.exitPointerLock();
    this.cancel();
  };

  #keepTouches(isKept: boolean): void {
    const value = isKept ? 'none' : '';
    if (this.#element)
      Object.assign(this.#element.style, { touchAction: value, userSelect: value, webkitUserSelect: value });
  }

  #listen(element: HTMLElement, method: 'addEventListener' | 'removeEventListener'): void {
    const listeners = {
      pointerdown: this.#press,
      pointercancel: this.#lift,
      wheel: this.#turn,
      contextmenu: this.#openMenu,
    };
    for (const [type, listener] of Object.entries(listeners))
      element[method](type, listener as EventListener, { passive: false, capture: false });
  }

  /** A drag goes on outside the element. */
  #follow(page?: Document): void {
    const listeners = {
      pointermove: this.#move,
      pointerup: this.#lift,
      pointerlockchange: this.#checkLock,
      pointerlockerror: this.#checkLock,
    };
    for (const [type, listener] of Object.entries(listeners)) {
      this.#page?.removeEventListener(type, listener as EventListener);
      page?.addEventListener(type, listener as EventListener, { passive: false });
    }
    this.#page = page;
  }

  #begin(action: Action, place: Place): void {
    this.#follow(this.#element?.ownerDocument);
    [this.action, this.#start] = [action, place];
    this.#gestures.grab(action, place);
    this.controls.driver.fire('controlstart');
  }

  #accepts({ clientX, clientY }: Place): boolean {
    const box = this.#element?.getBoundingClientRect();
    if (!this.#enabled || !box) return false;
    const { x, y, width, height } = this.area;
    const [across, down] = [(clientX - box.left) / box.width - x, (clientY - box.top) / box.height - y];
    // A child of the element may lie outside it.
    const isInside = width * height === 1 || (across >= 0 && across <= width && down >= 0 && down <= height);
    return isInside && this.#gestures.measure();
  }

  #actionOf({ pointerType, buttons }: PointerEvent): Action {
    const { touches, mouseButtons } = this.controls;
    if (pointerType === 'touch')
      return [touches.one, touches.two, touches.three][this.#pointers.size - 1] ?? ACTION.NONE;
    const held = buttons || Number(this.#isLocked);
    return (
      (held & 1 && mouseButtons.left) | (held & 2 && mouseButtons.right) | (held & 4 && mouseButtons.middle)
    );
  }

  readonly #press = (event: PointerEvent): void => {
    if (this.#isLocked || !this.#accepts(event)) return;
    this.#pointers.set(event.pointerId, event);
    this.#begin(this.#actionOf(event), handOf(this.#pointers));
  };

  readonly #lift = (event: PointerEvent): void => {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (this.#pointers.size === 0) this.cancel();
    else {
      this.action = this.#actionOf(event);
      this.#gestures.grab(ACTION.NONE, handOf(this.#pointers));
    }
  };

  readonly #move = (event: PointerEvent): void => {
    const pointers = this.#pointers;
    if (event.cancelable) event.preventDefault();
    if (!this.#isLocked && !pointers.has(event.pointerId)) return;
    const action = this.#actionOf(event);
    this.action = action;
    let [way, pinch, place]: [Vec2, number, Place] = [[-event.movementX, -event.movementY], 0, this.#start];
    if (!this.#isLocked && this.#page?.pointerLockElement !== this.#element) {
      const [before, hand] = [handOf(pointers), handOf(pointers.set(event.pointerId, event))];
      way = [before.clientX - hand.clientX, before.clientY - hand.clientY];
      [pinch, place] = [before.spread - hand.spread, hand];
    }
    const gestures = this.#gestures;
    if (action & MOVES.rotate) gestures.rotate(way);
    if (action & (ACTION.DOLLY | ACTION.ZOOM))
      gestures.scale(
        action,
        (this.controls.dollyDragInverted ? -way[1] : way[1]) / PIXELS_A_STEP,
        this.#start,
      );
    else if (action & (MOVES.dolly | MOVES.zoom)) gestures.scale(action, pinch / PIXELS_A_STEP, place);
    gestures.slide(action, way);
    this.controls.driver.fire('control');
  };

  readonly #turn = (event: WheelEvent): void => {
    const { driver, mouseButtons } = this.controls;
    if (mouseButtons.wheel === ACTION.NONE || !this.#accepts(event)) return;
    event.preventDefault();
    // A trackpad's pinch comes as a wheel with Ctrl.
    const action = event.ctrlKey ? ACTION.ZOOM : mouseButtons.wheel;
    const linesAStep = /Mac/.test(globalThis.navigator?.platform) ? 1 : 3;
    const unitsAStep = event.deltaMode === LINES && !event.ctrlKey ? linesAStep : 10 * linesAStep;
    const way: Vec2 = [event.deltaX, event.deltaY];
    const gestures = this.#gestures;
    driver.rig.pipeline.mover.asDevice(() => {
      if (action & MOVES.rotate) gestures.rotate(way);
      if (action & (MOVES.dolly | MOVES.zoom)) gestures.scale(action, event.deltaY / unitsAStep, event);
      gestures.slide(action, way);
    });
    driver.fire('control');
  };

  readonly #openMenu = (event: Event): void => {
    if (!this.#enabled) return;
    // The menu swallows the button's release.
    if (this.controls.mouseButtons.right === ACTION.NONE) this.cancel();
    else event.preventDefault();
  };

  readonly #checkLock = (): void => {
    if (this.#isLocked && this.#page?.pointerLockElement !== this.#element) this.cancel();
  };
}
