import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('src', import.meta.url));

/** Lets the viewer and the tests import `eyepoint` as users do, with no build first. */
export const alias = [
  {
    find: /^eyepoint\/(three|orbit-controls|camera-controls|babylon|playcanvas|react)$/,
    replacement: `${source}/adapters/$1.ts`,
  },
  { find: /^eyepoint(\/.+)?$/, replacement: `${source}$1/index.ts` },
];
