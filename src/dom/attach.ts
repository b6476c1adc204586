import type { Controls } from '../controls/controls.js';
import { finite, flag, oneOf, onlyKeys } from '../math/checks.js';
import { type Allow, allowedFor, checkAllow } from './allow.js';
import { actionOf, type Binding, type Button, checkBindings } from './bindings.js';
import { decorate } from './decorate.js';
import { listenToDoubleTaps } from './devices/double-tap.js';
import { listenToKeys } from './devices/keyboard.js';
import { listenToPointers } from './devices/pointers.js';
import { listenToWheel } from './devices/wheel.js';
import { linkTo, type RemoteControls, type Sensitivity } from './input.js';
import { Scope, windowOf } from './scope.js';
import { type Settings, Surface } from './surface.js';

/** The options that can be changed while attached. */
export interface InputOptions {
  /**
   * What each button, gesture and key does, such as one of `presets`. Default `defaultBindings` for the
   * present mode.
   */
  bindings?: readonly Binding[];
  /** Speeds up, slows down or inverts each kind of input. */
  sensitivity?: Sensitivity;
  /**
   * Cooperative gestures, for a view in a scrolling page: the wheel and one finger scroll the page, while
   * Ctrl+wheel and two fingers move the camera. With `'vertical'`, a finger that sets off sideways moves the
   * camera too, as a shop page wants. Default false.
   */
  letPageScroll?: boolean | 'vertical';
  /** Zoom to cursor. If false, dollies and zooms go toward the target instead. Default true. */
  toCursor?: boolean;
  /** Disables actions, as in `{ pan: false }`. */
  allow?: Allow;
}

export interface AttachOptions extends InputOptions {
  /** The element's `aria-label`, unless it already has a label. Default `'3D view'`. */
  label?: string;
  /** Overrides the user's `prefers-reduced-motion`, which `controls.reducedMotion` otherwise follows. */
  reducedMotion?: boolean;
}

/** What `attach` returns. Call it to detach and restore the element; calling it twice is safe. */
export interface Attachment {
  (): void;
  /**
   * Changes the options that you name; `undefined` restores a default. A drag in progress keeps its action.
   */
  setOptions(options: InputOptions): void;
}

/** @internal */
export const INPUT_OPTIONS = ['bindings', 'sensitivity', 'letPageScroll', 'toCursor', 'allow'];

function checkSettings({
  bindings,
  sensitivity = {},
  letPageScroll = false,
  toCursor = true,
  allow = {},
}: InputOptions): Settings {
  onlyKeys('sensitivity', sensitivity, ['orbit', 'pan', 'look', 'dolly']);
  for (const [name, value = 1] of Object.entries(sensitivity)) finite(`sensitivity.${name}`, value);
  return {
    bindings: bindings === undefined ? bindings : checkBindings(bindings),
    sensitivity: { ...sensitivity },
    letPageScroll: oneOf('letPageScroll', letPageScroll, [true, false, 'vertical']),
    toCursor: flag('toCursor', toCursor),
    allow: checkAllow(allow),
  };
}

/** The touches that are left to the browser. */
function touchActionOf(surface: Surface): string {
  const isOff = (button: Button) => actionOf(surface.bindings, button, {}) && !surface.actionOf(button, {});
  const { letPageScroll } = surface.settings;
  if (letPageScroll !== true && !isOff('oneFinger')) return letPageScroll ? 'pan-y' : 'none';
  return isOff('pinch') && isOff('twoFingers') ? 'auto' : 'pan-x pan-y';
}

/**
 * Connects an element's mouse, pen, touch, wheel and keyboard input to controls. It also keeps the camera's
 * viewport at the element's size as that resizes.
 *
 * @returns A function that detaches, with a `setOptions` method.
 * @throws RangeError or TypeError, naming it, for an invalid binding or option. The element is then left
 * untouched.
 * @example
 * ```ts
 * const detach = attach(controls, canvas, { allow: { pan: false } });
 * ```
 */
export function attach(
  controls: Controls | RemoteControls,
  element: HTMLElement,
  options: AttachOptions = {},
): Attachment {
  return attachThrough(element, controls, element, options);
}

/** @internal As `attach`, with pointers and the wheel taken from `source`, which may be a wrapper round the element. */
export function attachThrough(
  source: HTMLElement,
  controls: Controls | RemoteControls,
  element: HTMLElement,
  options: AttachOptions,
): Attachment {
  const { label = '3D view', reducedMotion } = onlyKeys('options', options, [
    ...INPUT_OPTIONS,
    'label',
    'reducedMotion',
  ]);
  const settings = checkSettings(options);
  if (reducedMotion !== undefined) flag('reducedMotion', reducedMotion);
  const window = windowOf(element);
  const link = linkTo(controls);
  const scope = new Scope(link);
  const surface = new Surface(element, source, scope, settings);
  let isAttached = true;
  let touchAction = '';
  let { region } = link.status();

  function setOptions(changes: InputOptions): void {
    surface.settings = checkSettings({ ...surface.settings, ...onlyKeys('options', changes, INPUT_OPTIONS) });
    if (!isAttached) return;
    allowedFor.set(controls, surface.settings.allow);
    // This alone stops the browser from scrolling under a finger, and it must be set before the touch.
    const before = touchAction;
    touchAction = touchActionOf(surface);
    if (touchAction !== before) element.style.touchAction = touchAction;
  }

  scope.onClose(decorate(element, label));
  setOptions({});
  for (const listen of [listenToPointers, listenToDoubleTaps, listenToWheel, listenToKeys]) listen(surface);

  const observer = new window.ResizeObserver(() => surface.measure());
  observer.observe(element);
  // Observers are called after this event, too late for a program that reframes in its own listener.
  scope.listen(window, 'resize', () => surface.measure());
  scope.onClose(() => {
    observer.disconnect();
    isAttached = false;
    if (allowedFor.get(controls) === surface.settings.allow) allowedFor.delete(controls);
  });
  scope.onClose(
    link.watch(() => {
      setOptions({});
      if (region === link.status().region) return;
      region = link.status().region;
      surface.measure();
    }),
  );

  const preference = window.matchMedia('(prefers-reduced-motion: reduce)');
  if (reducedMotion !== undefined || preference.matches) link.input.reduceMotion(reducedMotion ?? true);
  if (reducedMotion === undefined)
    scope.listen(preference, 'change', () => link.input.reduceMotion(preference.matches));

  return Object.assign(() => scope.close(), { setOptions });
}
