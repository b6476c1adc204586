import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.js';

const open = useBrowser();

test('under StrictMode an effect leaves one of each part, which works on demand and cleans up', async () => {
  const page = await open('test/browser/pages/ui-react.html', { viewport: { width: 400, height: 300 } });
  await page.waitForFunction(() => window.render);
  await page.evaluate(() => render(true));
  await page.getByRole('button', { name: 'Zoom out' }).click();
  await page.getByRole('button', { name: 'Top' }).press('Enter');
  await expect.poll(() => page.evaluate(() => controls.camera.forward)).toBeNear([0, -1, 0], 1e-9);
  const { x, y, width, height } = await page.locator('b[data-state=visible]').boundingBox();
  expect([x + width / 2, y + height / 2]).toBeWithin([200, 150], 0.1);
  await page.evaluate(() => render(false));
  await expect.poll(() => page.locator('[data-eyepoint-overlay], [data-state]').count()).toBe(0);
});
