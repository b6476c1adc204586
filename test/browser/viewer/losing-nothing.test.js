// Edits, the focus and the view, through things that people really do.
import { Camera, cameraFromJSON, pathFromJSON } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { findPixels } from '../../support/browser.js';
import { angleBetween, distance } from '../../support/geometry.js';
import { redBoxObj, textFile } from '../../support/meshes.js';
import {
  asChosen,
  chosenFiles,
  folderWith,
  photographedProject,
  spotPng,
  under,
} from '../../support/projects.js';
import { ring } from '../../support/scans.js';
import { useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();
const BOX = redBoxObj([3, 1, 2]);
const keyCount = (page) => expect.poll(() => page.locator('#keys li').count());
const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const exportedPath = async (page) => pathFromJSON(String((await page.downloaded('Export path')).bytes));

async function withTurntable() {
  const page = await openViewer(BOX);
  await page.locator('[aria-controls=path]').click();
  await page.push('Turntable');
  return page;
}

test('walk mode is entered by a glide, from a roll and from far off', async () => {
  const page = await openViewer(BOX);
  await page.push('Fly');
  await page.type('Yaw, pitch, roll °', '0, -40, 130');
  const views = await page.evaluate(async () => {
    const copy = [...document.querySelectorAll('#copy-as button')].find(
      ({ textContent }) => textContent === 'JSON',
    );
    const views = [];
    navigator.clipboard.writeText = async (text) => views.push(JSON.parse(text));
    // However slowly it is drawn, a frame is a sixtieth of a second.
    let clock = performance.now();
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => request(() => callback(clock));
    performance.now = () => clock;
    copy.click();
    document.querySelector('[value=walk]').click();
    for (let i = 0; i < 70; i++, clock += 1000 / 60) {
      copy.click();
      await new Promise(request);
    }
    return views;
  });
  const cameras = views.map((view) => cameraFromJSON(view));
  const largest = (gap) =>
    Math.max(...cameras.slice(1).map((camera, i) => gap(camera, cameras[i]))) /
    gap(cameras[0], cameras.at(-1));
  expect(largest((a, b) => angleBetween(a.up, b.up))).toBeLessThan(0.1);
  expect(largest((a, b) => distance(a.position, b.position))).toBeLessThan(0.1);
  expect(cameras.at(-1).up).toBeNear([0, 1, 0], 1e-6);
});

describe('a path', () => {
  test('takes in what another tab does to it', async () => {
    const page = await openViewer();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await expect.poll(() => other.locator('#status').textContent()).toContain('Courtyard');
    for (const [i, tab] of [page, other, page].entries()) {
      await tab.locator('#bookmark').dispatchEvent('click');
      for (const either of [page, other]) await keyCount(either).toBe(i + 1);
    }
  });

  test('is the same shot after a reload, whichever axis was up', async () => {
    const page = await openViewer(BOX);
    await page.select('Up axis', '+Z');
    await page.push('Turntable');
    const before = await exportedPath(page);
    await page.reload();
    await page.choose(BOX);
    await keyCount(page).toBe(8);
    expect((await exportedPath(page)).viewAt(2.2).position).toBeNear(before.viewAt(2.2).position, 1e-9);
  });

  test('opens from Open as the path, and leaves the model', async () => {
    const page = await withTurntable();
    for (const format of ['Eyepoint JSON', 'nerfstudio camera path']) {
      await page.select('Format of the path', format);
      const file = await page.downloaded('Export path');
      await page.push('Clear');
      await page.choose(asChosen(file));
      await keyCount(page).toBeGreaterThan(7);
      expect(await page.status()).toContain('12 triangles');
    }
  });

  test('with an orthographic key is refused for nerfstudio, and a huge video too', async () => {
    const page = await withTurntable();
    await page.locator('#view').press('p');
    await page.push('Add key');
    await page.select('Format of the path', 'nerfstudio camera path');
    await page.push('Export path');
    await expect.poll(page.alert).toContain('key 9 is orthographic');
    await page.type('Picture size', '20000x20000');
    await page.push('Record');
    await expect.poll(page.alert).toContain('20000 × 20000 is past the limit');
  });

  test("shows the video's frame", async () => {
    const page = await withTurntable();
    await page.type('Picture size', '1080x1920');
    const { width, height } = await page
      .locator('#video-frame rect')
      .evaluate((rect) => ({ width: rect.width.baseVal.value, height: rect.height.baseVal.value }));
    expect(width / height).toBeNear(9 / 16, 1e-6);
  });
});

describe('the focus', () => {
  test('goes on by Tab or a click from a time that was typed, and a refused time is reset', async () => {
    const page = await withTurntable();
    await page.getByLabel('Seconds of key 2').fill('4');
    await page.keyboard.press('Tab');
    expect(await focused(page)).toBe('Move key 3 earlier');
    await page.getByLabel('Seconds of key 8').fill('20');
    await page.button('Delete key 5').click();
    await keyCount(page).toBe(7);
    await page.type('Seconds of key 7', '4');
    expect([await page.alert(), await page.getByLabel('Seconds of key 7').inputValue()]).toEqual([
      expect.stringContaining('at 4 s already'),
      '20',
    ]);
  });

  test('stays with a key that is moved, and in the card after Clear', async () => {
    const page = await withTurntable();
    await page.button('Move key 1 later').press('Enter');
    await page.keyboard.press('Enter');
    expect(await focused(page)).toBe('Move key 3 later');
    await page.button('Clear').press('Enter');
    expect(await focused(page)).toBe('Undo');
    await page.getByLabel('Format of the path').press('b');
    await keyCount(page).toBe(0);
  });
});

describe('two trajectories that are opened together', () => {
  const tumOf = (name, cameras) => ({
    ...chosenFiles(
      cameras.map((named, time) => ({ ...named, time })),
      'tum',
    )[0],
    name,
  });
  const comparison = (page) => page.locator('#comparison').textContent();

  test('are two sets, whose errors of angle are given whether they are aligned or not', async () => {
    const backward = ring();
    for (const { camera } of backward)
      camera.setPose(
        camera.position,
        new Camera({
          convention: camera.convention,
          position: camera.position,
          target: camera.position.map((x, i) => x - camera.forward[i]),
        }).orientation,
      );
    const page = await openViewer([tumOf('a.txt', ring()), tumOf('b.txt', backward)]);
    expect(await page.status()).toBe('a.txt · 8 cameras');
    expect(await comparison(page)).toMatch(/^b.txt.*own coordinates.* 0 in position, and 180° in angle/);
    await page.reread(async () => (await page.field('Align it to the first')).check());
    expect(await comparison(page)).toMatch(/aligned at a scale of 1.* 0 in position, and 180° in angle/);
  });

  test('can both be seen where they are equal', async () => {
    const page = await openViewer([tumOf('a.txt', ring()), tumOf('b.txt', ring())]);
    const image = await page.still();
    for (const is of [(r, _, b) => r > b + 60, (r, _, b) => b > r + 60])
      expect(findPixels(image, is).count).toBeGreaterThan(300);
  });
});

test("the Check card asks a trainer's loader, and speaks of no flags", async () => {
  const page = await openViewer();
  await page.choose(folderWith(photographedProject().files), 1);
  expect(await page.status()).toMatch(/^scan · /);
  const findings = async (trainer) => {
    await page.select('To train with', trainer);
    return (await page.locator('#findings li p').allTextContents()).join('\n');
  };
  expect(await findings('COLMAP')).not.toContain('error');
  expect(await findings('3DGS')).toContain('does not take the lens model OPENCV');
  await page.choose(chosenFiles(ring(), 'splat'));
  expect(await findings('nerfstudio')).toMatch(/Export them as NeRF transforms.json/);
  expect(await findings('nerfstudio')).not.toContain('--');
});

test("a trainer's renders are not taken for photographs, and the lack of any is said", async () => {
  const page = await openViewer();
  const cameras = ring(2).map((named, i) => ({ ...named, name: `0000${i}` }));
  const renders = cameras.map(({ name }) => ({ name: `${name}.png`, buffer: spotPng([1, 1], [4, 4]) }));
  await page.choose(
    folderWith({
      ...under('', chosenFiles(cameras, 'splat')),
      ...under('train/ours_30000/renders/', renders),
    }),
    1,
  );
  expect(await page.notes()).toEqual(['No photographs were found for the cameras.']);
});

test("a link that calls a set by its model's folder is followed", async () => {
  const page = await openViewer();
  await page.choose(folderWith(photographedProject().files), 1);
  await page.push('Fly');
  const link = (await page.copied('Copy link')).replace('model=scan', 'model=0');
  await page.push('Orbit');
  await page.goto(link);
  await expect.poll(() => page.button('Fly').getAttribute('aria-pressed')).toBe('true');
});

test('a texture whose name is percent-encoded is found', async () => {
  const obj = textFile(
    'a.obj',
    'mtllib a.mtl',
    'usemtl m',
    'v 0 0 0',
    'v 1 0 0',
    'v 0 1 0',
    'vt 0.5 0.5',
    'f 1/1 2/1 3/1',
  );
  const page = await openViewer([
    obj,
    textFile('a.mtl', 'newmtl m', 'map_Kd my%20tex.png'),
    { ...textFile('my tex.png'), buffer: spotPng([2, 2], [4, 4]) },
  ]);
  expect((await page.green()).count).toBeGreaterThan(1000);
});
