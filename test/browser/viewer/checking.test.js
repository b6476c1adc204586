import { readCameras } from 'eyepoint/formats';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { findPixels } from '../../support/browser.js';
import { distance } from '../../support/geometry.js';
import { textFile } from '../../support/meshes.js';
import { asChosen, chosenFiles, cloudPly } from '../../support/projects.js';
import { CLOUD, posesOf, ring, scanFiles } from '../../support/scans.js';
import { useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();

async function exported(page, format) {
  await (await page.field('Format to export')).selectOption(format);
  const file = await page.downloaded('Export');
  const unzipped = () => Object.entries(unzipSync(file.bytes)).map(([name, bytes]) => ({ name, bytes }));
  return { file: asChosen(file), ...readCameras(file.name.endsWith('.zip') ? unzipped() : [file]) };
}

const choose = (page, label, value) => page.reread(async () => (await page.field(label)).selectOption(value));
const findings = (page) => page.locator('#findings li p').allTextContents();

describe('findings', () => {
  test('are none for a sound scan, whose reprojection error is given', async () => {
    const page = await openViewer(scanFiles().map(asChosen));
    expect(await page.locator('#verdict').textContent()).toContain('reprojection error is 0.00 px');
    expect((await findings(page)).filter((text) => !text.startsWith('note'))).toEqual([]);
  });

  test('offer the reading that mends them, and the export is of what is shown', async () => {
    const cameras = ring(8);
    const [json] = chosenFiles(cameras, 'nerf');
    const transforms = JSON.parse(json.buffer);
    const sound = posesOf(readCameras([{ name: json.name, bytes: json.buffer }]).cameras);
    // OpenCV's axes, in a file that should have OpenGL's.
    for (const row of transforms.frames.flatMap((frame) => frame.transform_matrix.slice(0, 3)))
      [row[1], row[2]] = [-row[1], -row[2]];
    const page = await openViewer([textFile(json.name, JSON.stringify(transforms)), cloudPly(CLOUD)]);
    expect(await findings(page)).toContainEqual(expect.stringContaining('probably in other axes'));
    await page.reread(() => page.push('Read them so'));
    expect(await findings(page)).toEqual([expect.stringMatching(/^note No photographs/)]);
    expect(await (await page.field('Camera axes')).inputValue()).toBe('RDF');
    expect(posesOf((await exported(page, 'nerf')).cameras)).toBeNear(sound, 1e-9);
  });

  test('lead to the camera concerned', async () => {
    const cameras = ring(16);
    cameras[5].camera.lookAt([900, -1, 0], [0, 0, 0]);
    const page = await openViewer(chosenFiles(cameras, 'colmap-text'));
    await page.push('Go to 5.jpg');
    expect((await page.camera()).position).toBeNear([900, -1, 0], 1e-9);
  });
});

test('the pose direction is switched live, through the same camera', async () => {
  const cameras = ring(8);
  const page = await openViewer(chosenFiles(cameras, 'colmap-text'));
  await page.push('Previous camera');
  await page.rest();
  await choose(page, 'Pose direction', 'camera-to-world');
  const translation = Array.from(cameras[7].camera.viewMatrix()).slice(12, 15);
  expect((await page.camera()).position).toBeNear(translation, 1e-9);
  await choose(page, 'Pose direction', 'world-to-camera');
  expect((await page.camera()).position).toBeNear(cameras[7].camera.position, 1e-9);
});

describe('an export', () => {
  test('holds a loose cloud that is on screen', async () => {
    const page = await openViewer([...chosenFiles(ring(8), 'splat'), cloudPly(CLOUD)]);
    const { points } = await exported(page, 'colmap-binary');
    expect(points.positions).toBeNear(CLOUD.flat(), 1e-6);
    expect([...points.colors.slice(0, 3)]).toEqual([255, 0, 0]);
  });

  test('opens again as it was shown: upright, and in order', async () => {
    const cameras = ring(12);
    for (const { camera } of cameras) {
      const tilt = ([x, y, z]) => [x, 0.8 * y - 0.6 * z, 0.6 * y + 0.8 * z];
      camera.lookAt(tilt(camera.position), tilt(camera.target), tilt([0, -1, 0]));
    }
    const files = chosenFiles(cameras, 'colmap-binary');
    const page = await openViewer();
    for (const [format, isUpright] of [
      ['gltf', true],
      ['gltf', false],
      ['eyepoint', false],
      ['opencv', false],
    ]) {
      await page.choose(files);
      await (await page.field('Turn it upright')).setChecked(isUpright);
      const { file, cameras: read } = await exported(page, format);
      if (isUpright) for (const { camera } of read) expect(camera.right[1]).toBeWithin(0, 1e-6);
      await page.choose(file);
      await page.push('Previous camera');
      await page.rest();
      expect(await page.locator('#camera-name').textContent(), format).toMatch(/^11\b/);
      await page.push('Leave');
      const { worldUp } = await page.camera();
      const lean = read.map(({ camera }) =>
        camera.right.reduce((sum, part, i) => sum + part * worldUp[i], 0),
      );
      if (format !== 'opencv') expect(lean, format).toBeWithin(Array(12).fill(0), 1e-6);
    }
  });

  test('finishes while another file opens, and so does that', async () => {
    const page = await openViewer(chosenFiles(ring(8), 'splat'));
    await page.push('Check');
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    // The opening's worker is kept from starting until the export is done.
    await page
      .context()
      .route(/worker-[\w-]+\.js/, (route) => held.then(() => route.continue()), { times: 1 });
    await page.locator('#files input').setInputFiles(chosenFiles(ring(3), 'splat'));
    await page.locator('#busy').waitFor();
    expect((await exported(page, 'splat')).cameras).toHaveLength(8);
    expect(await page.status()).toBe('Loading');
    release();
    await expect.poll(page.status).toBe('cameras.json · 3 cameras');
  });
});

describe('a trajectory', () => {
  const ARC = Array.from({ length: 400 }, (_, i) => [Math.cos(i / 90), Math.sin(i / 90), i / 900]);
  const tum = (name, places) =>
    textFile(
      name,
      places.map((place, i) => `${1000 + i / 30} ${place.join(' ')} 0 0 0 1`),
    );
  const isBlue = (r, g, b) => b > r + 70 && b > g + 20;

  test('is drawn as a line, and a second one in blue is aligned to it', async () => {
    const page = await openViewer(tum('truth.txt', ARC));
    await page.rest();
    expect(await page.evaluate(() => gl.calls)).toContain(400);
    expect(findPixels(await page.still(), isBlue).count).toBe(0);

    const smaller = ARC.map(([x, y, z]) => [3 - y / 2, x / 2, z / 2]);
    await page.reread(() => page.locator('#compare').setInputFiles(tum('estimate.txt', smaller)));
    const gap = async () => {
      const { x, y, count } = findPixels(await page.still(), isBlue);
      expect(count).toBeGreaterThan(50);
      const centre = [0, 1, 2].map((k) => ARC.reduce((sum, place) => sum + place[k], 0) / 400);
      return distance([x, y], await page.pixelOf(centre));
    };
    expect(await gap()).toBeGreaterThan(150);
    await page.reread(async () => (await page.field('Align it to the first')).check());
    expect(await page.locator('#comparison').textContent()).toContain(
      'scale of 2. 400 matched by time. The RMS error is 0 in position, and 90° in angle.',
    );
    expect(await gap()).toBeLessThan(60);
    await page.reread(() => page.push('Remove'));
    expect(findPixels(await page.still(), isBlue).count).toBe(0);
  });
});
