// The examples on a phone, by touch alone.
import { expect, test } from 'vitest';
import { findPixels, picture, touchScreen, useBrowser } from '../support/browser.js';

const openPage = useBrowser();
const [WIDTH, HEIGHT] = [280, 560];
const open = (name) =>
  openPage(`examples/${name}.html`, {
    viewport: { width: WIDTH, height: HEIGHT },
    hasTouch: true,
    isMobile: true,
  });

const isLorry = (r, _, b) => r > 90 && r > 3 * b;
const find = async (page, matches, clip) => findPixels(await picture(page, { clip }), matches);

/** Has the page note where it draws from. */
async function watchEye(page) {
  await page.getByRole('application').first().waitFor();
  await page.evaluate(`import('/examples/scenes/stage.js').then(({ renderer }) => {
    renderer.render = (_, camera) => { window.eye = camera.position.toArray(); };
  })`);
  return () => page.evaluate(() => window.eye);
}

async function swipe(touch, [x, y], [dx, dy]) {
  await touch.down({ 0: [x, y] });
  for (let i = 1; i <= 6; i++) await touch.move({ 0: [x + (dx * i) / 6, y + (dy * i) / 6] });
  await touch.up();
}

test('on the shop page a finger scrolls the page up, and turns the lorry sideways', async () => {
  const page = await open('product');
  const [eye, touch] = [await watchEye(page), await touchScreen(page)];
  await swipe(touch, [60, 180], [80, 10]);
  await expect.poll(async () => (await eye())?.[0]).toBeLessThan(0);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.reload();
  await watchEye(page);
  await swipe(touch, [60, 200], [10, -90]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  expect((await eye())?.[0] ?? 4).toBeGreaterThan(3.39);
});

test.each(['product', 'scroll', 'cad'])('%s opens with the whole lorry in view', async (name) => {
  const page = await open(name);
  const pane = await page
    .locator('canvas')
    .nth(name === 'cad' ? 1 : 0)
    .boundingBox();
  await expect.poll(async () => (await find(page, isLorry, pane)).count).toBeGreaterThan(1000);
  const { left, right } = await find(page, isLorry, pane);
  expect(Math.min(left, pane.width - right)).toBeGreaterThan(4);
});

test('in the CAD view a tap selects', async () => {
  const page = await open('cad');
  const pane = await page.locator('canvas').nth(2).boundingBox();
  const isCab = (r, g, b) => r > 90 && r > 3 * g && r > 3 * b;
  await expect.poll(async () => (await find(page, isCab, pane)).count).toBeGreaterThan(100);
  const { x, y, count } = await find(page, isCab, pane);
  await page.touchscreen.tap(pane.x + x, pane.y + y);
  await page.getByRole('button', { name: 'Fit to selection' }).tap();
  await expect.poll(async () => (await find(page, isCab, pane)).count).toBeGreaterThan(2 * count);
});

test.each([
  ['walk', 2],
  ['follow', 2],
  ['third-person', 2],
  ['aircraft', 3],
  ['platformer', 6],
])('in %s the stick steers', async (name, beyond) => {
  const page = await open(name);
  const [eye, touch] = [await watchEye(page), await touchScreen(page)];
  const { x, y, width } = await page.locator('.joystick').boundingBox();
  await touch.down({ 0: [x + width - 5, y + width / 2 + (name === 'aircraft' ? 30 : 0)] });
  await expect.poll(async () => (await eye())?.[0]).toBeGreaterThan(beyond);
});

test('in the splats a tap on the floor walks there', async () => {
  const page = await open('splats');
  const eye = await watchEye(page);
  await page.touchscreen.tap(WIDTH / 2, HEIGHT - 100);
  // The walker starts in the middle of the room, and faces the corner at -X and -Z.
  await expect.poll(async () => (await eye())?.[0]).toBeLessThan(-1.5);
  expect((await eye())[2]).toBeLessThan(-1);
});

test("the aircraft's cameras are changed by touch", async () => {
  const page = await open('aircraft');
  const eye = await watchEye(page);
  await page.getByRole('button', { name: 'Tower' }).tap();
  await expect.poll(eye).toBeWithin([54, 36, -294], 0.01);
});

test.each(['strategy', 'platformer'])(
  '%s shows nothing beyond its level, however far fingers pinch and drag',
  async (name) => {
    const page = await open(name);
    const touch = await touchScreen(page);
    const above = { x: 0, y: 0, width: WIDTH, height: 330 };
    const first = await picture(page, { clip: above });
    await touch.down({ 0: [10, 200], 1: [270, 200] });
    await touch.move({ 0: [130, 200], 1: [150, 200] });
    await touch.up();
    await swipe(touch, [20, 20], [250, 300]);
    await expect.poll(async () => (await picture(page, { clip: above })).data.equals(first.data)).toBe(false);
    expect((await find(page, (r, g, b) => r + g + b < 30, above)).count).toBe(0);
  },
);

test('a tap on the label goes on to the other panorama', async () => {
  const page = await open('panorama');
  await page.getByRole('button', { name: 'Use the gyroscope' }).tap();
  await page.getByRole('button', { name: 'To the dunes' }).tap();
  await page.getByText('To the meadow').waitFor({ state: 'attached' });
  await expect
    .poll(async () => (await find(page, (r, g) => r > g + 20)).count)
    .toBeGreaterThan(0.4 * WIDTH * HEIGHT);
});
