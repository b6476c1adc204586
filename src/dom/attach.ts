import type { Controls } from '../controls/controls.js';
import { finite, flag, onlyKeys } from '../math/checks.js';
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
  /** Default `defaultBindings` for the present mode. */
  bindings?: readonly Binding[];
  sensitivity?: Sensitivity;
  /** Leaves the wheel and one finger to the page; Ctrl+wheel and two fingers move the camera. Default false. */
  letPageScroll?: boolean;
  /** False dollies and zooms toward the target, wherever the cursor is. Default true. */
  toCursor?: boolean;
  /** Switches actions off, as in `{ pan: false }`. */
  allow?: Allow;
}

export interface AttachOptions extends InputOptions {
  /** The element's accessible name, unless it has one. Default `'3D view'`. */
  label?: string;
  /** Overrides the user's `prefers-reduced-motion`, which `controls.reducedMotion` otherwise follows. */
  reducedMotion?: boolean;
}

/** Call it to detach, which restores the element and is safe twice. */
export interface Attachment {
  (): void;
  /** Replaces the options that are named; `undefined` restores a default. A drag under way keeps its action. */
  setOptions(options: InputOptions): void;
}

const INPUT_OPTIONS = ['bindings', 'sensitivity', 'letPageScroll', 'toCursor', 'allow'];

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
    letPageScroll: flag('letPageScroll', letPageScroll),
    toCursor: flag('toCursor', toCursor),
    allow: checkAllow(allow),
  };
}

/** The touches that are left to the browser. */
function touchActionOf(surface: Surface): string {
  const isOff = (button: Button) => actionOf(surface.bindings, button, {}) && !surface.actionOf(button, {});
  if (!surface.settings.letPageScroll && !isOff('oneFinger')) return 'none';
  return isOff('pinch') && isOff('twoFingers') ? 'auto' : 'pan-x pan-y';
}

/**
 * Feeds an element's mouse, pen, touch, wheel and keys to controls, and keeps the camera's viewport
 * at the element's layout size.
 *
 * @throws RangeError or TypeError, naming it, for an invalid binding or option. The element is then untouched.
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
