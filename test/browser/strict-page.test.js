import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const open = useBrowser();

test('batches and camera files work on a page that forbids WebAssembly and eval', async () => {
  const page = await open('test/browser/pages/strict.html');
  expect(await page.locator('output').textContent()).toBe('true 1,0 åååååååå');
});
