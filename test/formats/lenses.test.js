import { project, unproject } from 'eyepoint';
import { readCameras, writeCameras } from 'eyepoint/formats';
import { expect, test } from 'vitest';
import { referenceCases, textFile, yamlMatrix } from '../support/camera-files.js';
import { jsonFiles, transforms } from '../support/scans.js';

const K = [500, 0, 320, 0, 510, 240, 0, 0, 1];
const colmap = (line) => [
  textFile('cameras.txt', `1 ${line}\n`),
  textFile('images.txt', '1 1 0 0 0 0 0 0 1 a\n\n'),
];
const yaml = (text, name = 'c.yml') => textFile(name, `%YAML:1.0\n---\n${text}`);
const SIZE = 'image_width: 640\nimage_height: 480\n';

function expectPixel(files, point, pixel) {
  const { cameras } = readCameras(files);
  const { camera } = cameras[0];
  expect(project(camera, point).slice(0, 2)).toBeNear(pixel, 1e-9);
  expect(unproject(camera, project(camera, point))).toBeNear(point, 1e-9);
  expect(readCameras(writeCameras(cameras, 'eyepoint').files).cameras[0].camera.lens).toEqual(camera.lens);
}

test.each(referenceCases('opencv-terms'))(
  "OpenCV's 12 and 14 terms project as there: %#",
  ({ coefficients, points, pixels }) => {
    const files = [yaml(SIZE + yamlMatrix('K', 3, K, true) + yamlMatrix('D', 1, coefficients, true))];
    for (const [i, point] of points.entries())
      expectPixel(
        files,
        point,
        pixels[i].map((value) => value + 0.5),
      );
  },
);

// The point is at a radius of 0.5 on the plane z = 1, along (0.6, 0.8).
const atRadius = (r) => [320 + 500 * 0.6 * r, 240 + 510 * 0.8 * r];

test("COLMAP's FOV model", () => {
  expectPixel(
    colmap('FOV 640 480 500 510 320 240 0.9'),
    [0.6, 0.8, 2],
    atRadius(Math.atan(Math.tan(0.45)) / 0.9),
  );
});

test("COLMAP's thin-prism fisheye", () => {
  const t = Math.atan(0.5);
  const [u, v] = atRadius(t * (1 + 0.1 * t ** 2 + 0.02 * t ** 4 + 0.03 * t ** 6 + 0.04 * t ** 8));
  const across = t * t * (0.001 * 0.96 + 0.002 * 1.72 + 0.005);
  const down = t * t * (0.002 * 0.96 + 0.001 * 2.28 + 0.006);
  const line = 'THIN_PRISM_FISHEYE 640 480 500 510 320 240 0.1 0.02 0.001 0.002 0.03 0.04 0.005 0.006';
  expectPixel(colmap(line), [0.6, 0.8, 2], [u + 500 * across, v + 510 * down]);
});

test('a fourth radial term', () => {
  expectPixel(
    jsonFiles(transforms({ fl_y: 510, k4: 0.5 }, {})),
    [0.6, -0.8, -2],
    atRadius(0.5 * (1 + 0.5 ** 9)),
  );
});

test('any other lens gives its pose and a warning, and goes back to its own format whole', () => {
  const line = 'EUCM 640 480 500 510 320 240 0.6 1.1';
  const { cameras, warnings } = readCameras(colmap(line));
  expect(warnings).toEqual([expect.stringContaining('the model EUCM')]);
  expect(new TextDecoder().decode(writeCameras(cameras, 'colmap-text').files[0].bytes)).toContain(line);
  for (const format of ['nerf', 'splat', 'gltf', 'ros', 'opencv', 'llff', 'nerfstudio-path', 'eyepoint'])
    expect(writeCameras(cameras, format).warnings.join(), format).toContain('EUCM');
});

test.each([
  [
    'c.xml',
    `<?xml version="1.0"?>\n<opencv_storage><image_width>640</image_width><image_height>480</image_height><camera_matrix type_id="opencv-matrix"><rows>3</rows><cols>3</cols><dt>d</dt><data>\n${K.join(' ')}</data></camera_matrix></opencv_storage>`,
  ],
  [
    'c.json',
    JSON.stringify({
      image_width: 640,
      image_height: 480,
      camera_matrix: { type_id: 'opencv-matrix', rows: 3, cols: 3, dt: 'd', data: K },
    }),
  ],
  ['tight.yml', `%YAML:1.0\nimage_width:640\nimage_height:480\n${yamlMatrix('camera_matrix', 3, K, true)}`],
  [
    'lists.yaml',
    `${SIZE}camera_matrix:\n- [500, 0, 320]\n- [0, 510, 240]\n- [0, 0, 1]\ndist_coeff:\n- [0, 0, 0, 0, 0]`,
  ],
  [
    'echo.yaml',
    `header:\n  frame_id: cam\nheight: 480\nwidth: 640\ndistortion_model: plumb_bob\nd: [0, 0, 0, 0, 0]\nk: [${K}]\nr: [${K}]\np: [${K}, 0, 0, 0]\n---\n`,
  ],
])('a calibration is read from %s', (name, text) => {
  expect(readCameras([textFile(name, text)]).cameras[0].camera.lens).toMatchObject({
    fy: 510,
    cx: 320,
    width: 640,
  });
});

test("a stereo pair's two files give the baseline, which ROS's rectified P keeps", () => {
  const lenses = yaml(yamlMatrix('M1', 3, K, true) + yamlMatrix('M2', 3, K, true), 'intrinsics.yml');
  const pose =
    yamlMatrix('R', 3, [1, 0, 0, 0, 1, 0, 0, 0, 1], true) + yamlMatrix('T', 3, [-0.12, 0, 0], true);
  const { cameras } = readCameras([lenses, yaml(pose, 'extrinsics.yml')], { imageSize: [640, 480] });
  expect(cameras.map(({ camera }) => camera.position)).toBeNear([0, 0, 0, 0.12, 0, 0]);
  const P = [450, 0, 320, -54, 0, 450, 240, 0, 0, 0, 1, 0];
  const right = textFile(
    'right.yaml',
    SIZE +
      yamlMatrix('camera_matrix', 3, K) +
      yamlMatrix('distortion_coefficients', 1, [0, 0, 0, 0, 0]) +
      yamlMatrix('rectification_matrix', 3, K) +
      yamlMatrix('projection_matrix', 3, P),
  );
  const { files } = writeCameras(readCameras([right], { image: 'rectified' }).cameras, 'ros');
  expect(readCameras(files, { image: 'rectified' }).cameras[0].camera.position).toBeNear([0.12, 0, 0]);
});
