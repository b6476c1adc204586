// The viewer's main jobs, in few enough words that Firefox's driver knows them too.
import { expect, test } from 'vitest';
import { drag, findPixels, picture, useBrowser } from '../../support/browser.js';
import { photographedProject } from '../../support/projects.js';
import { isGreen } from '../../support/viewer-page.js';

const openPage = useBrowser();

test('it starts, turns, opens a project, and shows a photograph', async () => {
  const page = await openPage('', { server: 'builtViewer' });
  const read = (selector, key = 'textContent') =>
    page.evaluate(([selector, key]) => document.querySelector(selector)[key], [selector, key]);
  const click = (selector) => page.evaluate((selector) => document.querySelector(selector).click(), selector);
  await expect.poll(() => read('#status')).toMatch(/^Courtyard/);
  await click('[aria-controls=inspector]');
  await expect.poll(() => read('#pose input', 'value')).not.toBe('');
  const before = await read('#pose input', 'value');
  await drag(page, [200, 350], [90, 20]);
  await expect.poll(() => read('#pose input', 'value')).not.toBe(before);

  const { model, images } = photographedProject();
  await page.evaluate(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      Object.assign(document.querySelector('#files input'), { files: transfer.files }).dispatchEvent(
        new Event('change'),
      );
    },
    [...model, ...images].map(({ name, buffer }) => [name, [...buffer]]),
  );
  await expect.poll(() => read('#status')).toMatch(/ · 3 cameras, 1 point$/);
  await click('#next');
  await expect.poll(async () => findPixels(await picture(page), isGreen).count).toBeGreaterThan(100);
});
