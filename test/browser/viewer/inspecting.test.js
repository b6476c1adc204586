import { readFileSync } from 'node:fs';
import { project } from 'eyepoint';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { drag, findPixels, picture } from '../../support/browser.js';
import { distance } from '../../support/geometry.js';
import { redBoxObj } from '../../support/meshes.js';
import { chosenFiles } from '../../support/projects.js';
import { ring } from '../../support/scans.js';
import { HEIGHT, isRed, MIDDLE, useViewer, WIDTH } from '../../support/viewer-page.js';

const openViewer = useViewer();
const withBox = (options) => openViewer(redBoxObj([3, 1, 2]), options);

const cornersOf = (points) => points.split(' ').map((pair) => pair.split(',').map(Number));

async function numbersIn(page, label) {
  const box = await page.field(label);
  await page.rest();
  return (await box.inputValue())
    .trim()
    .split(/[\s,]+/)
    .map(Number);
}

describe('the inspector', () => {
  test('takes a pose and a lens, and the picture follows', async () => {
    const page = await withBox();
    await page.type('Target', '1.5, 0.5, 2');
    await page.type('Position', '[1.5f, 0.5f, 7.f]');
    await page.type('fovY °', '90');
    // At 5 units from its face, a unit is a tenth of the height.
    const { left, right, top, bottom } = await page.red();
    const room = await page.room();
    const [x, y] = [room.x + room.width / 2, room.y + room.height / 2];
    expect([left, right, top, bottom]).toBeWithin([x - 90, x + 90, y - 30, y + 30], 1);
    expect(await numbersIn(page, 'View matrix')).toEqual([
      1, 0, 0, -1.5, 0, 1, 0, -0.5, 0, 0, 1, -7, 0, 0, 0, 1,
    ]);

    await page.type('Yaw, pitch, roll °', '0 0 90');
    const rolled = await page.red();
    expect([rolled.right - rolled.left, rolled.bottom - rolled.top]).toBeWithin([60, 180], 1);
    await page.type('far', '4.5');
    expect((await page.red()).count).toBe(0);
    await (await page.field('Fit near and far to the scene')).check();
    expect(await page.red()).toEqual(rolled);
  });

  test('shows the same view in each convention', async () => {
    const page = await withBox();
    await page.type('Target', '0 0 0');
    await page.type('Position', '1 2 9');
    expect(await numbersIn(page, 'Target')).toEqual([0, 0, 0]);
    const corner = project(await page.camera(), [3, 1, 2]);
    for (const [name, position, sameCorner, lastRow] of [
      ['direct3D', [1, 2, -9], [3, 1, -2], [0, 0, 1, 0]],
      ['blender', [1, -9, 2], [3, -2, 1], [0, 0, -1, 0]],
      ['unreal', [-9, 1, 2], [-2, 3, 1], [0, 0, 1, 0]],
    ]) {
      await (await page.field('Convention')).selectOption(name);
      expect(await numbersIn(page, 'Position')).toEqual(position);
      expect((await numbersIn(page, 'Projection matrix')).slice(12)).toEqual(lastRow);
      expect(project(await page.camera(), sameCorner)).toBeNear(corner, 1e-9);
    }
    await (await page.field('Convention')).selectOption('openCV');
    await page.type('View matrix', '1 0 0 -1.5\n0 1 0 0.5\n0 0 1 7\n0 0 0 1');
    await (await page.field("Keep the model's coordinates")).check();
    expect(await numbersIn(page, 'Position')).toEqual([1.5, 0.5, 7]);
    expect(await page.copied('GLM')).toContain('// World axes RUB, view axes RDF');
  });

  test('refuses a bad number with the cause, and changes nothing', async () => {
    const page = await withBox();
    await page.push('Inspect');
    const before = (await page.camera()).toJSON();
    for (const [label, text, problem] of [
      ['Position', '1 2', 'Could not set Position: it takes 3 numbers, and got 2.'],
      ['Target', '1 <b> 3', 'Could not set Target: "<b>" is not a number.'],
      ['near', '-1', 'near must be'],
      ['Target', before.position.join(' '), 'must differ'],
      ['View matrix', '0 '.repeat(16), 'it must be a rotation and a translation'],
    ]) {
      await page.type(label, text);
      expect(await page.alert()).toContain(problem);
    }
    expect((await page.camera()).toJSON()).toEqual(before);
  });

  test('reads what GLM, NumPy and PyTorch print, and keeps a paste that it refuses', async () => {
    const page = await withBox();
    const rows = (z) => `[[1., 0., 0., 0.],\n [0., 1., 0., 0.],\n [0., 0., 1., -${z}.],\n [0., 0., 0., 1.]]`;
    for (const [label, text, position] of [
      ['View matrix', 'mat4x4((1.0, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, -7.0, 1))', [0, 0, 7]],
      ['View matrix', `array(${rows(8)}, dtype=float32)`, [0, 0, 8]],
      ['View matrix', `tensor(${rows(9)}, device='cuda:0')`, [0, 0, 9]],
      ['Position', 'vec3(1, 2, 3)', [1, 2, 3]],
    ]) {
      await page.type(label, text);
      expect((await page.camera()).position, text).toBeNear(position, 1e-9);
    }
    await page.type('Position', 'vec4(4, 5, 6, 1)');
    await page.push('Zoom out');
    await page.rest();
    expect(await (await page.field('Position')).inputValue()).toBe('vec4(4, 5, 6, 1)');
  });

  test('says in which order it took a matrix with no translation, and offers the other', async () => {
    const page = await withBox();
    await page.type('View matrix', '0 0 1 0  0 1 0 0  -1 0 0 0  0 0 0 1');
    expect((await page.camera()).forward).toBeNear([1, 0, 0], 1e-9);
    expect(await page.locator('#matrices').textContent()).toContain('Read in rows');
    await page.push('Read in memory order');
    expect((await page.camera()).forward).toBeNear([-1, 0, 0], 1e-9);
  });

  test('shows the up that a typed pose is levelled by', async () => {
    const page = await withBox();
    await (await page.field('Up axis')).selectOption('+Z');
    await (await page.field('Convention')).selectOption('blender');
    expect(await numbersIn(page, 'World up')).toEqual([0, 0, 1]);
  });
});

