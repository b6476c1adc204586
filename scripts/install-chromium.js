// Makes sure that the browser tests have a Chromium, or fails: they are never skipped.
import { spawnSync } from 'node:child_process';
import { findChromium } from './find-chromium.js';

const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
const installers = [
  'npx playwright-core install --no-shell chromium',
  `${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y chromium`,
];

for (const command of installers) {
  if (findChromium()) break;
  console.log(`No Chromium found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
}

if (!findChromium()) {
  console.error('The tests need Chromium, and none could be installed. Put one on PATH or in CHROMIUM_PATH.');
  process.exit(1);
}
