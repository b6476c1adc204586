import type { Controls } from '../controls/controls.js';

/** How often the program has said, by `redraw()`, that the scene of some controls has changed. */
export const redrawCounts = /* @__PURE__ */ new WeakMap<Controls, number>();