test('the outside view shows the model in the view volume, and follows the camera as it moves', async () => {
  const page = await withBox();
  await page.push('Inspect');
  await page.type('near', '2');
  await page.push('Outside');
  await page.waitForTimeout(600);
  await page.rest();
  const pointsOf = async (kind) =>
    cornersOf(await page.locator(`#outside svg .${kind}`).getAttribute('points'));
  const [near, far, [eye, tip]] = await Promise.all(['near', 'far', 'axis-z'].map(pointsOf));

  // A parallel view keeps ratios along a line.
  const { lens } = await page.camera();
  for (const [i, corner] of near.entries())
    expect(distance(eye, corner) / distance(eye, far[i])).toBeNear(lens.near / lens.far, 1e-6);
  const middle = [0, 1].map((k) => (far[0][k] + far[2][k]) / 2);
  expect(distance(eye, tip) + distance(tip, middle)).toBeNear(distance(eye, middle), 1e-6);

  const clip = await page.locator('#outside canvas').boundingBox();
  const box = findPixels(await picture(page, { clip, style: '#outside svg { display: none }' }), isRed);
  expect(box.count).toBeGreaterThan(100);
  expect(distance(eye, [box.x, box.y]) + distance([box.x, box.y], middle)).toBeWithin(
    distance(eye, middle),
    2,
  );

  // Once it is handled, it keeps still.
  const main = await page.camera();
  await drag(page, [clip.x + 50, clip.y + 50], [40, 0]);
  await page.rest();
  expect((await page.camera()).position).toEqual(main.position);
  const [turned] = await pointsOf('axis-z');
  await page.trigger('Zoom out');
  await page.rest();
  expect(distance((await pointsOf('axis-z'))[0], turned)).toBeGreaterThan(5);
});

test('the outside view says when the far plane is too far to draw', async () => {
  const page = await withBox();
  await page.push('Inspect');
  await page.type('far', '1000');
  await page.push('Outside');
  await expect.poll(() => page.locator('#outside li.far').textContent()).toContain('1000, too far to draw');
});

