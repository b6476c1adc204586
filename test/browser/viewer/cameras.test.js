import { readFileSync } from 'node:fs';
import { Camera, calibrated, conventions, project } from 'eyepoint';
import { readCameras, writeCameras } from 'eyepoint/formats';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { findPixels } from '../../support/browser.js';
import { FORMATS, referenceFolder } from '../../support/camera-files.js';
import { add, times, unit } from '../../support/geometry.js';
import { textFile } from '../../support/meshes.js';
import { useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();

/** As after a reconstruction, up is along no axis. */
const [EAST, UP, NORTH] = [[1, 0, 0], unit([0, -1, 0.6]), unit([0, 0.6, 1])];
const RED_POINT = [0.3, -0.2, 0.1];
const LENS = calibrated({ fx: 500, fy: 520, cx: 300, cy: 250, width: 640, height: 480, pixelCenter: 0.5 });

/** Photographs taken round the origin, from above. */
const ring = (count) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    const camera = new Camera({ convention: conventions.openCV, lens: LENS, viewport: [640, 480] });
    const level = add(times(EAST, 4 * Math.cos(angle)), times(NORTH, 4 * Math.sin(angle)));
    camera.lookAt(add(level, times(UP, 2)), [0, 0, 0], UP);
    return { name: `<img src=x onerror=alert(${i})>.jpg`, camera };
  });

const POINTS = { positions: Float64Array.from(RED_POINT), colors: Uint8Array.of(255, 0, 0) };
const filesOf = (cameras, format) =>
  writeCameras(cameras, format, { points: POINTS }).files.map(({ name, bytes }) => ({
    ...textFile(name),
    buffer: Buffer.from(bytes),
  }));

const isPureRed = (r, g, b) => r > 200 && g < 40 && b < 40;

test('every format opens, and a COLMAP project does as a folder', async () => {
  const page = await openViewer();
  for (const format of FORMATS) {
    await page.choose(filesOf(ring(3), format));
    expect(await page.status(), format).toMatch(/ · 3 cameras(, 1 point)?$/);
    expect(findPixels(await page.still(), (r, _, b) => r > b + 40).count).toBeGreaterThan(200);
  }
  await page.choose('test/reference/colmap', 1);
  expect(await page.status()).toMatch(/^colmap\/bin · 3 cameras, \d+ points$/);
  expect(await page.notes()).toEqual([
    expect.stringContaining('colmap/txt/cameras.txt was passed over'),
    expect.stringContaining('No photographs'),
  ]);
});

