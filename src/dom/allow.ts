// Switching actions off. What a key or a twist counts as depends on the mode.
import type { Mode } from '../controls/mode.js';
import { flag, onlyKeys } from '../math/checks.js';
import type { Binding } from './bindings.js';

/**
 * Enables or disables kinds of input. Each is true by default. An action that is false is off for every
 * device, and its events are left to the page.
 */
export interface Allow {
  /** Orbiting, and the two-finger twist. */
  orbit?: boolean;
  /**
   * Panning, and travel by keys or a stick in map, walk and flight modes. With it off, the wheel dollies to
   * the target and not the cursor.
   */
  pan?: boolean;
  /** Turning on the spot. In walk and flight modes, all turning. */
  look?: boolean;
  /** Moving closer or farther, as with the wheel or a pinch. */
  dolly?: boolean;
  /** Zooming the lens, and the dolly zoom. */
  zoom?: boolean;
  /** Centring on a point by a double click, a double tap or Enter. */
  focus?: boolean;
  /** The whole keyboard. */
  keys?: boolean;
}

export function checkAllow(allow: Allow): Allow {
  onlyKeys('allow', allow, ['orbit', 'pan', 'look', 'dolly', 'zoom', 'focus', 'keys']);
  for (const [name, value = true] of Object.entries(allow)) flag(`allow.${name}`, value);
  return { ...allow };
}

function kindOf(action: Binding['action'], drag: Mode['drag']): keyof Allow {
  switch (action) {
    case 'orbit':
    case 'twist':
    case 'yaw':
    case 'pitch':
    case 'roll':
      return drag === 'look' ? drag : 'orbit';
    case 'lookRight':
    case 'lookUp':
      return 'look';
    case 'forward':
      return drag === 'orbit' ? 'dolly' : 'pan';
    case 'up':
      return drag === 'pan' ? 'dolly' : 'pan';
    case 'right':
      return 'pan';
    case 'dollyZoom':
      return 'zoom';
    default:
      return action;
  }
}

/** What `attach` has been told for some controls, which gamepads and pointer lock obey as well. */
export const allowedFor = /* @__PURE__ */ new WeakMap<object, Allow>();

export const allows = (allow: Allow | undefined, action: Binding['action'], drag: Mode['drag']): boolean =>
  allow?.[kindOf(action, drag)] !== false;
