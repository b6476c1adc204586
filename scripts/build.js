// Builds the library, its declarations, the command and the viewer into dist/.
import { execFile } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build as bundle } from 'rolldown';
import { build as buildPage } from 'vite';
import config from '../rolldown.config.js';

async function declare() {
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'];
  await promisify(execFile)(process.execPath, tsc);
  // TypeScript takes a declaration's kind of module from the package.json beside it, so one text serves both.
  for (const path of readdirSync('dist', { recursive: true }).filter((path) => path.endsWith('.d.ts')))
    cpSync(join('dist', path), join('dist/cjs', path));
}

await Promise.all([declare(), bundle(config).then(() => buildPage({ logLevel: 'warn' }))]);
