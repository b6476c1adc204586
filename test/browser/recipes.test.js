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

test('a hotspot comes to the middle of what the panel leaves, and closing that goes back', async () => {
  const page = await open('product');
  const home = await settled(page, () => find(page, isCab));
  await page.getByRole('button', { name: 'Cab' }).click();
  const panel = await page.locator('aside').boundingBox();
  async function placeOfLabel() {
    const { x, y, width, height } = await page.locator('#cab').boundingBox();
    return [x + width / 2, y + height / 2];
  }
  await expect.poll(placeOfLabel).toBeWithin([panel.x / 2, HEIGHT / 2], 0.1);
  await page.getByRole('button', { name: 'Show all' }).click();
  await expect.poll(() => find(page, isCab)).toEqual(home);
});

test('the product is framed anew in a narrower window, as if it had opened there', async () => {
  const viewport = { width: 320, height: 480 };
  const [page, narrow] = [await open('product'), await open('product', { viewport })];
  const expected = await settled(narrow, () => find(narrow, isCab));
  await settled(page, () => find(page, isCab));
  await page.setViewportSize(viewport);
  await expect.poll(() => find(page, isCab)).toEqual(expected);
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
  await expect.poll(eye).toBeWithin([4.65, 1.7, -3.65], 0.2);
  await nextFrames(page, 60);
  expect(await eye()).toBeWithin([4.65, 1.7, -3.65], 0.2);
});
