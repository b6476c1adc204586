import { expect, test } from 'vitest';
import { drag, findPixels, nextFrames, picture, useBrowser } from '../support/browser.js';
import { add } from '../support/geometry.js';

const open = useBrowser();

test('3d-tiles-renderer refines as the camera flies in, and its tiles are dragged and zoomed into', async () => {
  const page = await open('test/browser/pages/tiles.html', { viewport: { width: 600, height: 400 } });
  const rest = () => page.waitForFunction(() => !controls.active);
  const pixelOf = (local) => page.evaluate((local) => pixelOf(...local), local);
  await expect.poll(() => page.evaluate(() => window.shownTiles?.())).toEqual(['root.glb']);
  expect(await page.evaluate(() => flyIn())).toBe('finished');
  await expect.poll(() => page.evaluate(() => shownTiles())).toEqual(['0.glb', '1.glb', '2.glb', '3.glb']);

  const roof = [250, -250, 80];
  const grabbed = await pixelOf(roof);
  await drag(page, grabbed, [-120, -60]);
  await rest();
  expect(await pixelOf(roof)).toBeWithin(add(grabbed, [-120, -60]), 0.1);
  const [red, green] = (await picture(page)).at(...add(grabbed, [-120, -60]).map(Math.round));
  expect([red, green]).toEqual([255, 0]);

  await page.mouse.move(...(await pixelOf([100, -200, 0])));
  for (let i = 0; i < 40; i++) {
    await page.mouse.wheel(0, -300);
    await nextFrames(page);
  }
  await rest();
  const [theirs, ours] = await page.evaluate(() => places());
  expect(theirs).toBeWithin(ours, 1e-6);
  expect(ours[2]).toBeWithin(-29.35, 0.3);
  // Nothing of the street is cut by the near plane.
  expect(findPixels(await picture(page), (...rgb) => Math.max(...rgb) === 0).count).toBe(0);
});
