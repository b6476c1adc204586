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

test('Tab takes the keys to each part in turn, and then leaves the element', async () => {
  const page = await open('test/browser/pages/split.html');
  await page.waitForFunction(() => window.setUp);
  await page.evaluate(() => setUp('Babylon.js'));
  const moved = async (...keys) => {
    const origins = () => page.evaluate(() => report().map(({ origin }) => origin[0]));
    const before = await origins();
    for (const key of [...keys, 'KeyL']) await page.keyboard.press(key);
    return (await origins()).map((x, i) => x !== before[i]);
  };
  expect(await moved('Tab')).toEqual([true, false]);
  expect(await moved('Tab')).toEqual([false, true]);
  expect(await moved('Shift+Tab')).toEqual([true, false]);
  expect(await moved('Tab', 'Tab')).toEqual([false, false]);
});
