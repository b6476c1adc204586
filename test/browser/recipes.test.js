import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drag, findPixels, nextFrames, picture, useBrowser } from '../support/browser.js';

const openPage = useBrowser();
const [WIDTH, HEIGHT] = [600, 400];
const open = (name, options) =>
  openPage(`examples/${name}.html`, { viewport: { width: WIDTH, height: HEIGHT }, ...options });

/** Of the toy lorry, only the cab is red. */
const isCab = (r, g, b) => r > 90 && r > 3 * g && r > 3 * b;
const find = async (page, matches, clip) =>
  findPixels(await picture(page, { clip, style: '#about, nav { display: none }' }), matches);

async function settled(page, read) {
  let last;
  await expect
    .poll(async () => {
      await nextFrames(page, 8);
      const before = last;
      last = await read();
      return last.count > 0 && JSON.stringify(before) === JSON.stringify(last);
    })
    .toBe(true);
  return last;
}

test('on the shop page a label hides behind the lorry, flies there, and keeps its view through a resize', async () => {
  const page = await open('product', { viewport: { width: 600, height: 600 }, reducedMotion: 'reduce' });
  const button = (name) => page.getByRole('button', { name });
  const states = () =>
    page.locator('#viewer > button').evaluateAll((all) => all.map(({ dataset }) => dataset.state).join());
  await expect.poll(states).toBe('visible,visible,covered');
  const home = await settled(page, () => find(page, isCab));
  await button('Doors').press('Enter');
  await expect.poll(states).toBe('covered,visible,visible');
  await page.setViewportSize({ width: 560, height: 600 });
  await nextFrames(page, 10);
  expect(await states()).toBe('covered,visible,visible');
  await page.setViewportSize({ width: 600, height: 600 });
  await button('Home').click();
  await expect.poll(async () => (await find(page, isCab)).count).toBe(home.count);
});

test('a label over MapLibre is where MapLibre projects its place, with tilt, roll and padding', async () => {
  const page = await open('maplibre');
  await settled(page, () => find(page, isCab));
  for (const view of [
    { pitch: 0, bearing: 70 },
    { pitch: 55, roll: 20, zoom: 19 },
    { padding: { left: 200, bottom: 90 } },
  ]) {
    const [label, wanted] =
      await page.evaluate(`import('/examples/scenes/street-map.js').then(async ({ map, placeOf }) => {
      await map.jumpTo({ center: placeOf(3, -2), ...${JSON.stringify(view)} }).once('idle');
      const { x, y, width, height } = document.querySelector('[data-state]').getBoundingClientRect();
      return [[x + width / 2, y + height / 2], map.project(placeOf(0, 2))];
    })`);
    expect(label).toBeWithin(wanted, 0.05);
  }
});

test('the house is toured by clicks, and its address brings the view back', async () => {
  const page = await open('house');
  const [kitchen, study] = ['Kitchen', 'Study'].map((name) => page.getByText(name, { exact: true }));
  await expect.poll(() => kitchen.getAttribute('data-state')).toBe('visible');
  const { x, y, width } = await kitchen.boundingBox();
  await page.mouse.click(x + width / 2, y + 48);
  const eye = () => page.evaluate(() => location.hash.split(',').slice(1, 4).map(Number));
  await expect.poll(async () => (await eye())[2]).toBeLessThan(-2.5);
  await page.mouse.move(0, 0);
  const isCupboard = (r, g, b) => g > r + 10 && b > r + 5;
  const upperHalf = { x: 0, y: 0, width: WIDTH, height: HEIGHT / 2 };
  const seen = await settled(page, () => find(page, isCupboard, upperHalf));
  await page.waitForTimeout(500);
  await page.reload();
  await expect
    .poll(async () => (await find(page, isCupboard, upperHalf)).count / seen.count)
    .toBeWithin(1, 0.02);
  expect([await kitchen.getAttribute('data-state'), await study.getAttribute('data-state')]).toEqual([
    'visible',
    'outside',
  ]);
});

