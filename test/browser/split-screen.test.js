import { expect, test } from 'vitest';
import { drag, nextFrames, useBrowser } from '../support/browser.js';

const open = useBrowser();

test.each(['Babylon.js', 'PlayCanvas'])(
  'in %s each part of a split screen has its own size and input',
  async (name) => {
    const page = await open('test/browser/pages/split.html');
    await page.waitForFunction(() => window.setUp);
    await page.evaluate((name) => setUp(name), name);
    await drag(page, [380, 100], [60, 0], { button: 'right' });
    await drag(page, [600, 100], [0, 30], { button: 'right' });
    await drag(page, [600, 500], [50, 50], { button: 'right' });
    // The wheel holds what is under the cursor, here the second view's origin.
    await page.mouse.move(600, 180);
    await page.mouse.wheel(0, -200);
    await nextFrames(page);
    expect(await page.evaluate(() => report())).toBeNear(
      [
        { viewport: [400, 600], aspect: 2 / 3, origin: [260, 300] },
        { viewport: [400, 300], aspect: 4 / 3, origin: [200, 180] },
      ],
      1e-5,
    );
  },
);
