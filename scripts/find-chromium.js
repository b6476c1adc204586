import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import which from 'which';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser for the tests: CHROMIUM_PATH, else one on PATH, else Playwright's own, else undefined. */
export function findChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, which does not exist`);
  const onPath = COMMANDS.map((command) => which.sync(command, { nothrow: true }));
  return [chosen, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}
