import { type Binding, commonBindings, defaultBindings, type Modifier, type Move } from './bindings.js';

type Drag = [action: Move, button: 'left' | 'middle' | 'right', ...modifiers: Modifier[]];

const preset = (...drags: Drag[]): Binding[] => [
  ...drags.map(([action, button, ...modifiers]) => ({ button, modifiers, action })),
  ...commonBindings('orbit'),
];

const makePresets = () => ({
  blender: preset(['orbit', 'middle'], ['pan', 'middle', 'shift'], ['dolly', 'middle', 'ctrl']),
  maya: preset(['orbit', 'left', 'alt'], ['pan', 'middle', 'alt'], ['dolly', 'right', 'alt']),
  unity: preset(['orbit', 'left', 'alt'], ['pan', 'middle'], ['dolly', 'right', 'alt'], ['look', 'right']),
  solidWorks: preset(['orbit', 'middle'], ['pan', 'middle', 'ctrl'], ['dolly', 'middle', 'shift']),
  fusion: preset(['orbit', 'middle', 'shift'], ['pan', 'middle'], ['dolly', 'middle', 'ctrl', 'shift']),
  onshape: preset(['orbit', 'right'], ['pan', 'middle'], ['pan', 'right', 'ctrl']),
  /** The defaults of map mode, but a double click or tap dollies in. */
  webMap: [...defaultBindings('pan'), { button: 'double', action: 'dolly' }] satisfies Binding[],
  /** The defaults, but two fingers on a trackpad pan. So does a mouse's wheel: browsers do not tell them apart. */
  trackpad: [...defaultBindings(), { button: 'wheel', action: 'pan' }] satisfies Binding[],
});

/**
 * Bindings that copy the mouse buttons of well-known programs, such as Blender, Maya and SolidWorks. The
 * wheel, touch and keys keep their defaults, except where `webMap` and `trackpad` say otherwise.
 *
 * @example
 * ```ts
 * attach(controls, canvas, { bindings: presets.blender });
 * ```
 */
export const presets: { readonly [Name in keyof ReturnType<typeof makePresets>]: readonly Binding[] } =
  /* @__PURE__ */ makePresets();
