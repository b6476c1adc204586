import { project, unproject } from 'eyepoint';
import { readCameras, withImagePaths, writeCameras } from 'eyepoint/formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chooseCameraFiles } from '../../src/folders/camera-sets.ts';
import { between, check } from '../support/arbitraries.js';
import { textFile, textOf } from '../support/camera-files.js';
import { jsonFiles, ring, scan, scanFiles, shifted, transforms } from '../support/scans.js';

const convert = (files, to, options) => {
  const { cameras, points } = readCameras(files, options);
  return writeCameras(cameras, to, { points });
};
const wordsOf = (files) =>
  Object.fromEntries(
    files.map((file) => [
      file.name,
      textOf(file)
        .replace(/^#.*/gm, '')
        .trim()
        .split(/\s+/)
        .map((word) => (Number.isNaN(Number(word)) ? word : Number(word))),
    ]),
  );

describe('COLMAP', () => {
  test('keeps ids, models, observations, tracks and errors, through binary too', () => {
    check(between(-0.1, 0.1), (k) => {
      const files = scanFiles(k);
      const binary = convert(files, 'colmap-binary');
      const text = convert(binary.files, 'colmap-text');
      expect([binary.warnings, text.warnings]).toEqual([[], []]);
      expect(wordsOf(text.files)).toEqual(wordsOf(files));
    });
  });

  test('keeps rigs and frames, and another format says that it does not', () => {
    const files = Object.entries({
      cameras: '1 SIMPLE_PINHOLE 640 480 500 320 240\n2 FISHEYE 640 480 500 500 320 240',
      images: '3 1 0 0 0 -2 0 0 1 a\n\n7 1 0 0 0 -2 0 1 2 b\n\n',
      points3D: '# none',
      rigs: '1 3 CAMERA 1 IMU 1 0 CAMERA 2 1 1 0 0 0 0 0 1',
      frames: '1 1 1 0 0 0 -2 0 0 3 CAMERA 1 3 IMU 1 3 CAMERA 2 7',
    }).map(([name, text]) => textFile(`${name}.txt`, text));
    expect(wordsOf(convert(convert(files, 'colmap-binary').files, 'colmap-text').files)).toEqual(
      wordsOf(files),
    );
    expect(convert(files, 'nerf').warnings).toContain('Rigs were resolved into separate cameras.');
  });

  test('names what another format cannot hold', () => {
    expect(convert(scanFiles(), 'nerf').warnings.join()).toMatch(
      /observations and tracks.*errors.*ids.*no image uses/,
    );
  });

  test('leaves no track that points to an image which the program has taken out', () => {
    const { cameras, points } = scan();
    const { 'points3D.txt': words } = wordsOf(
      writeCameras(cameras.slice(1), 'colmap-text', { points }).files,
    );
    expect(words.slice(8, 12)).toEqual([20, 0, 30, 0]);
  });
});

describe('transforms.json', () => {
  const keys = fc.dictionary(fc.stringMatching(/^own_[a-z]{1,6}$/), fc.jsonValue({ maxDepth: 2 }), {
    maxKeys: 4,
  });

  test('keeps any key at any level, and every other format names it', () => {
    const others = fc.constantFrom('colmap-text', 'splat', 'gltf', 'opencv', 'eyepoint', 'llff', 'tum');
    check(keys, keys, others, (top, frame, other) => {
      const files = jsonFiles(transforms(top, {}, frame));
      const same = convert(files, 'nerf');
      expect(same.warnings).toEqual([]);
      expect(JSON.parse(textOf(same.files[0]))).toMatchObject(JSON.parse(textOf(files[0])));
      const said = convert(files, other).warnings.join();
      for (const key of Object.keys({ ...top, ...frame })) expect(said).toContain(key);
    });
  });

  test('keeps splits apart, each with the angle that loaders of Blender scenes need', () => {
    const split = (name) =>
      jsonFiles(
        { camera_angle_x: 0.69, frames: [{ file_path: `./${name}/r_0`, transform_matrix: shifted(1) }] },
        `transforms_${name}.json`,
      );
    const { files } = convert([...split('train'), ...split('test')], 'nerf', { imageSize: [800, 800] });
    expect(files.map((file) => [file.name, JSON.parse(textOf(file))])).toMatchObject(
      ['train', 'test'].map((name) => [
        `transforms_${name}.json`,
        { camera_angle_x: expect.closeTo(0.69, 12), frames: [{ file_path: `./${name}/r_0` }] },
      ]),
    );
  });

  test('gets a rational lens refitted, and the error that it reports is the true one', () => {
    const distortion = { model: 'radial-tangential', coefficients: [0.9, 0.1, 0, 0, 0, 1.1, 0.2, 0] };
    const [named] = ring(1, { distortion });
    const { files, warnings } = writeCameras([named], 'nerf');
    const { camera } = readCameras(files).cameras[0];
    const misses = Array.from({ length: 33 * 25 }, (_, i) => {
      const pixel = [20 * (i % 33), 20 * Math.floor(i / 33), 3];
      const [x, y] = project(camera, unproject(named.camera, pixel));
      return Math.hypot(x - pixel[0], y - pixel[1]);
    });
    const said = Number(warnings.join().match(/refitted, and is off by up to ([\d.]+) px/)[1]);
    expect(Math.max(...misses)).toBeLessThan(1);
    expect(Math.max(...misses) / said).toBeCloseTo(1, 0);
  });

  test('gives the poses of the sound frames, and says what is wrong with the rest', () => {
    const doubled = shifted(2).map((row) => row.map((value) => 2 * value));
    const text = JSON.stringify(
      transforms({ k5: 0.1 }, {}, { transform_matrix: shifted(777) }, { transform_matrix: doubled }),
    );
    const { cameras, warnings } = readCameras([textFile('t.json', text.replace('777', 'NaN'))]);
    expect(cameras.map(({ camera }) => camera.position[0])).toEqual([0, 2]);
    expect(warnings.join()).toMatch(/not a number.*divided by its last number.*The lens has k5/);
    expect(writeCameras(cameras, 'colmap-text').warnings.join()).toContain('written without k5');
  });

  test("lets a frame's focal length win over an angle at the top", () => {
    const file = transforms({ fl_x: undefined, camera_model: 'OPENCV', camera_angle_x: 0.69 }, { fl_x: 700 });
    expect(readCameras(jsonFiles(file)).cameras[0].camera.lens.fx).toBe(700);
  });

  test('opens without its points if they are cut short', () => {
    const cloud = textFile(
      'pc.ply',
      'ply\nformat ascii 1.0\nelement vertex 9\nproperty float x\nproperty float y\nproperty float z\nend_header\n1 2 3\n',
    );
    const { cameras, warnings } = readCameras([
      ...jsonFiles(transforms({ ply_file_path: 'pc.ply' }, {})),
      cloud,
    ]);
    expect([cameras.length, warnings]).toEqual([1, [expect.stringContaining('pc.ply')]]);
  });
});

test.each([
  ['colmap-text', 'nerf', undefined, ['a.jpg', 'left/b.jpg'], ['images/a.jpg', 'images/left/b.jpg']],
  ['colmap-text', 'nerf', '../photos', ['a.jpg'], ['../photos/a.jpg']],
  ['nerf', 'colmap-binary', undefined, ['./images/a.jpg', 'images\\left\\b.jpg'], ['a.jpg', 'left/b.jpg']],
  ['nerf', 'colmap-text', undefined, ['./train/r_0', './test/r_0'], ['train/r_0.png', 'test/r_0.png']],
  ['nerf', 'nerf', undefined, ['./train/r_0'], ['./train/r_0']],
])('image paths from %s to %s: %#', (from, to, imageDir, names, wanted) => {
  const cameras = names.map((name) => ({ ...ring(1)[0], name }));
  expect(withImagePaths(cameras, { from, to, imageDir }).map(({ name }) => name)).toEqual(wanted);
});

test('of the models in a folder the largest is taken, and the others are named', () => {
  const model = (folder, size) =>
    ['cameras.txt', 'images.txt'].map((name) => ({ path: `${folder}/${name}`, size }));
  const { files, warnings } = chooseCameraFiles([...model('sparse/0', 10), ...model('sparse/1', 90)]);
  expect([files, warnings]).toEqual([
    model('sparse/1', 90),
    [expect.stringMatching(/sparse\/1.*taken.*sparse\/0/)],
  ]);
});

test.each([
  ['a byte-order mark', '\ufeff', '\n'],
  ['spaces at the ends of its lines', '', ' \n'],
  ['lines that end in CR', '', '\r'],
])('the points of a PLY with %s are read', (_, start, lineEnd) => {
  const properties = [...'xyz'].map((axis) => `property float ${axis}`);
  const lines = ['ply', 'format ascii 1.0', 'element vertex 1', ...properties, 'end_header', '1 2 3'];
  const cloud = textFile('pc.ply', start + lines.join(lineEnd));
  const { points } = readCameras([...jsonFiles(transforms({ ply_file_path: 'pc.ply' }, {})), cloud]);
  expect([...points.positions]).toEqual([1, 2, 3]);
});
