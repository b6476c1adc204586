// Work that needs a browser: each page of cases/ gives the lines of its own report.
import { createServer } from 'vite';
import { launchChromium } from '../scripts/find-browsers.js';

export async function measureInBrowser(name) {
  const server = await (await createServer({ server: { port: 0 }, logLevel: 'error' })).listen();
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls.local[0]}bench/browser.html`);
  const lines = await page.evaluate(
    async (name) => (await import(`/bench/cases/${name}.js`)).measure(),
    name,
  );
  console.log(`\n${lines.join('\n')}`);
  await Promise.all([browser.close(), server.close()]);
}
