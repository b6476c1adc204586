// Makes sure that the tests have their browsers, or fails. Only WebKit may be missing, and with --all not even that.
import { spawnSync } from 'node:child_process';
import { findChromium, findFirefox, findWebKit } from './find-browsers.js';

const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
const apt = (names) =>
  `${sudo}apt-get update -qq && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends ${names}`;

const MESA = 'libegl1 libgles2 libgl1-mesa-dri';

const BROWSERS = {
  chromium: [findChromium, 'npx playwright-core install --no-shell chromium', apt('chromium')],
  firefox: [findFirefox, apt(`firefox-esr ${MESA}`)],
  webkit: [findWebKit, apt(`webkit2gtk-driver xvfb xauth ${MESA}`)],
};

for (const [name, [find, ...installers]] of Object.entries(BROWSERS)) {
  for (const command of installers) {
    if (find()) break;
    console.log(`No ${name} found. Trying: ${command}`);
    spawnSync(command, { shell: true, stdio: 'inherit' });
  }
  if (find()) continue;
  if (name === 'webkit' && !process.argv.includes('--all')) {
    console.warn(
      "WebKitGTK's driver and xvfb-run could not be installed, so the tests in WebKit are left out.",
    );
  } else {
    const variable = `${name.toUpperCase()}_PATH`;
    console.error(`The tests need ${name}, which could not be installed. Put it on PATH or in ${variable}.`);
    process.exit(1);
  }
}
