import axe from 'axe-core';
import { expect, test } from 'vitest';
import { redBoxObj, textFile } from '../../support/meshes.js';
import { useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();

test.each([
  ['light', 1280, 800],
  ['dark', 1280, 800],
  ['light', 360, 700],
])('axe finds nothing in any state: %s, %i by %i', async (colorScheme, width, height) => {
  const page = await openViewer(undefined, { colorScheme, viewport: { width, height } });
  await page.evaluate(axe.source);
  async function check() {
    await page.rest();
    const { violations, passes } = await page.evaluate(() => window.axe.run());
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(passes.length).toBeGreaterThan(20);
  }
  await check();
  await page.choose('test/reference/cameras.gltf');
  await page.push('Next camera');
  await page.push('Export');
  await page.locator('#notes').waitFor();
  await page.push('Turntable');
  await page.choose(textFile('bad.stl', 'no'));
  for (const tab of ['Inspect', 'Outside', 'View', 'Check', 'Path', 'Keys']) {
    await page.push(tab);
    await check();
  }
});

test('the theme follows the system until one is chosen', async () => {
  const page = await openViewer(redBoxObj(), { colorScheme: 'dark' });
  const sky = async () => Math.max(...(await page.still()).at(5, 5));
  expect(await sky()).toBeLessThan(50);
  await (await page.field('Theme')).selectOption('Light');
  expect(await sky()).toBeGreaterThan(220);
});

test('Tab reaches every control, and the keys alone open a file and move the camera', async () => {
  const page = await openViewer('test/reference/cameras.gltf', { viewport: { width: 1280, height: 800 } });
  await page.push('View');
  const controls = await page.locator(':is(button, input, select):enabled:visible').elementHandles();
  expect(controls.length).toBeGreaterThan(35);
  await page.locator('#view').focus();
  for (const _ of controls) {
    await page.keyboard.press('Tab');
    await page.locator(':focus').evaluateAll((all) => all.at(-1)?.setAttribute('data-reached', ''));
  }
  expect(await page.locator('[data-reached]:not(#view)').count()).toBe(controls.length);

  // Asked for well ahead, since the driver takes a moment to start catching dialogs.
  const chooser = page.waitForEvent('filechooser');
  await page.locator('input[type=file]').first().focus();
  await page.rest();
  await page.keyboard.press('Space');
  await (await chooser).setFiles(redBoxObj());
  await expect.poll(page.status).toBe('box.obj · 12 triangles');
  const before = await page.red();
  await page.hold('KeyS');
  expect((await page.red()).count).toBeLessThan(before.count);

  await page.button('Frame all').focus();
  await page.keyboard.press('Enter');
  await page.rest();
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Frame all');
  expect(await page.red()).toEqual(before);
});