test('the CAD views zoom together to a rectangle and to a selection, and undo takes each back', async () => {
  const page = await open('cad');
  const [top, front] = await Promise.all([0, 2].map((i) => page.locator('canvas').nth(i).boundingBox()));
  const cabIn = (pane) => settled(page, () => find(page, isCab, pane));
  const widthOf = ({ left, right }) => right - left;
  const [fromTop, fromFront] = [await cabIn(top), await cabIn(front)];
  const cab = [(fromTop.left + fromTop.right) / 2, (fromTop.top + fromTop.bottom) / 2];

  await drag(page, [cab[0] - top.width / 4, cab[1] - top.height / 4], [top.width / 2, top.height / 2]);
  const zoomed = await cabIn(top);
  expect([zoomed.left + zoomed.right, zoomed.top + zoomed.bottom]).toBeWithin([top.width, top.height], 4);
  expect(widthOf(await cabIn(front))).toBeWithin(2 * widthOf(fromFront), 4);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => find(page, isCab, front)).toEqual(fromFront);

  await page.mouse.click(...cab);
  await page.getByRole('button', { name: 'Fit to selection' }).click();
  await expect.poll(async () => widthOf(await cabIn(front))).toBeGreaterThan(1.3 * widthOf(fromFront));
  const fitted = await cabIn(front);
  expect((fitted.left + fitted.right) / 2).toBeWithin(front.width / 2, 5);
});

test('scrolling travels the path, and scrolling back returns', async () => {
  const page = await open('scroll');
  const start = await settled(page, () => find(page, isCab));
  await page.mouse.wheel(0, 2 * HEIGHT);
  await expect.poll(async () => (await find(page, isCab)).count).toBeGreaterThan(1.5 * start.count);
  await page.mouse.wheel(0, -2 * HEIGHT);
  await expect.poll(() => find(page, isCab)).toEqual(start);
});

test("the cube is where OpenCV's formula puts it in the photograph", async () => {
  const page = await open('photograph', { viewport: { width: 960, height: 600 } });
  const { calibration, R, t } = await import('../../examples/scenes/chessboard.js');
  const corners = [3, 5].flatMap((x) => [2, 4].flatMap((y) => [0, -2].map((z) => [x, y, z])));
  const seen = corners.map((corner) =>
    R.map((row, i) => row.reduce((sum, r, k) => sum + r * corner[k], t[i])),
  );
  const xs = seen.map(([x, , z]) => (calibration.fx * x) / z + calibration.cx + 0.5);
  const ys = seen.map(([, y, z]) => (calibration.fy * y) / z + calibration.cy + 0.5);
  const isCube = (...rgb) => Math.max(...rgb) - Math.min(...rgb) > 40;
  const { left, right, top, bottom } = await settled(page, () => find(page, isCube));
  expect([left, right, top, bottom]).toBeWithin(
    [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)],
    1,
  );
});

test('a COLMAP model becomes a transforms.json whose images are where nerfstudio looks', async () => {
  const page = await open('convert');
  const folder = 'test/reference/colmap/txt';
  await page.locator('input').setInputFiles(readdirSync(folder).map((name) => `${folder}/${name}`));
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'transforms.json' }).click(),
  ]);
  const { frames } = JSON.parse(readFileSync(await download.path(), 'utf8'));
  const names = readFileSync(`${folder}/images.txt`, 'utf8').match(/\S+\.(jpg|png)$/gim);
  expect(frames.map((frame) => frame.file_path).sort()).toEqual(names.map((name) => `images/${name}`).sort());
});

test('the wheel goes into the section, past the gizmo, and stops before the crate', async () => {
  const page = await open('section');
  const isCrate = (r, g, b) => b > 120 && r < 70 && g > 50 && g < 130;
  const { x, y } = await settled(page, () => find(page, isCrate));
  await page.mouse.move(x, y);
  for (let i = 0; i < 9; i++) await page.mouse.wheel(0, -500);
  await expect.poll(async () => (await find(page, isCrate)).count).toBeGreaterThan(0.5 * WIDTH * HEIGHT);
});

test("a walker crosses Spark's splats, and is stopped by the far wall", async () => {
  const page = await open('splats', { viewport: { width: 160, height: 120 } });
  await page.getByRole('application').waitFor();
  await page.evaluate(`import('/examples/scenes/stage.js').then(({ renderer }) => {
    renderer.render = (_, camera) => { window.eye = camera.position.toArray(); };
  })`);
  await page.keyboard.down('Shift');
  await page.keyboard.down('KeyW');
  const eye = () => page.evaluate(() => window.eye ?? [0, 0, 0]);
  await expect.poll(eye).toBeWithin([-4.65, 1.7, -3.65], 0.2);
  await nextFrames(page, 60);
  expect(await eye()).toBeWithin([-4.65, 1.7, -3.65], 0.2);
});
