import { describe, expect, test } from 'vitest';
import { findPixels } from '../../support/browser.js';
import { distance } from '../../support/geometry.js';
import { textFile } from '../../support/meshes.js';
import { chosenFiles, folderWith, markIn, photographedProject, under } from '../../support/projects.js';
import { ring } from '../../support/scans.js';
import { useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();

async function through(files) {
  const page = await openViewer();
  await page.choose(folderWith(files), 1);
  await page.push('Next camera');
  return page;
}

const fade = (page, share) => page.getByLabel('Fade to the photograph').fill(String(share));

/** The model's red point and the photograph's green spot, each by itself, in the pixels of the image. */
async function pointAndSpot(page) {
  await fade(page, 0);
  const point = findPixels(await page.still(), (r, g, b) => r > 200 && g < 40 && b < 40);
  await fade(page, 100);
  await expect.poll(async () => (await page.green()).count).toBeGreaterThan(100);
  const spot = await page.green();
  const { x, y, width } = await page.locator('#image-frame').boundingBox();
  return [point, spot].map((found) => [found.x - x, found.y - y].map((pixels) => (pixels * 640) / width));
}

test('with a sound calibration a point lies on its photograph to the pixel, distortion and all', async () => {
  const { files, cameras } = photographedProject(-0.6);
  const page = await through(files);
  const bends = [];
  for (const { camera } of cameras) {
    const [point, spot] = await pointAndSpot(page);
    expect(distance(point, spot)).toBeLessThan(1);
    bends.push(distance(markIn(camera, -0.6), point));
    await page.push('Next camera');
  }
  // That far off it would be, were the photograph laid flat.
  expect(Math.max(...bends)).toBeGreaterThan(10);
  expect(await page.notes()).toEqual([]);
});

test('the slider goes from the model, by both, to the photograph, which goes when the eye moves', async () => {
  const page = await through(photographedProject().files);
  const shown = async () => [(await page.red()).count > 0, (await page.green()).count > 0];
  await expect.poll(shown).toEqual([true, true]);
  await fade(page, 0);
  expect(await shown()).toEqual([true, false]);
  await fade(page, 100);
  expect(await shown()).toEqual([false, true]);
  await page.push('Zoom out');
  expect(await shown()).toEqual([true, false]);
});

test("a phone's EXIF orientation is undone, since the calibration is of the stored pixels", async () => {
  const { model, images } = photographedProject();
  const page = await openViewer();
  const jpeg = Buffer.from(
    await page.evaluate(
      async (png) => {
        const canvas = new OffscreenCanvas(640, 480);
        canvas.getContext('2d').drawImage(await createImageBitmap(new Blob([Uint8Array.from(png)])), 0, 0);
        return [
          ...new Uint8Array(
            await (await canvas.convertToBlob({ type: 'image/jpeg', quality: 1 })).arrayBuffer(),
          ),
        ];
      },
      [...images[0].buffer],
    ),
  );
  for (const orientation of [3, 6, 8]) {
    // A big-endian TIFF header, and one entry: tag 0x112, a short.
    const exif = `ffe10022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 000${orientation}0000 00000000`;
    const buffer = Buffer.concat([
      jpeg.subarray(0, 2),
      Buffer.from(exif.replaceAll(' ', ''), 'hex'),
      jpeg.subarray(2),
    ]);
    await page.choose([...model, { ...textFile(images[0].name), buffer }]);
    await page.push('Next camera');
    expect(distance(...(await pointAndSpot(page))), `orientation ${orientation}`).toBeLessThan(1);
  }
});

describe('photographs', () => {
  test('that are missing or broken are named', async () => {
    const { files } = photographedProject();
    const { 'images/take 0.png': _, ...others } = { ...files, 'images/take 1.png': 'no image' };
    const page = await through(others);
    await expect.poll(page.notes).toContain('The photograph take 0.png was not found.');
    await page.push('Next camera');
    await expect.poll(page.notes).toContainEqual(expect.stringContaining('Could not show take 1.png'));
  });

  test('are read only when they are looked at, even of 2,000', async () => {
    const [{ buffer }] = photographedProject().images;
    const cameras = ring(2000);
    const images = cameras.map(({ name }) => ({ name, buffer }));
    const all = [...chosenFiles(cameras, 'colmap-binary'), ...images];
    const files = all.map(({ name }) => ({
      path: name,
      url: `given/${name}`,
      size: 1,
      isChosen: name.endsWith('.bin'),
    }));
    const page = await openViewer();
    const asked = [];
    await page.context().route('**/given.json', (route) => route.fulfill({ json: { files, options: {} } }));
    await page.context().route('**/given/*', (route) => {
      const name = route.request().url().split('/').pop();
      if (name.endsWith('.jpg')) asked.push(name);
      return route.fulfill({ body: under('', all)[name] });
    });
    await page.reload();
    await expect.poll(page.status).toMatch(/2,000 cameras/);
    expect(asked).toEqual([]);
    await page.push('Previous camera');
    await expect.poll(async () => (await page.green()).count).toBeGreaterThan(100);
    expect(asked).toEqual(['1999.jpg']);
  });
});
