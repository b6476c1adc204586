import type { Binding, ButtonBinding } from 'eyepoint/dom';
import { isFirstPerson, type ModeName } from '../rules.js';
import { find, withText } from './elements.js';

type Row = [input: string, effect: string];

const MOUSE = { left: 'drag', middle: 'middle drag', right: 'right drag' };
const MODIFIERS = { shift: 'Shift', ctrl: 'Ctrl', alt: 'Alt', meta: 'Cmd' };

const ROLL: Row = ['Z C', 'roll'];
const ROUND_A_TARGET: Row[] = [
  ['Arrows', 'orbit'],
  ['W S', 'closer, away'],
  ['A D Q E', 'pan'],
];
const FIRST_PERSON: Row[] = [
  ['Arrows', 'look'],
  ['W A S D', 'move; Shift runs'],
];
const KEYS: Record<ModeName, Row[]> = {
  orbit: ROUND_A_TARGET,
  trackball: [...ROUND_A_TARGET, ROLL],
  map: [
    ['Arrows', 'turn, tilt'],
    ['W A S D', 'move'],
    ['Q E', 'closer, away'],
  ],
  walk: FIRST_PERSON,
  fly: [...FIRST_PERSON, ['Q E', 'down, up'], ROLL],
};
const SHORTCUTS: Row[] = [
  ['1 – 5', 'mode'],
  ['F P', 'frame all, projection'],
  ['R', 'reset the lens'],
  ['B T', 'add a key, play the path'],
  ['Esc', 'stop, or go back'],
];
const CAMERAS: Row = ['[ ]', 'previous, next camera'];

const capitalised = (text: string) => text[0].toUpperCase() + text.slice(1);

/** Lists what the inputs do now, and the chief ones in a line. The rows for buttons and fingers are read from the bindings themselves. */
export function showHelp(
  mode: ModeName,
  bindings: readonly Binding[],
  { hasCameras, clickWalks }: Record<'hasCameras' | 'clickWalks', boolean>,
): void {
  const buttons = bindings.filter((binding) => 'button' in binding);
  const effectOf = ({ action }: ButtonBinding) =>
    isFirstPerson(mode) && action === 'orbit' ? 'look' : action;
  const row = (input: string, button: ButtonBinding['button']): Row[] =>
    buttons
      .filter((binding) => binding.button === button && !binding.modifiers?.length)
      .slice(-1)
      .map((binding) => [input, effectOf(binding)]);

  const drags = new Map<string, string>();
  const plainFirst = [...buttons].sort((a, b) => (a.modifiers?.length ?? 0) - (b.modifiers?.length ?? 0));
  for (const binding of plainFirst) {
    const drag = MOUSE[binding.button as keyof typeof MOUSE];
    const input = [...(binding.modifiers ?? []).map((name) => MODIFIERS[name]), drag].join('+');
    if (drag && !drags.has(effectOf(binding))) drags.set(effectOf(binding), capitalised(input));
  }

  const isTouch = matchMedia('(pointer: coarse)').matches;
  const captures: Row[] = isFirstPerson(mode) && !isTouch ? [['Click', 'capture the mouse']] : [];
  const clicks: Row[] = clickWalks ? [[isTouch ? 'Tap' : 'Click', 'walk there']] : captures;
  const rows: Row[] = isTouch
    ? [
        ...row('One finger', 'oneFinger'),
        ...row('Two fingers', 'twoFingers'),
        ...row('Three fingers', 'threeFingers'),
        ...row('Pinch', 'pinch'),
        ...clicks,
        ...row('Double tap', 'double'),
      ]
    : [
        ...[...drags].map(([effect, input]): Row => [input, effect]),
        ...row('Wheel', 'wheel'),
        ...row('Double click', 'double'),
        ...clicks,
        ...KEYS[mode],
        ...SHORTCUTS,
        ...(hasCameras ? [CAMERAS] : []),
      ];
  const moving: Row = isTouch ? ['Stick', 'move'] : ['W A S D', 'move'];
  const chief = isFirstPerson(mode)
    ? [rows[0], moving, ...(clickWalks ? clicks : [])]
    : rows.filter(([input], i) => i < 2 || input === 'Wheel');
  find('#hint', HTMLElement).textContent = chief.map((row) => row.join(' to ')).join(' · ');
  find('#help dl', HTMLElement).replaceChildren(
    ...rows.flatMap(([input, effect]) => [withText('dt', input), withText('dd', effect)]),
  );
}
