import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findPixels, picture } from '../../support/browser.js';
import * as meshes from '../../support/meshes.js';
import { expectFramed, isRed, useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();

test('each format gives its count and a framed picture', async () => {
  const page = await openViewer();
  for (const [files, status] of [
    [meshes.redBoxObj(), 'box.obj · 12 triangles'],
    [meshes.cubeStl(), 'cube.STL · 12 triangles'],
    [meshes.cubePly(), 'cube.ply · 12 triangles'],
    [meshes.cube3vn('<b>cube.txt'), '<b>cube.txt · 12 triangles'],
    [meshes.twoCubesGlb(), 'cubes.glb · 24 triangles'],
    [meshes.twoCubesGltf().reverse(), 'cubes.gltf · 24 triangles'],
  ]) {
    await page.choose(files);
    expect(await page.status()).toBe(status);
    expectFramed(await page.warm());
  }
  await page.choose(meshes.cubePly([]));
  expect(await page.status()).toBe('cube.ply · 8 points');
  expectFramed(findPixels(await page.still(), (r, _, b) => b > r + 80));
});

test('a model looks the same whatever its size and place, and whatever came before', async () => {
  const page = await openViewer(meshes.redBoxObj());
  const unit = await page.red();
  for (const [size, offset] of [
    [1e7, 0],
    [1e-6, 0],
    [4, 6e6],
  ]) {
    await page.choose(meshes.redBoxObj([size, size, size], offset));
    const { left, right, top, bottom } = await page.red();
    expect([left, right, top, bottom]).toBeWithin([unit.left, unit.right, unit.top, unit.bottom], 1);
  }
});

test('the development server, which `npm start` runs, opens files too', async () => {
  const page = await openViewer('test/reference/cubes-draco.glb', { server: 'address' });
  expect(await page.status()).toBe('cubes-draco.glb · 24 triangles');
  expect((await page.red()).count).toBeGreaterThan(20_000);
});

test('of several files, what can be shown is, and the rest are named', async () => {
  const empty = { ...meshes.cubeStl(), buffer: Buffer.alloc(0) };
  const others = [meshes.cube3vn('hill.txt'), meshes.textFile('chair.fbx', 'hello')];
  const page = await openViewer([meshes.redBoxObj(), empty, ...others]);
  expect(await page.status()).toBe('box.obj, hill.txt · 24 triangles');
  expect(await page.notes()).toEqual(['Could not open cube.STL: it is empty.', 'Not used: chair.fbx.']);
});

test('a dropped file works too', async () => {
  const page = await openViewer();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'dropped.obj'));
    document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, meshes.redBoxObj().buffer.toString());
  await expect.poll(page.status).toBe('dropped.obj · 12 triangles');
});

test('a bad file is named with the cause, and the scene stays', async () => {
  const page = await openViewer(meshes.redBoxObj());
  const before = await page.red();
  for (const [file, cause] of [
    [{ ...meshes.cubePly(), buffer: Buffer.alloc(0) }, 'it is empty'],
    [
      meshes.textFile('notes.md', 'hello'),
      'it is neither a mesh (OBJ, STL, PLY, glTF, 3VN), splats (PLY, SPLAT, SPZ, SOG) nor a camera file',
    ],
    [meshes.textFile('nerf.zip', 'PK'), 'it is cut off, encrypted, or no zip archive'],
    [meshes.textFile('notes.obj', 'hello'), 'it holds no triangles and no points'],
    [meshes.textFile('bad.obj', 'v 0 0 0', 'f 1 2 3'), 'line 2 names vertex 2, but there are 1 so far'],
    [meshes.cutShort(meshes.cubeStl(), 60), 'it declares 12 triangles but has room for 10'],
    [meshes.cutShort(meshes.cubePly(), 50), 'it ends before the 8 vertices and 6 faces'],
    [meshes.cubePly([[0, 1, 9]]), 'a vertex is missing'],
    [meshes.cutShort(meshes.twoCubesGlb(), 100), 'it ends before the data that it declares'],
    [meshes.twoCubesGltf()[0], 'it needs two%20cubes.bin'],
  ]) {
    await page.choose(file);
    expect(await page.alert()).toContain(`Could not open ${file.name}: ${cause}`);
    expect(await page.status()).toBe('box.obj · 12 triangles');
  }
  expect(await page.red()).toEqual(before);
  await page.choose(meshes.cubeStl());
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a mesh with a missing vertex costs only itself', async () => {
  const bad = meshes.cubePly([[0, 1, 9]]);
  const page = await openViewer([meshes.redBoxObj(), bad]);
  expect(await page.status()).toBe('box.obj · 12 triangles');
  expect(await page.notes()).toEqual([expect.stringContaining(`${bad.name}: a vertex is missing`)]);
});

