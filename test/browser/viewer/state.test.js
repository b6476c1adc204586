// Buttons, keys and links follow the camera, whatever moved it.
import { describe, expect, test } from 'vitest';
import { touchScreen } from '../../support/browser.js';
import { distance } from '../../support/geometry.js';
import { redBoxObj, textFile } from '../../support/meshes.js';
import { chosenFiles } from '../../support/projects.js';
import { ring, shifted } from '../../support/scans.js';
import { expectFramed, MIDDLE, useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();
const withBox = (options) => openViewer(redBoxObj([3, 1, 2]), options);
const DEGREE = Math.PI / 180;

const lit = (page, group) => page.locator(`${group} [aria-pressed=true]`).textContent();
const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

test("Leave and Escape go back to the overview after a notch out of a file's camera", async () => {
  const page = await openViewer(chosenFiles(ring(8), 'colmap-text'));
  const overview = await page.camera();
  for (const leave of [() => page.push('Leave'), () => page.keyboard.press('Escape')]) {
    await page.push('Next camera');
    await page.rest();
    await page.mouse.move(...MIDDLE);
    await page.mouse.wheel(0, 100);
    await page.locator('#image-frame').waitFor({ state: 'hidden' });
    await leave();
    const { position, lens } = await page.camera();
    expect([position, lens.fovY]).toBeNear([overview.position, overview.lens.fovY], 1e-9);
  }
});

describe('keys', () => {
  test('go back to the view after a check box or a tab', async () => {
    const page = await withBox();
    await page.push('View');
    for (const control of [page.getByLabel('Collisions'), page.button('View')]) {
      await control.focus();
      const before = await page.camera();
      await page.hold('KeyS');
      expect(distance((await page.camera()).position, before.position)).toBeGreaterThan(0.1);
      await control.focus();
      await page.keyboard.press('f');
      expect((await page.camera()).position).toBeNear(before.position, 1e-9);
    }
  });

  test('show where the focus is, and the modes are one stop from the view', async () => {
    const page = await openViewer();
    await page.keyboard.press('ArrowLeft');
    const { outlineStyle, outlineOffset } = await page.evaluate(() => ({
      ...getComputedStyle(document.activeElement),
    }));
    expect([await focused(page), outlineStyle]).toEqual(['view', 'solid']);
    // Outside the window it could not be seen.
    expect(Number.parseFloat(outlineOffset)).toBeLessThan(0);
    await page.keyboard.press('Tab');
    expect(await focused(page)).toBe('Orbit');
    await page.button('Keys').focus();
    await page.keyboard.press('Escape');
    expect(await focused(page)).toBe('view');
  });
});

describe('a walker', () => {
  test('starts on the floor near the model, in perspective', async () => {
    const page = await withBox();
    await page.push('Orthographic');
    await page.push('Bottom');
    await page.rest();
    await page.push('Walk');
    const { position, lens } = await page.camera();
    expect(lens.kind).toBe('perspective');
    expect(position[1]).toBeWithin(0.5, 0.2);
    expect(distance(position, [1.5, 0.5, 1])).toBeLessThan(5);
    expect((await page.red()).count).toBeGreaterThan(20_000);
    expect(await page.locator('.joystick').isVisible()).toBe(false);
  });

  test('has a stick on a phone', async () => {
    const page = await withBox({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });
    await page.button('Walk').tap();
    const start = await page.camera();
    const { x, y, width } = await page.locator('.joystick').boundingBox();
    const touch = await touchScreen(page);
    await touch.down({ 0: [x + width / 2, y + width / 2] });
    await touch.move({ 0: [x + width / 2, y] });
    await page.waitForTimeout(500);
    await touch.up();
    const { position, forward } = await page.camera();
    const walked = distance(position, start.position);
    expect(walked).toBeGreaterThan(0.1);
    expect(position.map((part, i) => (part - start.position[i]) / walked)).toBeWithin(forward, 0.02);
  });

  test('does not fall from where a tour ends', async () => {
    const page = await withBox();
    for (const eye of ['9 14 9', '-9 14 9']) {
      await page.type('Position', eye);
      await page.push('Add key');
    }
    await (await page.field('Loop')).uncheck();
    await page.push('Walk');
    await page.push('Play');
    await page.button('Play').waitFor();
    expect((await page.camera()).position).toBeNear([-9, 14, 9], 1e-9);
    expect(await lit(page, '#mode')).toBe('Fly');
  });
});

describe('the lens', () => {
  test('has its button lit after a key of another projection', async () => {
    const page = await withBox();
    for (const key of ['b', 'p', 'b']) await page.keyboard.press(key);
    for (const [key, projection] of [
      [1, 'Perspective'],
      [2, 'Orthographic'],
    ]) {
      await page.push(`Go to key ${key}`);
      expect((await page.camera()).lens.kind).toBe(projection.toLowerCase());
      expect(await lit(page, '#projection')).toBe(projection);
    }
  });

  test("changes during the view cube's move, which still arrives", async () => {
    const page = await withBox();
    await page.button('Top').evaluate((button) => {
      button.click();
      document
        .querySelector('#view')
        .dispatchEvent(new KeyboardEvent('keydown', { key: 'p', code: 'KeyP', bubbles: true }));
    });
    const { forward, lens } = await page.camera();
    expect(lens.kind).toBe('orthographic');
    expect(forward).toBeNear([0, -1, 0], 1e-9);
  });

  test('is reset after a zoom', async () => {
    const page = await withBox();
    await page.mouse.move(...MIDDLE);
    await page.keyboard.down('Shift');
    await page.mouse.wheel(0, 600);
    await page.keyboard.up('Shift');
    await expect.poll(async () => (await page.camera()).lens.fovY).toBeLessThan(40 * DEGREE);
    for (const key of ['r', 'f']) await page.keyboard.press(key);
    expect((await page.camera()).lens.fovY).toBeNear(50 * DEGREE, 1e-9);
    expectFramed(await page.red());
  });
});

describe('a link', () => {
  test('applies once, and not to another scene of the same name', async () => {
    const page = await openViewer(chosenFiles(ring(8), 'splat'));
    await page.push('Copy link');
    const far = ring(8);
    for (const { camera } of far)
      camera.setPose(
        camera.position.map((part) => part + 5000),
        camera.orientation,
      );
    await page.choose(chosenFiles(far, 'splat'));
    expect(distance((await page.camera()).target, [5000, 5000, 5000])).toBeLessThan(10);
    expect([new URL(page.url()).hash, await page.notes()]).toEqual(['', []]);
  });

  test('keeps a corrected image size', async () => {
    const frames = [{ file_path: 'a', transform_matrix: shifted(4) }];
    const file = textFile('transforms.json', JSON.stringify({ camera_angle_x: 1, frames }));
    const page = await openViewer(file);
    await page.reread(() => page.type('Image size', '400x100'));
    await page.push('Next camera');
    await page.rest();
    const other = await openViewer(file, { path: new URL(await page.copied('Copy link')).hash });
    await expect.poll(async () => (await other.camera()).viewport).toEqual([400, 100]);
    expect(await other.notes()).toEqual([]);
  });

  test('that is broken leaves no message behind', async () => {
    const page = await openViewer(undefined, { path: '#v=9' });
    expect(await page.alert()).toContain('Could not follow the link');
    await page.choose(redBoxObj());
    expect(await page.getByRole('alert').count()).toBe(0);
  });
});

test('the theme, the convention and the mouse are remembered', async () => {
  const page = await openViewer();
  const choices = Object.entries({ Theme: 'dark', Convention: 'unreal', Mouse: 'Maya' });
  for (const [label, value] of choices) await (await page.field(label)).selectOption(value);
  await page.reload();
  await expect.poll(page.status).toMatch(/^Courtyard/);
  for (const [label, value] of choices) expect(await (await page.field(label)).inputValue()).toBe(value);
  expect(Math.max(...(await page.still()).at(5, 5))).toBeLessThan(50);
  expect(JSON.parse(await page.evaluate(() => localStorage['eyepoint-viewer-settings'])).version).toBe(1);
});
