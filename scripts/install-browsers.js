// Makes sure that the tests have their browsers, or fails: they are never skipped.
// With names as arguments, only those browsers.
import { spawnSync } from 'node:child_process';
import { findChromium, findFirefox } from './find-browsers.js';

const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
const apt = (name) =>
  `${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y ${name}`;

const BROWSERS = {
  chromium: [findChromium, 'npx playwright-core install --no-shell chromium', apt('chromium')],
  firefox: [findFirefox, apt('firefox-esr libegl1 libgles2 libgl1-mesa-dri')],
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(BROWSERS)) {
  const [find, ...installers] = BROWSERS[name];
  for (const command of installers) {
    if (find()) break;
    console.log(`No ${name} found. Trying: ${command}`);
    spawnSync(command, { shell: true, stdio: 'inherit' });
  }
  if (!find()) {
    const variable = `${name.toUpperCase()}_PATH`;
    console.error(`The tests need ${name}, which could not be installed. Put it on PATH or in ${variable}.`);
    process.exit(1);
  }
}
