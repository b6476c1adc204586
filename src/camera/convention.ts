import { cross, dot, vector } from '../math/arithmetic.js';
import { fail, flag, object, oneOf } from '../math/checks.js';
import { type Frame, frame } from '../math/frame.js';

type Across = 'R' | 'L';
type Vertical = 'U' | 'D';
type Along = 'F' | 'B';
type AnyOrder<A extends string, B extends string> = `${A}${B}` | `${B}${A}`;

/** Where +X, +Y and +Z point, such as `'RUB'`: Right or Left, Up or Down, Forward or Back. */
export type Axes =
  | `${Across}${AnyOrder<Vertical, Along>}`
  | `${Vertical}${AnyOrder<Across, Along>}`
  | `${Along}${AnyOrder<Across, Vertical>}`;

/**
 * A coordinate system: which way a renderer's axes point, and what its clip space is. `conventions` has
 * presets. It is plain data, so you can vary one: `{ ...conventions.webGPU, reversedDepth: true }`.
 */
export interface Convention {
  /** Where the world's axes point, as seen by a level camera at yaw 0. */
  readonly world: Axes;
  /**
   * The camera's local axes, which `orientation` rotates into the world. They must have the handedness of
   * `world`.
   */
  readonly node: Axes;
  /** The axes of view space, which the view matrix maps into. They may have either handedness. */
  readonly view: Axes;
  /** The range of depth in clip space. */
  readonly depth: 'negative-one-to-one' | 'zero-to-one';
  /** Reversed Z: whether the near plane gets depth 1. */
  readonly reversedDepth: boolean;
  /** Whether clip-space y points down the screen. */
  readonly clipYDown: boolean;
}

/** A checked convention, with its letters turned into vectors. */
export interface Spaces {
  readonly convention: Convention;
  readonly world: Frame;
  readonly node: Frame;
  readonly view: Frame;
  /** `right × up` is `forward` times this: 1 in a left-handed world, -1 in a right-handed one. */
  readonly handedness: number;
  /** For the node's X, Y and Z: where in a pose the axis that it lies along is kept, and whether it is opposed. */
  readonly columns: Readonly<Record<`${'slot' | 'sign'}${'X' | 'Y' | 'Z'}`, number>>;
}

export const OPEN_GL: Convention = /* @__PURE__ */ Object.freeze({
  world: 'RUB',
  node: 'RUB',
  view: 'RUB',
  depth: 'negative-one-to-one',
  reversedDepth: false,
  clipYDown: false,
});

const LETTERS = 'RLUDFB';

export function parseAxes(name: string, code: Axes): Frame {
  if (typeof code !== 'string' || !/^(?=.*[RL])(?=.*[UD])(?=.*[FB]).{3}$/.test(code)) {
    fail(name, "three letters such as 'RUB', one each of R/L, U/D and F/B", code);
  }
  const axes = frame();
  for (let i = 0; i < 3; i++) {
    const letter = LETTERS.indexOf(code[i]);
    [axes.right, axes.up, axes.forward][letter >> 1][i] = letter % 2 ? -1 : 1;
  }
  return axes;
}

const normal = /* @__PURE__ */ vector();

export function handednessOf(axes: Frame): number {
  cross(normal, axes.right, axes.up);
  return dot(normal, axes.forward) > 0 ? 1 : -1;
}

/** Thousands of cameras may share a frozen convention, and its vectors would be much of their memory. */
const parsed = /* @__PURE__ */ new WeakMap<Convention, Spaces>();

export function parseConvention(input: Convention, name = 'convention'): Spaces {
  const spaces = parsed.get(input) ?? parseAfresh(input, name);
  if (Object.isFrozen(input)) parsed.set(input, spaces);
  parsed.set(spaces.convention, spaces);
  return spaces;
}

function parseAfresh(input: Convention, name: string): Spaces {
  const { world, node, view, depth, reversedDepth, clipYDown } = object(name, input);
  const worldFrame = parseAxes(`${name}.world`, world);
  const nodeFrame = parseAxes(`${name}.node`, node);
  const viewFrame = parseAxes(`${name}.view`, view);
  const handedness = handednessOf(worldFrame);
  if (handednessOf(nodeFrame) !== handedness) fail(`${name}.node`, `of the handedness of '${world}'`, node);
  oneOf(`${name}.depth`, depth, ['negative-one-to-one', 'zero-to-one']);
  flag(`${name}.reversedDepth`, reversedDepth);
  flag(`${name}.clipYDown`, clipYDown);
  const convention = Object.freeze({ world, node, view, depth, reversedDepth, clipYDown });
  const letters = [...node].map((letter) => LETTERS.indexOf(letter));
  const [slotX, slotY, slotZ] = letters.map((letter) => 7 + 3 * (letter >> 1));
  const [signX, signY, signZ] = letters.map((letter) => (letter % 2 ? -1 : 1));
  const columns = { slotX, slotY, slotZ, signX, signY, signZ };
  return { convention, world: worldFrame, node: nodeFrame, view: viewFrame, handedness, columns };
}
