import { pathFromJSON } from 'eyepoint';
import { readCameras } from 'eyepoint/formats';
import { describe, expect, test } from 'vitest';
import { findPixels } from '../../support/browser.js';
import { distance } from '../../support/geometry.js';
import { redBoxObj } from '../../support/meshes.js';
import { asChosen, chosenFiles } from '../../support/projects.js';
import { ring } from '../../support/scans.js';
import { decoded, isRed, MIDDLE, useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();
const BOX = redBoxObj([3, 1, 2]);
const EYES = [
  [1.5, 0.5, 7],
  [7, 3, 5],
  [9, 0.5, 1],
];

async function withKeys(eyes = EYES, options = {}) {
  const page = await openViewer(BOX, options);
  await page.type('Target', '1.5 0.5 1');
  for (const eye of eyes) {
    await page.type('Position', eye.join(' '));
    await page.push('Add key');
  }
  await page.push('Path');
  return page;
}

async function exported(page, format = 'eyepoint-path') {
  await page.getByLabel('Format of the path').selectOption(format);
  return page.downloaded('Export path');
}

const pathIn = async (page) => pathFromJSON(String((await exported(page)).bytes));
const keysIn = async (page) => (await pathIn(page)).keys.map(({ time, position }) => [time, ...position]);
const timed = (times, order) => times.map((time, i) => [time, ...EYES[order[i]]]);

test('keys are added, reordered, retimed and deleted, and each edit is undone', async () => {
  const page = await withKeys();
  const states = [timed([0, 2.5, 5], [0, 1, 2])];
  for (const [edit, state] of [
    [() => page.push('Move key 3 earlier'), timed([0, 2.5, 5], [0, 2, 1])],
    [() => page.type('Seconds of key 2', '7'), timed([0, 5, 7], [0, 1, 2])],
    [() => page.push('Delete key 1'), timed([0, 2], [1, 2])],
  ]) {
    await edit();
    expect(await keysIn(page)).toBeNear(state, 1e-9);
    states.push(state);
  }
  await page.push('Clear');
  for (const state of states.reverse()) {
    await page.push('Undo');
    expect(await keysIn(page)).toBeNear(state, 1e-9);
  }
  await page.type('Seconds of key 2', '5');
  expect(await page.alert()).toBe('Could not retime key 2: key 3 is at 5 s already.');
});

test('scrubbing shows the path at that time, and the curve runs through the keys', async () => {
  const page = await withKeys();
  const path = await pathIn(page);
  expect([path.loop, path.duration]).toEqual([true, 7.5]);
  for (const time of [2.5, 3.7, 6]) {
    await page.getByLabel('Time on the path').fill(String(time));
    expect((await page.camera()).position).toBeNear(path.viewAt(time).position, 1e-9);
  }
  await page.push('Go to key 1');
  expect((await page.camera()).position).toBeNear(EYES[0], 1e-9);

  await page.push('Frame path');
  await page.rest();
  const line = (await page.locator('#curve path').getAttribute('d')).split(/[ML]/).slice(1);
  for (const eye of EYES) {
    const pixel = await page.pixelOf(eye);
    expect(Math.min(...line.map((pair) => distance(pair.split(',').map(Number), pixel)))).toBeLessThan(0.01);
  }
});

test('a loop plays until a click or Escape, and an open path to its last key', async () => {
  const page = await withKeys(EYES.slice(0, 2));
  const time = async () => Number(await page.getByLabel('Time on the path').inputValue());
  for (const stop of [() => page.mouse.click(MIDDLE[0] - 200, 100), () => page.keyboard.press('Escape')]) {
    const from = await time();
    await page.push('Play');
    await expect.poll(time).not.toBeNear(from, 0.1);
    await stop();
    await page.button('Play').waitFor();
    expect((await page.camera()).position).toBeWithin(
      (await pathIn(page)).viewAt(await time()).position,
      0.5,
    );
  }
  await page.getByLabel('Loop').uncheck();
  await page.push('Play');
  await page.button('Play').waitFor();
  expect((await page.camera()).position).toBeNear(EYES[1], 1e-9);
});

test("a path starts from a turntable, or from the file's cameras", async () => {
  const cameras = ring(6);
  const page = await openViewer(chosenFiles(cameras, 'colmap-text'));
  await page.push('Path');
  const start = await page.camera();
  await page.push('Turntable');
  const round = await pathIn(page);
  for (let time = 0; time < round.duration; time += 0.7)
    expect(distance(round.viewAt(time).position, start.target)).toBeNear(start.distance, 1e-6);
  await page.push("File's cameras");
  expect(await keysIn(page)).toBeNear(
    cameras.map(({ camera }, i) => [i, ...camera.position]),
    1e-9,
  );
});

test('a path survives a reload, with its own model only', async () => {
  const page = await withKeys();
  const before = await keysIn(page);
  await page.reload();
  await expect.poll(page.status).toMatch(/^Courtyard/);
  expect(await page.locator('#keys li').count()).toBe(0);
  await page.choose(BOX);
  await page.push('Path');
  expect(await keysIn(page)).toEqual(before);
  const [stored] = await page.evaluate(() => Object.values(localStorage));
  expect(JSON.parse(stored)).toMatchObject({ format: 'eyepoint-path', version: 1 });
});

test('each format of a path opens again, on the same curve', async () => {
  const page = await withKeys();
  await page.getByLabel('Loop').uncheck();
  const path = await pathIn(page);
  const files = [];
  for (const format of ['eyepoint-path', 'nerfstudio-path', 'gltf']) files.push(await exported(page, format));
  expect(JSON.parse(files[2].bytes).animations).toHaveLength(1);
  expect(readCameras([files[1]]).cameras[0].camera.viewport).toEqual([1280, 720]);
  for (const file of files) {
    await page.push('Clear');
    await page.locator('#open-path').setInputFiles(asChosen(file));
    await page.button('Go to key 3').waitFor();
    const again = await pathIn(page);
    expect(again.duration, file.name).toBeWithin(5, 0.04);
    for (const { time, position } of again.keys)
      expect(position, file.name).toBeWithin(path.viewAt(time).position, 1e-4);
  }
});

describe('Record', () => {
  test("makes a video of the chosen size, from the first key's picture to the last's", async () => {
    const page = await withKeys([EYES[0], EYES[2]]);
    await page.getByLabel('Loop').uncheck();
    await page.type('Seconds of key 2', '0.5');
    await page.type('Picture size', '320x180');
    const { duration, frames } = await decoded(page, (await page.downloaded('Record')).bytes);
    expect([duration, frames[0].width, frames[0].height]).toBeWithin([16 / 30, 320, 180], 0.002);
    // A face 3 by 1 from 5 away, and one 2 by 1 from 6, through a lens of 50 degrees.
    const focal = 90 / Math.tan(Math.PI / 7.2);
    for (const [i, [width, away]] of [
      [3, 5],
      [2, 6],
    ].entries()) {
      const { left, right, top, bottom } = findPixels(frames[i], isRed);
      const [across, down] = [(focal * width) / away / 2, focal / away / 2];
      expect([left, right, top, bottom]).toBeWithin([160 - across, 160 + across, 90 - down, 90 + down], 2);
    }
  });

  test('shows its progress, and can be cancelled', async () => {
    const page = await withKeys();
    const before = await page.red();
    const downloads = [];
    page.on('download', (download) => downloads.push(download));
    await page.push('Record');
    await expect
      .poll(() => page.locator('#recording label').textContent())
      .toMatch(/^Recording frame \d+ of 225$/);
    await page.button('Cancel').click();
    await page.locator('#recording').waitFor({ state: 'hidden' });
    expect([await page.red(), downloads]).toEqual([before, []]);
  });

  test('says so where the browser cannot', async () => {
    const page = await withKeys();
    await page.evaluate(() => delete window.VideoEncoder);
    await page.push('Record');
    expect(await page.alert()).toContain('this browser has no WebCodecs video encoder');
  });
});