test('a folder can be dropped', async () => {
  const page = await openViewer();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${process.cwd()}/test/reference/colmap/txt`], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 450, y: 300, data });
  const { points } = readCameras(referenceFolder('colmap/txt'));
  await expect.poll(page.status).toBe(`txt · 3 cameras, ${points.positions.length / 3} points`);
});

test('the set is stood upright, and a click looks through a camera as its photograph does', async () => {
  const cameras = ring(8);
  const page = await openViewer(filesOf(cameras, 'colmap-binary'));
  const overview = await page.camera();
  expect(overview.worldUp).toBeNear(UP, 1e-6);

  await page.mouse.click(...(await page.pixelOf(cameras[2].camera.position)));
  expect(await page.locator('#camera-name').textContent()).toBe(cameras[2].name);
  for (const [key, index] of [
    [']', 3],
    ['[', 2],
    ['[', 1],
  ]) {
    await page.keyboard.press(key);
    const dot = findPixels(await page.still(), isPureRed);
    const image = await page.locator('#image-frame').boundingBox();
    const { x, y, width, height } = await page.room();
    const scale = height / 480;
    expect(image).toBeWithin([x + (width - 640 * scale) / 2, y, 640 * scale, height], 0.1);
    const inImage = [(dot.x - image.x) / scale, (dot.y - image.y) / scale];
    expect(inImage).toBeWithin(project(cameras[index].camera, RED_POINT).slice(0, 2), 0.5);
  }
  await page.push('Leave');
  const back = await page.camera();
  expect([back.position, back.forward]).toBeNear([overview.position, overview.forward], 1e-9);
});

test('a rolled camera stays rolled, in a link too, until the user moves on', async () => {
  const cameras = ring(8);
  cameras[7].camera.roll(0.7);
  const files = filesOf(cameras, 'colmap-text');
  const page = await openViewer(files);
  await page.push('Previous camera');
  expect(await page.getByLabel('Camera number').inputValue()).toBe('8');
  expect((await page.camera()).up).toBeNear(cameras[7].camera.up, 1e-9);

  const other = await openViewer(files, { path: new URL(await page.copied('Copy link')).hash });
  expect((await other.camera()).up).toBeNear(cameras[7].camera.up, 1e-9);
  expect(await other.getByLabel('Camera number').inputValue()).toBe('8');
  await (await other.field('Position')).fill('3 -2 1');
  const { roll } = (await page.camera()).getAngles();
  await other.keyboard.press('Enter');
  expect((await other.camera()).position).toBeNear([3, -2, 1], 1e-9);
  expect((await other.camera()).getAngles().roll).toBeNear(roll, 1e-9);
  await other.choose(filesOf(cameras, 'splat'));
  expect(await other.notes()).toEqual([]);

  await page.trigger('Turn left');
  expect((await page.camera()).getAngles().roll).toBeNear(0, 1e-9);
  expect(await page.locator('#image-frame').isVisible()).toBe(false);
});

test("the inspector has a file's own camera while it is looked through, and the bar takes its keys", async () => {
  const [{ name, camera }] = ring(1);
  const distortion = { model: 'radial-tangential', coefficients: [0.1, -0.05, 0, 0] };
  camera.setLens({ ...LENS, near: 0.25, far: 77, distortion });
  const page = await openViewer(filesOf([{ name, camera }], 'eyepoint'));
  await page.push('Next camera');
  const own = await page.camera();
  expect([own.lens, own.viewport]).toEqual([camera.lens, [640, 480]]);
  await page.push('Inspect');
  expect(await (await page.field('distortion')).inputValue()).toBe('0.1, -0.05, 0, 0');
  await (await page.field('Fit near and far to the scene')).uncheck();
  expect((await page.camera()).lens).toEqual(camera.lens);

  await (await page.field('fx')).fill('250');
  await page.keyboard.press('Enter');
  const edited = await page.camera();
  expect([edited.lens, edited.viewport]).toEqual([{ ...camera.lens, fx: 250 }, [640, 480]]);

  await page.button('Leave').focus();
  await page.keyboard.press('Escape');
  expect((await page.camera()).lens.kind).toBe('perspective');
});

test('an export has the same cameras, and says what it lost', async () => {
  const cameras = ring(3);
  const page = await openViewer(filesOf(cameras, 'colmap-binary'));
  for (const format of ['nerf', 'splat']) {
    await (await page.field('Format to export')).selectOption(format);
    const file = await page.downloaded('Export');
    const unzipped = () => Object.entries(unzipSync(file.bytes)).map(([name, bytes]) => ({ name, bytes }));
    const read = readCameras(file.name === 'nerf.zip' ? unzipped() : [file]);
    expect(read.format).toBe(format);
    for (const [i, { camera }] of read.cameras.entries())
      expect([camera.position, camera.up]).toBeNear([cameras[i].camera.position, cameras[i].camera.up], 1e-9);
    if (format === 'nerf') expect(read.points.positions).toBeNear(RED_POINT, 1e-6);
  }
  expect(await page.notes()).toContain('The points were left out.');
});

test('a missing image size is assumed, said so, and can be put right', async () => {
  const frames = [
    {
      file_path: 'a',
      transform_matrix: [
        [1, 0, 0, 0],
        [0, 1, 0, 0],
        [0, 0, 1, 4],
      ],
    },
  ];
  const page = await openViewer(textFile('transforms.json', JSON.stringify({ camera_angle_x: 1, frames })));
  expect(await page.notes()).toEqual(['The file has no image size, so 800 × 800 was assumed.']);
  await (await page.field('Image size')).fill('400x100');
  await page.keyboard.press('Enter');
  await expect.poll(page.notes).toEqual([]);
  await page.push('Next camera');
  expect((await page.camera()).lens).toMatchObject({ width: 400, height: 100 });
});

test("a glTF's cameras are shown even without its buffers", async () => {
  const gltf = JSON.parse(readFileSync('test/reference/cameras.gltf', 'utf8'));
  Object.assign(gltf, {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: 'lost.bin' }],
  });
  gltf.scenes[0].nodes.push(gltf.nodes.push({ mesh: 0 }) - 1);
  const page = await openViewer(textFile('set.gltf', JSON.stringify(gltf)));
  expect(await page.status()).toMatch(/^set.gltf · \d+ cameras$/);
  expect(await page.notes()).toEqual([expect.stringContaining('it needs lost.bin')]);
});

test('5,000 cameras are one draw call', async () => {
  const page = await openViewer(filesOf(ring(5000), 'splat'));
  expect(await page.status()).toBe('cameras.json · 5,000 cameras');
  await page.rest();
  // The other is the grid.
  expect(await page.evaluate(() => gl.calls)).toEqual([5000 * 20, expect.any(Number)]);
});
