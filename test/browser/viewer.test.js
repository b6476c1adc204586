import { describe, expect, test } from 'vitest';
import { drag, findPixels, nextFrames, picture, touchScreen, useBrowser } from '../support/browser.js';
import * as meshes from '../support/meshes.js';

const openPage = useBrowser();
const [WIDTH, HEIGHT] = [900, 600];
const MIDDLE = [WIDTH / 2, HEIGHT / 2];

async function openViewer(files, options) {
  const page = await openPage('', { viewport: { width: WIDTH, height: HEIGHT }, ...options });
  const status = () => page.getByRole('status').textContent();
  await expect.poll(status).toMatch(/^Courtyard · \d,\d{3} triangles$/);
  await page.evaluate(() => {
    window.draws = 0;
    const { clear } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function (mask) {
      window.draws++;
      clear.call(this, mask);
    };
  });

  /** The picture without the cards, once it has stopped changing. */
  async function still() {
    for (let before, after = -1; before !== after; after = await page.evaluate(() => draws)) {
      before = await page.evaluate(() => draws);
      await nextFrames(page, 6);
    }
    return picture(page, { style: '.card { visibility: hidden }' });
  }

  async function choose(files) {
    await page.locator('input[type=file]').first().setInputFiles(files);
    await expect.poll(status).not.toBe('Loading');
  }

  if (files) await choose(files);
  return Object.assign(page, {
    status,
    still,
    choose,
    red: async () => findPixels(await still(), (r, g, b) => r > 60 && r > 3 * g && r > 3 * b),
    warm: async () => findPixels(await still(), (r, _, b) => r > b + 20),
    push: (name) => page.getByRole('button', { name, exact: true }).click(),
    async hold(key, milliseconds = 300) {
      await page.keyboard.down(key);
      await page.waitForTimeout(milliseconds);
      await nextFrames(page, 3);
      await page.keyboard.up(key);
    },
  });
}

function expectFramed({ left, right, top, bottom }, [width, height] = [WIDTH, HEIGHT]) {
  expect(Math.min(left, top, width - right, height - bottom)).toBeGreaterThan(15);
  expect(Math.max((right - left) / width, (bottom - top) / height)).toBeGreaterThan(0.65);
}

test('the courtyard is drawn, and then nothing is until something changes', async () => {
  const page = await openViewer();
  expectFramed(await page.warm());
  const draws = await page.evaluate(() => draws);
  await page.mouse.move(...MIDDLE, { steps: 5 });
  await nextFrames(page, 10);
  expect(await page.evaluate(() => window.draws)).toBe(draws);
});

describe('opening', () => {
  test('each format gives its count and a framed picture', async () => {
    const page = await openViewer();
    for (const [files, status] of [
      [meshes.redBoxObj(), 'box.obj · 12 triangles'],
      [meshes.cubeStl(), 'cube.STL · 12 triangles'],
      [meshes.cubePly(), 'cube.ply · 12 triangles'],
      [meshes.cube3vn('<b>cube.txt'), '<b>cube.txt · 12 triangles'],
      [meshes.twoCubesGlb(), 'cubes.glb · 24 triangles'],
      [meshes.twoCubesGltf().reverse(), 'cubes.gltf · 24 triangles'],
    ]) {
      await page.choose(files);
      expect(await page.status()).toBe(status);
      expectFramed(await page.warm());
    }
    await page.choose(meshes.cubePly([]));
    expect(await page.status()).toBe('cube.ply · 8 points');
    const clear = {
      clip: { x: 10, y: 10, width: WIDTH - 20, height: HEIGHT - 20 },
      style: '.card { visibility: hidden }',
    };
    await page.still();
    expectFramed(
      findPixels(await picture(page, clear), (r, _, b) => b > r + 80),
      [WIDTH - 20, HEIGHT - 20],
    );
  });

  test('a model looks the same whatever its size and place, and whatever came before', async () => {
    const page = await openViewer(meshes.redBoxObj());
    const unit = await page.red();
    for (const [size, offset] of [
      [1e7, 0],
      [1e-6, 0],
      [4, 6e6],
    ]) {
      await page.choose(meshes.redBoxObj([size, size, size], offset));
      const { left, right, top, bottom } = await page.red();
      expect([left, right, top, bottom]).toBeWithin([unit.left, unit.right, unit.top, unit.bottom], 1);
    }
  });

  test('a dropped file works too', async () => {
    const page = await openViewer();
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'dropped.obj'));
      document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, meshes.redBoxObj().buffer.toString());
    await expect.poll(page.status).toBe('dropped.obj · 12 triangles');
  });

  test('a bad file is named with the cause, and the scene stays', async () => {
    const page = await openViewer(meshes.redBoxObj());
    const before = await page.red();
    for (const [file, cause] of [
      [{ ...meshes.cubePly(), buffer: Buffer.alloc(0) }, 'it is empty'],
      [
        meshes.textFile('notes.md', 'hello'),
        'it is neither a mesh (OBJ, STL, PLY, glTF, 3VN) nor a camera file',
      ],
      [meshes.textFile('notes.obj', 'hello'), 'it holds no triangles and no points'],
      [meshes.textFile('bad.obj', 'v 0 0 0', 'f 1 2 3'), 'line 2 names vertex 2, but there are 1 so far'],
      [meshes.cutShort(meshes.cubeStl(), 60), 'it declares 12 triangles but has room for 10'],
      [meshes.cutShort(meshes.cubePly(), 50), 'it ends before the 8 vertices and 6 faces'],
      [meshes.cubePly([[0, 1, 9]]), 'a vertex is missing'],
      [meshes.cutShort(meshes.twoCubesGlb(), 100), 'it ends before the data that it declares'],
      [meshes.twoCubesGltf()[0], 'it needs two%20cubes.bin'],
    ]) {
      await page.choose(file);
      expect(await page.getByRole('alert').textContent()).toContain(`Could not open ${file.name}: ${cause}`);
      expect(await page.status()).toBe('box.obj · 12 triangles');
    }
    expect(await page.red()).toEqual(before);
    await page.choose(meshes.cubeStl());
    expect(await page.getByRole('alert').count()).toBe(0);
  });
});

