import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { WEBGL_FLAGS, WEBGPU_FLAGS } from '../../scripts/find-browsers.js';
import { drag, findPixels, nextFrames, picture, useBrowser } from '../support/browser.js';
import { ORBIT } from '../support/input-page.js';

const [withWebGl, withWebGpu] = [useBrowser(), useBrowser(WEBGPU_FLAGS)];
const withMultisampling = useBrowser(WEBGL_FLAGS);
const open = (path, options) => (path.includes('webgpu') ? withWebGpu : withWebGl)(path, options);
const EXAMPLES = readdirSync('examples').filter((name) => name.endsWith('.html') && name !== 'index.html');
const SMALL = { viewport: { width: 400, height: 300 } };

const colourful = (image) => findPixels(image, (...rgb) => Math.max(...rgb) - Math.min(...rgb) > 40);
const changedPixels = (a, b) =>
  a.data.filter((value, i) => i % 4 === 0 && Math.abs(value - b.data[i]) > 20).length;

test('the gallery has every example, with its picture', async () => {
  const page = await open('examples/');
  const links = await page
    .locator('li a')
    .evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  expect(links.sort()).toEqual(EXAMPLES.sort());
  const widths = await page.locator('li img').evaluateAll((all) => all.map((image) => image.naturalWidth));
  expect(widths).toEqual(EXAMPLES.map(() => 480));
});

test.each(EXAMPLES)('%s says how to move, shows its source and links back', async (name) => {
  const page = await open(`examples/${name}`, SMALL);
  expect((await page.locator('#about span').textContent()).length).toBeGreaterThan(20);
  await page.getByRole('button', { name: 'Source' }).click();
  await page.getByRole('dialog').waitFor();
  expect(await page.locator('#source pre').allTextContents()).toContain(
    readFileSync(`examples/${name}`, 'utf8'),
  );
  const shown = await page.locator('#source h2').allTextContents();
  for (const [, path] of readFileSync(`examples/${name}`, 'utf8').matchAll(/'\.\/(scenes\/.*)'/g))
    expect(shown).toContain(`examples/${path}`);
  expect(await page.getByRole('link', { name: 'Manual', includeHidden: true }).getAttribute('href')).toMatch(
    /docs\/.*\.md#/,
  );
  await page.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('link', { name: 'Examples' }).click();
  await page.getByRole('heading', { name: 'Eyepoint examples' }).waitFor();
});

// The others are moved in other ways, in recipes.test.js.
const DRAGGED = EXAMPLES.filter(
  (name) => !/^(cad|convert|maplibre|platformer|photograph|scroll)\./.test(name),
);

test.each(DRAGGED)('%s draws, and answers a drag', async (name) => {
  const page = await open(`examples/${name}`, SMALL);
  await expect.poll(async () => colourful(await picture(page)).count).toBeGreaterThan(1000);
  await page.getByRole('application').waitFor();
  const before = await picture(page);
  // The panorama has a label in the middle.
  await drag(page, [name === 'panorama.html' ? 100 : 200, 150], [30, 20]);
  await expect.poll(async () => changedPixels(before, await picture(page))).toBeGreaterThan(500);
});

test('an example says so where there is no WebGL', async () => {
  const initScript = 'HTMLCanvasElement.prototype.getContext = () => null';
  const page = await open('examples/webgl2.html', { ...SMALL, initScript });
  expect(await page.getByRole('alert').textContent()).toMatch(/needs WebGL/);
  await expect.poll(() => page.problems.splice(0).length).toBe(1);
});

test('the third-person game aims, runs through the doorway to a cut-scene, and comes back', async () => {
  const page = await open('examples/third-person.html', SMALL);
  const hero = async () => findPixels(await picture(page), (red, _, blue) => blue > 150 && red < 70);
  const poll = (read) => expect.poll(read, { timeout: 30_000 });
  await poll(async () => (await hero()).count).toBeGreaterThan(300);
  const { count, x } = await hero();
  expect(x).toBeLessThan(190);
  await page.keyboard.down('Shift');
  await poll(async () => (await hero()).count).toBeGreaterThan(3 * count);
  await page.keyboard.press('KeyQ');
  await poll(async () => (await hero()).x).toBeGreaterThan(250);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await poll(async () => (await hero()).count).toBeLessThan(2 * count);
  await page.keyboard.up('Shift');
  await page.keyboard.down('KeyW');
  await poll(async () => (await hero()).count).toBe(0);
  await page.keyboard.up('KeyW');
  await poll(async () => (await hero()).count).toBeGreaterThan(count / 2);
});