test.each([
  ['a glTF with its buffer and texture', meshes.texturedGltf()],
  ['an OBJ with its MTL and texture', meshes.texturedObj()],
])('%s shows the image the right way up, and says when it is missing', async (_, files) => {
  const page = await openViewer(files);
  const [top, bottom] = [await page.red(), await page.green()];
  expect(Math.min(top.count, bottom.count)).toBeGreaterThan(20_000);
  expect(top.y).toBeLessThan(bottom.y - 100);
  expect(await page.notes()).toEqual([]);

  await page.choose(files.slice(0, -1));
  expect(await page.notes()).toEqual([expect.stringMatching(/is shown without .*two.+tone.png/)]);
  expect((await page.red()).count).toBe(0);
  // Three logs the texture too.
  page.problems.splice(
    0,
    Infinity,
    ...page.problems.filter((text) => !text.includes("Couldn't load texture")),
  );
});

test('Draco and meshopt give the same picture as no compression', async () => {
  const page = await openViewer(meshes.twoCubesGlb());
  const { left, right, top, bottom, count } = await page.red();
  for (const name of ['cubes-draco.glb', 'cubes-meshopt.glb']) {
    await page.choose(`test/reference/${name}`);
    expect(await page.status()).toBe(`${name} · 24 triangles`);
    const found = await page.red();
    expect([found.left, found.right, found.top, found.bottom]).toBeWithin([left, right, top, bottom], 1);
    expect(found.count / count).toBeWithin(1, 0.01);
  }
});

test('a glTF that names another server is not followed there', async () => {
  const page = await openViewer(meshes.twoCubesGltf('http://127.0.0.1:9/cubes.bin')[0]);
  expect(await page.alert()).toContain('it needs http://127.0.0.1:9/cubes.bin');
});

test('one model after another leaves nothing behind on the GPU', async () => {
  const page = await openViewer();
  const held = [];
  for (let round = 0; round < 3; round++) {
    for (const files of [
      meshes.texturedGltf(),
      'test/reference/cameras.gltf',
      meshes.texturedObj(),
      meshes.redBoxObj(),
    ])
      await page.choose(files);
    await (await page.field('Up axis')).selectOption('+Z');
    await page.rest();
    held.push(await page.evaluate(() => gl.held));
  }
  expect(held[0].Buffer).toBeGreaterThan(0);
  expect(held.slice(1)).toEqual([held[0], held[0]]);
});

test('a lost WebGL context comes back with the same picture', async () => {
  const page = await openViewer(meshes.texturedGltf());
  const before = await page.still();
  const loser = await page.evaluateHandle(() =>
    document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  await loser.evaluate((loser) => loser.loseContext());
  expect((await page.red()).count).toBe(0);
  await loser.evaluate((loser) => loser.restoreContext());
  await expect.poll(async () => (await page.still()).data.equals(before.data)).toBe(true);
});

describe('a big file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  const hills = join(folder, 'hills.ply');
  beforeAll(() => writeFileSync(hills, meshes.hillsPly(1000)));
  afterAll(() => rmSync(folder, { recursive: true }));
  const choose = (page, path) => page.locator('input[type=file]').first().setInputFiles(path);

  test('of 2M triangles opens with progress shown, while the page goes on answering', async () => {
    const page = await openViewer(meshes.redBoxObj());
    const before = await page.red();
    await page.evaluate(() => {
      window.shares = [];
      const bar = document.querySelector('#busy progress');
      new MutationObserver(() => shares.push([bar.labels[0].textContent, bar.position])).observe(bar, {
        attributes: true,
      });
    });
    await choose(page, hills);
    await page.getByRole('progressbar').waitFor();
    await page.push('Zoom out');
    await expect
      .poll(async () => findPixels(await picture(page), isRed).count)
      .toBeLessThan(0.9 * before.count);
    expect(await page.status()).toBe('Loading');

    await expect.poll(page.status, { timeout: 150_000 }).toBe('hills.ply · 2,000,000 triangles');
    const shares = await page.evaluate(() => shares);
    for (const step of ['Reading hills.ply', 'Preparing for picking'])
      expect(
        shares.filter(([name, share]) => name === step && share > 0 && share < 1).length,
      ).toBeGreaterThan(3);
    expect(await page.getByRole('progressbar').count()).toBe(0);
    expectFramed(await page.warm());
  }, 240_000);

  test('can be cancelled, by the button or by the next file', async () => {
    const page = await openViewer(meshes.redBoxObj());
    await choose(page, hills);
    await page.button('Cancel').click();
    await expect.poll(page.status).toBe('box.obj · 12 triangles');
    await choose(page, hills);
    await page.choose(meshes.cubeStl());
    await expect.poll(() => page.workers().length).toBe(0);
    expect(await page.status()).toBe('cube.STL · 12 triangles');
    expect(await page.locator('#busy, #problem').filter({ visible: true }).count()).toBe(0);
  });

  test.each([
    ['huge.stl', 501, 'limit is 500'],
    ['huge.obj', 201, 'limit for this format is 200'],
  ])('past the limit is refused unread: %s', async (name, megabytes, limit) => {
    const huge = join(folder, name);
    writeFileSync(huge, '');
    truncateSync(huge, megabytes * 1e6);
    const page = await openViewer(huge);
    expect(await page.alert()).toBe(
      `Could not open ${name}: it is ${megabytes} MB, and the viewer's ${limit} MB.`,
    );
  });
});
