import { AXES } from '../controls/held-rates.js';
import type { Mode } from '../controls/mode.js';
import { fail, oneOf, onlyKeys, within } from '../math/checks.js';

const MODIFIERS = ['shift', 'ctrl', 'alt', 'meta'] as const;
const SCALINGS = ['dolly', 'zoom', 'dollyZoom'] as const;
const MOVES = ['orbit', 'pan', 'look', ...SCALINGS] as const;
const KEY_ACTIONS = [...AXES, ...SCALINGS, 'lookRight', 'lookUp', 'focus'] as const;

/** What each button, or gesture that stands for one, can be bound to. */
const ACTIONS = {
  left: MOVES,
  middle: MOVES,
  right: MOVES,
  wheel: MOVES,
  oneFinger: MOVES,
  twoFingers: MOVES,
  threeFingers: MOVES,
  pinch: SCALINGS,
  twist: ['twist'],
  double: ['focus', ...SCALINGS],
} as const;

export type Modifier = (typeof MODIFIERS)[number];
export type Scaling = (typeof SCALINGS)[number];
export type Move = (typeof MOVES)[number];
export type Button = keyof typeof ACTIONS;
type ActionOf<B extends Button> = (typeof ACTIONS)[B][number];

/**
 * Binds a mouse or pen button, the wheel or a touch gesture to an action. `'pinch'` is two fingers on a
 * screen or a trackpad, and also Ctrl+wheel. `'double'` is a double click or tap. If several bindings match,
 * the one with the most modifiers wins, and then the last one.
 */
export type ButtonBinding = {
  [B in Button]: {
    readonly button: B;
    readonly modifiers?: readonly Modifier[];
    readonly action: ActionOf<B>;
  };
}[Button];

/**
 * Binds a key to an action. `forward`, `right`, `up`, `yaw`, `pitch` and `roll` move the camera for as long
 * as the key is held. The other actions take one step for each press or repeat.
 */
export interface KeyBinding {
  /** A physical key such as `'KeyW'`, or a single character such as `'+'`. */
  readonly key: string;
  /**
   * The modifier keys that must be down. An unlisted Ctrl, Alt or Meta stops the match, so browser shortcuts
   * still work.
   */
  readonly modifiers?: readonly Modifier[];
  readonly action: (typeof KEY_ACTIONS)[number];
  /**
   * The strength and direction, from -1 to 1. Default 1, which for `dolly`, `zoom` and `dollyZoom` goes in.
   */
  readonly amount?: number;
}

/** One entry in the `bindings` option of `attach`. */
export type Binding = ButtonBinding | KeyBinding;

export type ModifierState = { readonly [M in Modifier as `${M}Key`]?: boolean };

export const isScaling = (action: Binding['action']): action is Scaling =>
  SCALINGS.includes(action as Scaling);

/** A checked copy. */
export function checkBindings(bindings: readonly Binding[]): Binding[] {
  if (!Array.isArray(bindings)) fail('bindings', 'an array', bindings, TypeError);
  return bindings.map((binding: Binding, i) => {
    const name = `bindings[${i}]`;
    const isKey = 'key' in Object(binding);
    const { modifiers = [] } = onlyKeys(name, binding, [
      'modifiers',
      'action',
      ...(isKey ? ['key', 'amount'] : ['button']),
    ]);
    if (!Array.isArray(modifiers)) fail(`${name}.modifiers`, 'an array', modifiers, TypeError);
    for (const modifier of modifiers) oneOf(`each of ${name}.modifiers`, modifier, MODIFIERS);
    if ('key' in binding) {
      const isName = typeof binding.key === 'string' && /^(.|[A-Z]\w+)$/u.test(binding.key);
      if (!isName) fail(`${name}.key`, "a code such as 'KeyW', or one character", binding.key);
      oneOf(`${name}.action`, binding.action, KEY_ACTIONS);
      within(`${name}.amount`, binding.amount ?? 1, -1, 1);
    } else {
      oneOf(`${name}.button`, binding.button as string, Object.keys(ACTIONS));
      oneOf<string>(`${name}.action`, binding.action, ACTIONS[binding.button]);
    }
    return { ...binding, modifiers: [...modifiers] };
  });
}