test('the aircraft is large from its cockpit, and small and in the middle from the tower', async () => {
  const page = await open('examples/aircraft.html', SMALL);
  const yellow = (red, green, blue) => red > blue + 60 && green > blue + 45 && red > green;
  const body = async () => findPixels(await picture(page), yellow);
  await expect.poll(async () => (await body()).count).toBeGreaterThan(50);
  await page.keyboard.press('Digit2');
  await expect.poll(async () => (await body()).count).toBeGreaterThan(5000);
  await page.keyboard.press('Digit3');
  await expect.poll(async () => (await body()).count).toBeLessThan(5000);
  const { x, y } = await body();
  expect([x, y]).toBeWithin([200, 150], 70);
});

test('the globe comes down to a kerb, which from 1 m follows a slow pan pixel by pixel', async () => {
  const page = await withMultisampling('examples/globe.html', { ...SMALL, reducedMotion: 'reduce' });
  const readHeight = async () => {
    const [, number, unit] = /([\d.]+) (k?m)$/.exec(await page.locator('output').textContent()) ?? [0, 1e9];
    return number * (unit === 'km' ? 1000 : 1);
  };
  async function wheelDownTo(height, pixel) {
    await page.mouse.move(...pixel);
    for (let now = await readHeight(); now > height; now = await readHeight()) {
      await page.mouse.wheel(0, now > 100 * height ? -1000 : -100);
      await nextFrames(page, 2);
    }
    await page.waitForTimeout(1500);
  }
  await page.getByRole('application').waitFor();
  await wheelDownTo(25, [200, 150]);
  // The kerb's corner is 4.5 m north and east of the crossing, and 0.3 m high.
  const offset = (4.5 * 150) / Math.tan((25 * Math.PI) / 180) / ((await readHeight()) - 0.3);
  const corner = [Math.round(200 + offset), Math.round(150 - offset)];
  await wheelDownTo(1.5, corner);
  const onKerb = [corner[0] + 30, corner[1] - 20];
  const edges = [];
  for (let i = 0; i < 4; i++) {
    await drag(page, onKerb, [2, 0]);
    await page.waitForTimeout(1000);
    const image = await picture(page);
    let x = onKerb[0];
    while (x > 0 && Math.abs(image.at(x, onKerb[1])[0] - image.at(...onKerb)[0]) < 20) x--;
    edges.push(x);
  }
  expect(await readHeight()).toBeLessThan(1.6);
  // Half a metre, float32's step out there, would be over 130 pixels.
  expect(edges.slice(1).map((x, i) => x - edges[i])).toEqual([2, 2, 2]);
});

test("the cube at the Earth's radius follows a slow pan pixel by pixel", async () => {
  const page = await open('examples/large-world.html', SMALL);
  const centres = [];
  for (let i = 0; i < 4; i++) {
    await drag(page, [200, 150], [2, 0], { button: 'right' });
    await nextFrames(page, 30);
    centres.push(colourful(await picture(page)).x);
  }
  // Half a metre, float32's step out there, would be 43 pixels.
  expect(centres.slice(1).map((x, i) => x - centres[i])).toBeWithin([2, 2, 2], 0.5);
});

test('the React component, under StrictMode and on demand, applies a drag once, sleeps, and cleans up', async () => {
  const page = await open('test/browser/pages/react.html');
  await page.waitForFunction(() => window.render);
  await page.evaluate(() => render({ target: [0, 0, 0], makeDefault: true }));
  await page.waitForFunction(
    () => ref.current && window.state?.().controls === ref.current && !ref.current.active,
  );
  await page.evaluate(() => events.splice(0));
  const position = () => page.evaluate(() => state().camera.position.toArray());

  await drag(page, [400, 300], [100, 0]);
  await expect.poll(position).toBeNear([-10 * Math.sin(100 * ORBIT), 0, 10 * Math.cos(100 * ORBIT)]);
  await expect.poll(() => page.evaluate(() => events)).toEqual(['onStart', 'onEnd', 'onRest']);
  await nextFrames(page, 3);
  const frames = await page.evaluate(() => window.frames);
  await nextFrames(page, 10);
  expect(await page.evaluate(() => window.frames)).toBe(frames);

  expect(await page.evaluate(() => moveTo(ref.current, { position: [0, 3, 4] }, { duration: 0.1 }))).toBe(
    'finished',
  );
  await page.evaluate(() =>
    render({ target: [0, 0, 0], enabled: false, features: [limits({ distance: [10, 20] })] }),
  );
  await expect.poll(position).toBeNear([0, 6, 8]);
  expect(await page.evaluate(() => [ref.current.enabled, state().controls])).toEqual([false, null]);

  await page.evaluate(() => render());
  await expect.poll(() => page.locator('canvas').getAttribute('tabindex')).toBe(null);
});
