// Picks of what is drawn, in Chromium: the depth pick beside three's Raycaster, and the splat index beside Spark's raycast.
import { createServer } from 'vite';
import { launchChromium } from '../scripts/find-browsers.js';

export async function measureSurfaces() {
  const server = await (await createServer({ server: { port: 0 }, logLevel: 'error' })).listen();
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls.local[0]}bench/surfaces.html`);
  await page.waitForFunction(() => window.measure, undefined, { timeout: 120_000 });
  console.log(`\n${(await page.evaluate(() => window.measure())).join('\n')}`);
  await Promise.all([browser.close(), server.close()]);
}
