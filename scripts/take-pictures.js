// Takes the pictures in docs/pictures/. Name some examples, or "viewer", to take only theirs.
import { readdirSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { createServer } from 'vite';
import { filmViewer } from './film-viewer.js';
import { findChromium, WEBGPU_FLAGS } from './find-browsers.js';

/** Pictures that are not an example's own, and the examples that they show. */
const OTHERS = { guides: 'third-person' };
const all = readdirSync('examples').flatMap((file) => file.match(/^(?!index)(.*)\.html$/)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : [...all, ...Object.keys(OTHERS), 'viewer'];

/** What to do first, where a page does not open on its point. */
const PREPARE = {
  guides: (page) => page.keyboard.type('eg'),
  house: (page) => page.mouse.move(330, 350),
  convert: (page) =>
    page
      .locator('input')
      .setInputFiles(
        readdirSync('test/reference/colmap/txt').map((name) => `test/reference/colmap/txt/${name}`),
      ),
};

const server = await (await createServer({ server: { port: 0 }, logLevel: 'warn' })).listen();
const browser = await chromium.launch({ executablePath: findChromium(), args: WEBGPU_FLAGS });
const [address] = server.resolvedUrls.local;
for (const name of names.filter((name) => name !== 'viewer')) {
  const page = await browser.newPage({ viewport: { width: 720, height: 450 }, deviceScaleFactor: 2 / 3 });
  page.on('pageerror', (error) => console.error(name, error));
  await page.goto(`${address}examples/${OTHERS[name] ?? name}.html`, { waitUntil: 'networkidle' });
  await PREPARE[name]?.(page);
  await page.waitForTimeout(3000);
  const style =
    '#about { display: none !important } canvas { outline: none } body { --eyepoint-margin: 10px !important }';
  await page.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 85, style });
  await page.close();
}
if (names.includes('viewer')) await filmViewer(browser, address);
await Promise.all([browser.close(), server.close()]);
