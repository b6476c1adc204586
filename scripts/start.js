// `npm start`. With paths it is `eyepoint view`; without, Vite's server, which has the examples and reloads on edits.
import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { modified } from './modified.js';

const filesUnder = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

const withValues = ['port', 'host', 'image', 'image-size'];
const options = Object.fromEntries(withValues.map((name) => [name, { type: 'string' }]));

const { positionals, values } = parseArgs({ options, strict: false });
const isForView = ['help', 'fisheye', 'image', 'image-size'].some((name) => name in values);

if (positionals.length === 0 && !isForView) {
  await import('../node_modules/vite/bin/vite.js');
} else {
  const built = modified('dist/viewer/index.html');
  const sources = ['index.html', ...filesUnder('src'), ...filesUnder('viewer')];
  if (sources.some((path) => modified(path) > built)) {
    console.log('Building the viewer...');
    execSync('npm run --silent build', { stdio: ['ignore', 'ignore', 'inherit'] });
  }
  // npm runs a script in the project's folder, and the paths are from the user's.
  process.chdir(process.env.INIT_CWD ?? '.');
  process.argv.splice(2, 0, 'view');
  await import('../dist/cli/main.js');
}
