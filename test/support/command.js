import { resolve } from 'node:path';
import { buildSync } from 'esbuild';

/** Bundles the `eyepoint` command from its source into a folder of the cache, and returns its path. */
export function buildCommand(folder) {
  const outfile = resolve('node_modules/.cache', folder, 'cli/main.mjs');
  const entryPoints = ['src/cli/main.ts'];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
  return outfile;
}