/** Of the bindings whose modifiers are all down, the one with most; of equals, the last. */
function mostSpecific<T extends Binding>(bindings: T[], state: ModifierState): T | undefined {
  return bindings
    .filter(({ modifiers = [] }) => modifiers.every((modifier) => state[`${modifier}Key`]))
    .sort((a, b) => (a.modifiers?.length ?? 0) - (b.modifiers?.length ?? 0))
    .at(-1);
}

export function actionOf<B extends Button>(bindings: readonly Binding[], button: B, state: ModifierState) {
  const bound = bindings.filter((binding) => 'button' in binding && binding.button === button);
  return mostSpecific(bound, state)?.action as ActionOf<B> | undefined;
}

export function bindingOfKey(bindings: readonly Binding[], event: KeyboardEvent): KeyBinding | undefined {
  const isBound = (binding: Binding): binding is KeyBinding =>
    'key' in binding &&
    binding.key === (binding.key.length > 1 ? event.code : event.key) &&
    MODIFIERS.every((name) => name === 'shift' || !event[`${name}Key`] || binding.modifiers?.includes(name));
  return mostSpecific(bindings.filter(isBound), event);
}

const pair = (
  action: KeyBinding['action'],
  more: string,
  less: string,
  modifiers?: Modifier[],
): Binding[] => [
  { key: more, modifiers, action },
  { key: less, modifiers, action, amount: -1 },
];

/** The wheel, fingers and keys, which all sets of bindings share. `plain` is what one finger does. */
export const commonBindings = (plain: Move): Binding[] => [
  { button: 'wheel', action: 'dolly' },
  { button: 'wheel', modifiers: ['shift'], action: 'dollyZoom' },
  { button: 'oneFinger', action: plain },
  { button: 'twoFingers', action: 'pan' },
  { button: 'threeFingers', action: 'orbit' },
  { button: 'pinch', action: 'dolly' },
  { button: 'twist', action: 'twist' },
  { button: 'double', action: 'focus' },
  ...pair('forward', 'KeyW', 'KeyS'),
  ...pair('right', 'KeyD', 'KeyA'),
  ...pair('up', 'KeyE', 'KeyQ'),
  ...pair('yaw', 'ArrowRight', 'ArrowLeft'),
  ...pair('pitch', 'ArrowUp', 'ArrowDown'),
  ...pair('roll', 'KeyC', 'KeyZ'),
  ...pair('lookRight', 'KeyL', 'KeyJ'),
  ...pair('lookUp', 'KeyI', 'KeyK'),
  ...pair('zoom', 'Period', 'Comma'),
  ...pair('dollyZoom', 'Period', 'Comma', ['shift']),
  ...pair('dolly', '+', '-'),
  { key: '=', action: 'dolly' },
  { key: 'Enter', action: 'focus' },
  { key: 'NumpadEnter', action: 'focus' },
];

/**
 * Returns the default mouse, touch and key bindings of `attach`, as a new array that you can change or add
 * to.
 *
 * @param drag What a plain drag does. `attach` takes this from the mode. Default `'orbit'`.
 * @example
 * ```ts
 * attach(controls, canvas, { bindings: [...defaultBindings(), { button: 'right', action: 'look' }] });
 * ```
 */
export function defaultBindings(drag: Mode['drag'] = 'orbit'): Binding[] {
  const other = oneOf('drag', drag, ['orbit', 'pan', 'look']) === 'pan' ? 'orbit' : 'pan';
  return [
    { button: 'left', action: drag },
    // In first person, Shift is the run key, and must not change what the mouse does.
    { button: 'left', modifiers: ['shift'], action: drag === 'look' ? drag : other },
    { button: 'left', modifiers: ['ctrl'], action: drag === 'pan' ? other : 'look' },
    { button: 'right', action: other },
    { button: 'middle', action: 'dolly' },
    ...commonBindings(drag),
  ];
}
