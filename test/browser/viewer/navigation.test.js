import { describe, expect, test } from 'vitest';
import { drag, nextFrames, touchScreen } from '../../support/browser.js';
import * as meshes from '../../support/meshes.js';
import { aspectOf, expectFramed, HEIGHT, MIDDLE, useViewer, WIDTH } from '../../support/viewer-page.js';

const openViewer = useViewer();

test('the courtyard is drawn, and then nothing is until something changes', async () => {
  const page = await openViewer();
  expectFramed(await page.warm());
  const draws = await page.evaluate(() => gl.frames);
  await page.mouse.move(...MIDDLE, { steps: 5 });
  await nextFrames(page, 10);
  expect(await page.evaluate(() => gl.frames)).toBe(draws);
});

describe('round a box 3 wide, 1 high and 2 deep', () => {
  const withBox = (options) => openViewer(meshes.redBoxObj([3, 1, 2]), options);

  async function fromTheFront(options) {
    const page = await withBox(options);
    await page.push('Front');
    await page.rest();
    await page.mouse.move(...MIDDLE);
    for (let i = 0; i < 2; i++) await page.mouse.wheel(0, 300);
    return [page, await page.red()];
  }

  test('standard views, the projection and the up axis show its true sides', async () => {
    const page = await withBox();
    await page.push('Orthographic');
    await page.still();
    for (const [side, aspect] of [
      ['Front', 3],
      ['Left', 2],
      ['Top', 1.5],
    ]) {
      await page.push(side);
      expect(aspectOf(await page.red())).toBeWithin(aspect, 0.02);
    }
    await (await page.field('Up axis')).selectOption('+Z');
    await page.push('Front');
    expect(aspectOf(await page.red())).toBeWithin(1.5, 0.02);
  });

  test('a drag orbits about the picked point, which is marked, and a pan follows the mouse', async () => {
    const [page, front] = await fromTheFront();
    await drag(page, MIDDLE, [80, -30], { button: 'right' });
    const panned = await page.red();
    expect([panned.x - front.x, panned.y - front.y]).toBeWithin([80, -30], 1);

    const grabbed = [panned.left + 20, panned.y];
    await page.mouse.move(...grabbed);
    await page.mouse.down();
    await page.mouse.move(grabbed[0] + 60, grabbed[1], { steps: 3 });
    const turned = await page.red();
    expect(turned.right).toBeLessThan(panned.right - 30);
    const marker = await page.locator('.pivot').boundingBox();
    expect([marker.x + marker.width / 2, marker.y + marker.height / 2]).toBeWithin(grabbed, 0.1);
    await page.mouse.up();
    expect(await page.locator('.pivot').isVisible()).toBe(false);
  });

  test('perspective comes back before the box, although an orthographic zoom went in beside it', async () => {
    const page = await openViewer(meshes.redBoxObj([1, 6, 1]));
    await page.push('Top');
    await page.push('Orthographic');
    const top = await page.red();
    await page.mouse.move(top.right + 20, top.y);
    for (let i = 0; i < 2; i++) await page.mouse.wheel(0, -200);
    const zoomed = await page.red();
    await drag(page, MIDDLE, [top.x - zoomed.x, 0], { button: 'right' });
    const panned = await page.red();
    await page.push('Orthographic');
    const { left, right } = await page.red();
    expect([left, right]).toBeWithin([panned.left, panned.right], 2);
  });

  test('a walker steps aside, comes closer, and is stopped by the box', async () => {
    const page = await openViewer(meshes.redBoxObj([1, 1, 1]));
    await page.push('Front');
    await page.push('Walk');
    const start = await page.red();
    // How far one press goes depends on how many frames it lasts.
    const afterPress = (key) => page.hold(key, 200).then(page.red);
    await expect.poll(async () => (await afterPress('KeyD')).x).toBeLessThan(start.x - 5);
    const aside = await page.red();
    await expect.poll(async () => (await afterPress('KeyW')).count).toBeGreaterThan(aside.count * 1.05);
    await page.keyboard.down('Shift');
    await page.keyboard.down('KeyW');
    // The picture comes to rest with the key still down.
    expect((await page.red()).count).toBe(WIDTH * HEIGHT);
  });

  test('a flier rises and rolls', async () => {
    const [page, front] = await fromTheFront();
    await page.push('Fly');
    expect(await page.red()).toEqual(front);
    await page.hold('KeyE');
    const risen = await page.red();
    expect(risen.y).toBeGreaterThan(front.y + 5);
    await page.hold('KeyC');
    expect(aspectOf(await page.red())).toBeLessThan(aspectOf(risen) * 0.9);
  });

  test('trackball and map modes and a preset each change what a drag does', async () => {
    const [page, front] = await fromTheFront();
    await page.select('Mouse', 'Blender');
    expect(await page.locator('#help').textContent()).toContain('Middle dragorbit');
    await drag(page, MIDDLE, [100, 0]);
    expect(await page.red()).toEqual(front);
    await page.push('Trackball');
    await drag(page, MIDDLE, [0, HEIGHT / 2], { button: 'middle' });
    expect(aspectOf(await page.red())).toBeWithin(3, 0.05);

    await page.select('Mouse', 'Eyepoint');
    await page.push('Top');
    await page.still();
    await page.push('Map');
    const top = await page.red();
    await page.mouse.move(...MIDDLE);
    await page.mouse.down();
    await page.mouse.move(MIDDLE[0] + 25, MIDDLE[1]);
    expect((await page.red()).x - top.x).toBeWithin(25, 1);
  });

  test('keys of a path lead back, and play as a tour that a click ends', async () => {
    const page = await withBox();
    const first = await page.red();
    await page.keyboard.press('b');
    await page.push('Top');
    expect(await page.red()).not.toEqual(first);
    await page.push('Add key');
    await page.push('Go to key 1');
    expect(await page.red()).toEqual(first);
    await page.push('Play');
    await page.waitForTimeout(700);
    await page.mouse.click(...MIDDLE);
    await expect.poll(() => page.locator('#tour').textContent()).toBe('Play');
    expect(await page.red()).not.toEqual(first);
  });

  test('the buttons step, and Home brings back the first view from any mode', async () => {
    const page = await withBox();
    const [first, start] = [await page.red(), await page.camera()];
    for (const name of ['More moves', 'Turn right', 'Zoom in']) await page.push(name);
    const stepped = await page.camera();
    expect(stepped.getAngles().yaw).toBeNear(start.getAngles().yaw + Math.PI / 12, 1e-9);
    expect(stepped.distance).toBeNear(start.distance / 1.5, 1e-9);
    for (const name of ['Walk', 'Home']) await page.push(name);
    expect(await page.red()).toEqual(first);
  });

  test('a phone shows every control and answers to fingers', async () => {
    const size = [360, 700];
    const page = await withBox({
      viewport: { width: size[0], height: size[1] },
      hasTouch: true,
      isMobile: true,
    });
    const start = await page.red();
    expectFramed(start, await page.room());
    await page.getByText('View', { exact: true }).tap();
    for (const control of await page.locator('button:visible, select:visible').all()) {
      await control.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await control.boundingBox();
      expect(Math.min(x, y, size[0] - x - width, size[1] - y - height)).toBeGreaterThanOrEqual(0);
    }
    await page.getByText('View', { exact: true }).tap();
    const touch = await touchScreen(page);
    await touch.down({ 0: [80, 350], 1: [280, 350] });
    await touch.move({ 0: [130, 350], 1: [230, 350] });
    await touch.up();
    const pinched = await page.red();
    expect(pinched.count / start.count).toBeWithin(0.3, 0.1);
    await touch.down({ 0: [180, 350] });
    await touch.move({ 0: [180, 450] });
    await touch.up();
    expect(aspectOf(await page.red())).toBeLessThan(aspectOf(pinched) * 0.9);
  });
});