describe('round a box 3 wide, 1 high and 2 deep', () => {
  const withBox = (options) => openViewer(meshes.redBoxObj([3, 1, 2]), options);
  const aspectOf = ({ left, right, top, bottom }) => (right - left) / (bottom - top);

  async function fromTheFront(options) {
    const page = await withBox(options);
    await page.push('Front');
    await page.still();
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
    await page.getByLabel('Up axis').selectOption('+Z');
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
    const marker = await page.locator('#pivot').boundingBox();
    expect([marker.x + marker.width / 2, marker.y + marker.height / 2]).toBeWithin(grabbed, 0.1);
    await page.mouse.up();
    expect(await page.locator('#pivot').isVisible()).toBe(false);
  });

  test('a walker comes closer, steps aside, and is stopped by the box', async () => {
    const [page] = await fromTheFront();
    await page.push('Walk');
    const start = await page.red();
    await page.hold('KeyW', 600);
    const closer = await page.red();
    expect(closer.count).toBeGreaterThan(start.count * 1.05);
    await page.hold('KeyD');
    expect((await page.red()).x).toBeLessThan(closer.x - 5);
    await page.keyboard.down('Shift');
    await page.keyboard.down('KeyW');
    // The picture comes to rest with the key still down.
    expect((await page.red()).count).toBe(
      WIDTH * HEIGHT - (await page.evaluate(() => 2 * (innerWidth + innerHeight) - 4)),
    );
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
    await page.getByLabel('Mouse').selectOption('Blender');
    expect(await page.locator('#help').textContent()).toContain('Middle dragorbit');
    await drag(page, MIDDLE, [100, 0]);
    expect(await page.red()).toEqual(front);
    await page.push('Trackball');
    await drag(page, MIDDLE, [0, HEIGHT / 2], { button: 'middle' });
    expect(aspectOf(await page.red())).toBeWithin(3, 0.05);

    await page.getByLabel('Mouse').selectOption('Eyepoint');
    await page.push('Top');
    await page.still();
    await page.push('Map');
    const top = await page.red();
    await page.mouse.move(...MIDDLE);
    await page.mouse.down();
    await page.mouse.move(MIDDLE[0] + 25, MIDDLE[1]);
    expect((await page.red()).x - top.x).toBeWithin(25, 1);
  });

  test('bookmarks lead back, and play as a tour that a click ends', async () => {
    const page = await withBox();
    const first = await page.red();
    await page.keyboard.press('b');
    await page.push('Top');
    expect(await page.red()).not.toEqual(first);
    await page.push('Add');
    await page.push('Bookmark 1');
    expect(await page.red()).toEqual(first);
    await page.push('Play tour');
    await page.waitForTimeout(700);
    await page.mouse.click(...MIDDLE);
    await page.getByRole('button', { name: 'Play tour' }).waitFor();
    expect(await page.red()).not.toEqual(first);
  });

  test('a phone shows every control and answers to fingers', async () => {
    const size = [360, 700];
    const page = await withBox({
      viewport: { width: size[0], height: size[1] },
      hasTouch: true,
      isMobile: true,
    });
    const start = await page.red();
    expectFramed(start, size);
    await page.getByText('View', { exact: true }).tap();
    for (const control of await page.locator('button:visible, select:visible').all()) {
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