test("through a file's camera, Outside, an edit and a picture go by that camera", async () => {
  const page = await openViewer(chosenFiles(ring(3), 'colmap-text'));
  await page.push('Next camera');
  const { lens, viewport } = await page.camera();
  const saved = PNG.sync.read((await page.downloaded('Save PNG')).bytes);
  expect([saved.width, saved.height]).toEqual(viewport);

  await page.push('Inspect');
  await page.type('near', '0.5');
  expect((await page.camera()).lens).toEqual({ ...lens, near: 0.5 });

  await page.push('Outside');
  await page.waitForTimeout(600);
  await page.rest();
  const volume = () => page.locator('#outside svg .near').getAttribute('points');
  const before = await volume();
  await page.setViewportSize({ width: WIDTH + 400, height: HEIGHT });
  await page.rest();
  expect(cornersOf(await volume())).toBeWithin(cornersOf(before), 0.01);
});

describe('a link', () => {
  test('restores the view, the mode and the up axis, once its model is open', async () => {
    const page = await withBox();
    await page.select('Up axis', '+Z');
    await page.push('Orthographic');
    await page.rest();
    await page.push('Trackball');
    await drag(page, MIDDLE, [60, 90]);
    const shared = await page.red();
    const other = await openViewer(undefined, { path: new URL(await page.copied('Copy link')).hash });
    expect(await other.notes()).toEqual(['This link is to a view of box.obj. Open that to see it.']);
    await other.choose(redBoxObj([3, 1, 2]));
    expect(await other.red()).toEqual(shared);
    expect(await other.button('Trackball').getAttribute('aria-pressed')).toBe('true');
    expect(await (await other.field('Up axis')).inputValue()).toBe('+Z');
  });

  test('that release 0.1.0 copied gives its view and its mode', async () => {
    const path = readFileSync('test/reference/saved-by-0.1.0/link.txt', 'utf8').trim();
    const saved = JSON.parse(new URLSearchParams(path).get('camera'));
    const page = await openViewer(undefined, { path });
    const { position, orientation, lens } = await page.camera();
    expect([position, orientation, lens.fovY]).toBeNear([saved.position, saved.orientation, saved.lens.fovY]);
    expect(await page.button('Trackball').getAttribute('aria-pressed')).toBe('true');
  });

  const VERSION_1 =
    '#v=1&model=Courtyard&mode=fly&planes=fixed&camera=%7B%22format%22%3A%22eyepoint-camera%22%2C%22version%22%3A1%2C%22convention%22%3A%7B%22world%22%3A%22RUB%22%2C%22node%22%3A%22RUB%22%2C%22view%22%3A%22RUB%22%2C%22depth%22%3A%22negative-one-to-one%22%2C%22reversedDepth%22%3Afalse%2C%22clipYDown%22%3Afalse%7D%2C%22position%22%3A%5B0%2C4%2C30%5D%2C%22orientation%22%3A%5B0%2C0%2C0%2C1%5D%2C%22distance%22%3A30%2C%22lens%22%3A%7B%22kind%22%3A%22perspective%22%2C%22fovY%22%3A1%2C%22near%22%3A2%2C%22far%22%3A90%7D%2C%22viewport%22%3A%5B900%2C600%5D%2C%22worldUp%22%3A%5B0%2C1%2C0%5D%2C%22movement%22%3A%22aircraft%22%7D';

  test('of version 1 keeps opening, and a broken one says why it does not', async () => {
    const page = await openViewer(undefined, { path: VERSION_1 });
    const { position, target, lens } = await page.camera();
    expect([position, target, lens.fovY, lens.near, lens.far]).toBeNear([0, 4, 30, 0, 4, 0, 1, 2, 90]);
    expect(await page.button('Fly').getAttribute('aria-pressed')).toBe('true');
    for (const [hash, cause] of [
      [VERSION_1.slice(0, -9), 'it has been cut short'],
      [VERSION_1.replace('v=1', 'v=2'), 'it is of version 2'],
    ]) {
      await page.evaluate((hash) => location.assign(hash), hash);
      await expect.poll(page.alert).toContain(`Could not follow the link: ${cause}`);
    }
    expect((await page.camera()).position).toEqual(position);
  });
});

test('a saved PNG is the view without its cards', async () => {
  const page = await withBox();
  const shown = await page.still();
  const { name, bytes } = await page.downloaded('Save PNG', page.trigger);
  const saved = PNG.sync.read(bytes);
  expect([name, saved.width, saved.height]).toEqual(['box.png', WIDTH, HEIGHT]);
  expect(saved.data.filter((level, i) => Math.abs(level - shown.data[i]) > 2)).toHaveLength(0);
});
