import { readFileSync } from 'node:fs';
import { Camera, calibrated, conventions } from 'eyepoint';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { createRoom, ROOM, upsideDown } from '../../../examples/scenes/splat-room.js';
import { distance } from '../../support/geometry.js';
import { redBoxObj } from '../../support/meshes.js';
import { chosenFiles } from '../../support/projects.js';
import { LENS } from '../../support/scans.js';
import { dotSplat, SHEET, splatsOf, trainedPly } from '../../support/splat-files.js';
import { decoded, isGreen, isRed, useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();
const reference = (name, length) => ({
  name,
  mimeType: '',
  buffer: readFileSync(`test/reference/splats/${name}`).subarray(0, length),
});

/** Waits for a sort that may still be under way. */
const redCount = (page) => expect.poll(async () => (await page.red()).count);

/** The share of its box that the red fills. Dots leave gaps. */
const coverOf = ({ count, left, right, top, bottom }) => count / ((right - left) * (bottom - top));

test('each format is drawn as splats, by a Spark that is loaded only then', async () => {
  const page = await openViewer();
  const sizes = [];
  page.context().on('response', (response) =>
    sizes.push(
      response.body().then(
        ({ length }) => length,
        () => 0,
      ),
    ),
  );
  await page.choose(redBoxObj([3, 1, 2]));
  expect(Math.max(...(await Promise.all(sizes)))).toBeLessThan(2e6);
  const files = [
    trainedPly(SHEET),
    dotSplat(SHEET),
    ...['.compressed.ply', '.spz', '-3.spz', '.sog'].map((end) => reference(`sheet${end}`)),
  ];
  for (const file of files) {
    await page.choose(file);
    expect([await page.status(), await page.notes()]).toEqual([`${file.name} · 300 splats`, []]);
    await redCount(page).toBeGreaterThan(80_000);
  }
  expect(Math.max(...(await Promise.all(sizes)))).toBeGreaterThan(2e6);
  await page.select('Draw', 'Their centres');
  expect(coverOf(await page.red())).toBeLessThan(0.1);
});

test('a file that is cut short, or has too many, is refused by name, and the last stays', async () => {
  const page = await openViewer(trainedPly(SHEET));
  const many = reference('sheet.spz');
  many.buffer.writeUInt32LE(9e6, 8);
  const cut = (file) => ({ ...file, buffer: file.buffer.subarray(0, -40) });
  for (const [file, cause] of [
    [cut(trainedPly(SHEET, 'a.ply')), 'ends before the 300 splats'],
    [cut(dotSplat(SHEET)), 'cut short'],
    [cut(reference('sheet.sog')), 'cut short'],
    [cut(reference('sheet.spz')), 'damaged'],
    [many, "9,000,000 splats, and the viewer's limit is 8 million"],
  ]) {
    await page.choose(file);
    expect(await page.alert()).toMatch(new RegExp(`${file.name}: .*${cause}`));
  }
  expect(await page.status()).toBe('point_cloud.ply · 300 splats');
});

test('where Spark cannot run, the centres are shown, and that is said', async () => {
  const page = await openViewer();
  await page.evaluate(() => delete window.WebAssembly);
  await page.choose(trainedPly(SHEET));
  expect(await page.notes()).toEqual([expect.stringContaining("Only the splats' centres are shown")]);
  expect((await page.red()).count).toBeGreaterThan(1000);
});

test('floaters and a far background do not spoil the first view', async () => {
  const far = Array.from({ length: 60 }, (_, i) => ({
    at: [80 * Math.sin(i), 80 * Math.cos(2.3 * i), 80 * Math.cos(i)],
    size: 0.5,
    color: [0, 0, 1],
  }));
  const others = splatsOf(far);
  const page = await openViewer(
    trainedPly(Object.fromEntries(Object.keys(SHEET).map((key) => [key, [...SHEET[key], ...others[key]]]))),
  );
  await redCount(page).toBeGreaterThan(80_000);
});

test('the GPU and the workers are given back when another file replaces them', async () => {
  const page = await openViewer(trainedPly(SHEET, 'a.ply', 45));
  async function heldAfter(file) {
    await page.choose(file);
    await page.rest();
    return page.evaluate(() => [gl.held.Texture, gl.held.Buffer, gl.held.Framebuffer]);
  }
  const box = redBoxObj([3, 1, 2]);
  const before = await heldAfter(box);
  for (let i = 0; i < 2; i++) await heldAfter(trainedPly(SHEET, `${i}.ply`, 45));
  expect(await heldAfter(box)).toEqual(before);
  await expect.poll(() => page.workers().length).toBe(0);
});

describe('a red splat and a green one, seen from either side,', () => {
  const PAIR = splatsOf([
    { at: [0, 0, -0.5], size: [1, 1, 0.01], color: [1, 0, 0] },
    { at: [0, 0, 0.5], size: [1, 1, 0.01], color: [0, 1, 0] },
  ]);
  const cameras = [-4, 4].map((z, i) => ({
    name: `${i}.png`,
    camera: new Camera({
      convention: conventions.openCV,
      viewport: [640, 480],
      lens: calibrated(LENS),
      position: [0, 0, z],
      target: [0, 0, 0],
    }),
  }));
  const open = () => openViewer([trainedPly(PAIR), ...chosenFiles(cameras, 'splat')]);
  function middleOf({ width, height, data }) {
    const color = data.slice(4 * (width * (height >> 1) + (width >> 1)));
    return [isRed, isGreen].map((is) => is(...color.slice(0, 3)));
  }

  test("are in order through a file's camera, and in a picture that is saved at once", async () => {
    const page = await open();
    await page.push('Next camera');
    await expect.poll(async () => middleOf(await page.still())).toEqual([true, false]);
    await page.field('Position');
    await page.rest();
    const saved = await page.downloaded('', () =>
      page.evaluate(() => {
        // With no frame between the two, nothing but the picture's own sort can help.
        const position = [...document.querySelectorAll('#pose input')][0];
        position.value = '0, 0, 4';
        position.dispatchEvent(new Event('blur'));
        document.querySelector('#picture').click();
      }),
    );
    expect(middleOf(PNG.sync.read(saved.bytes))).toEqual([false, true]);
  });

  test('are in order in each frame of a video', async () => {
    const page = await open();
    await page.push("File's cameras");
    await page.type('Seconds of key 2', '0.034');
    await page.type('Picture size', '160x120');
    const { frames } = await decoded(page, (await page.downloaded('Record')).bytes);
    expect(frames.map(middleOf)).toEqual([
      [true, false],
      [false, true],
    ]);
  });
});

test('a walker starts in a scanned room, walks where a click leads, and is stopped by its walls', async () => {
  const page = await openViewer(trainedPly(upsideDown(createRoom(12_000))), {
    viewport: { width: 600, height: 400 },
  });
  await page.select('Draw', 'Their centres');
  await page.push('Walk');
  async function place() {
    const { position } = await page.camera();
    const [x, y, z] = position.map((value, i) => (i ? -value : value));
    expect(Math.min(x - ROOM.min[0], ROOM.max[0] - x, z - ROOM.min[2], ROOM.max[2] - z)).toBeGreaterThan(0.1);
    expect(y).toBeWithin(1.55, 0.35);
    return position;
  }
  const start = await place();
  await page.mouse.click(300, 300);
  expect(distance(await place(), start)).toBeGreaterThan(1);
  await page.evaluate(() => Object.assign(window, { isHurried: true }));
  await page.keyboard.down('w');
  await page.evaluate(async () => {
    for (let i = 0; i < 90; i++) await new Promise(requestAnimationFrame);
  });
  await page.keyboard.up('w');
  await place();
});

test('a path that was stored when the splats were points is found', async () => {
  const page = await openViewer(trainedPly(SHEET));
  await page.push('Turntable');
  await page.evaluate(() => {
    const [[key, path]] = Object.entries(localStorage);
    localStorage.removeItem(key);
    localStorage.setItem('eyepoint-viewer-path point_cloud.ply, 300 points, 2.77', path);
  });
  await page.choose(trainedPly(SHEET));
  expect(await page.locator('#keys li').count()).toBe(8);
});
