import { Camera, Controls, calibrated, cameraFromJSON, pickRay, project, unproject } from 'eyepoint';
import { projectPoints } from 'eyepoint/batch';
import { fromCameraInfo, readCameras } from 'eyepoint/formats';
import { describe, expect, test } from 'vitest';
import {
  referenceCases,
  referenceFile,
  referenceFolder,
  textFile,
  yamlMatrix,
} from '../support/camera-files.js';
import { settle } from '../support/frames.js';
import { add, distance, times } from '../support/geometry.js';

/** OpenCV and ROS count from the first pixel's centre. */
const fromCentres = (camera, point) =>
  project(camera, point)
    .slice(0, 2)
    .map((x) => x - 0.5);

describe("OpenCV's projectPoints", () => {
  const cases = referenceCases('opencv');

  function cameraOf({ model, width, height, K, distortion = [0, 0, 0, 0, 0], rvec, tvec }) {
    const matrices = [
      ['camera_matrix', 3, K],
      ['distortion_coefficients', 1, Object.values(distortion)],
      ['extrinsic_parameters', 1, [...rvec, ...tvec]],
    ];
    const head = `%YAML:1.0\n---\nimage_width: ${width}\nimage_height: ${height}\nfisheye_model: ${Number(model === 'fisheye')}\n`;
    return readCameras([
      textFile('c.yml', head + matrices.map((matrix) => yamlMatrix(...matrix, true)).join('')),
    ]).cameras[0].camera;
  }

  test.each(['pinhole', 'brownConrady', 'fisheye'])('is matched for a %s lens by every query', (model) => {
    const chosen = cases.filter((example) => example.model === model);
    expect(chosen.length).toBeGreaterThan(10);
    for (const example of chosen) {
      const { worldPoints, pixels } = example;
      const camera = cameraFromJSON(JSON.stringify(cameraOf(example)));
      expect(worldPoints.map((point) => fromCentres(camera, point))).toBeNear(pixels, 1e-9);
      const projected = worldPoints.map((point) => project(camera, point));
      expect(
        projectPoints(camera, Float64Array.from(worldPoints.flat()), new Float64Array(3 * pixels.length)),
      ).toBeNear(projected, 1e-9);
      expect(projected.map((pixel) => unproject(camera, pixel))).toBeNear(worldPoints, 1e-9);
      projected.forEach(([x, y], i) => {
        const { origin, direction } = pickRay(camera, x, y);
        expect(add(origin, times(direction, distance(origin, worldPoints[i])))).toBeNear(
          worldPoints[i],
          1e-9,
        );
      });
    }
  });
});

describe('distortion', () => {
  const pinhole = { fx: 500, fy: 500, cx: 320, cy: 240, width: 640, height: 480, pixelCenter: 0.5 };
  const cameraWith = (model, coefficients) =>
    new Camera({
      viewport: [640, 480],
      lens: calibrated({ ...pinhole, distortion: model && { model, coefficients } }),
    });

  test('may be rational, and leaves the matrices pinhole', () => {
    const camera = cameraWith('radial-tangential', [0.4, 0, 0, 0, 0, 0.8, 1.6, 6.4]);
    // At a radius of 0.5 the gain is 1.1 / 1.4.
    expect(project(camera, [0.5, 0, -1])).toBeNear([320 + (250 * 1.1) / 1.4, 240, 1]);
    expect(camera.projectionMatrix()).toEqual(cameraWith().projectionMatrix());
  });

  test('gives a finite ray for a pixel that no direction ahead reaches', () => {
    expect(pickRay(cameraWith('radial-tangential', [-2, 0, 0, 0]), 0, 0)).toBeAllFinite();
    expect(pickRay(cameraWith('fisheye', [0, 0, 0, 0]), 5000, 240).direction).toBeWithin([1, 0, 0], 1e-5);
  });

  test('is honoured by a dolly to the cursor', () => {
    const controls = new Controls(cameraWith('fisheye', [0.1, 0, 0, 0]));
    const point = unproject(controls.camera, [600, 50, 1]);
    controls.dolly(0.5, [600, 50]);
    settle(controls, () => expect(project(controls.camera, point).slice(0, 2)).toBeWithin([600, 50], 1e-6));
  });

  test('of another model or length is refused by name', () => {
    expect(() => cameraWith('division', [1])).toThrow(/distortion.model must be .* got 'division'/);
    expect(() => cameraWith('fisheye', [0, 0, 0, 0, 0])).toThrow(
      'distortion.coefficients.length must be one of [4], got 5',
    );
  });
});

test.each([
  ['bin', 'colmap-binary'],
  ['txt', 'colmap-text'],
])("COLMAP's own %s model is matched", (folder, name) => {
  const { format, cameras, points } = readCameras(referenceFolder(`colmap/${folder}`));
  const cases = referenceCases('colmap');
  expect([format, cameras.map(({ name }) => name)]).toEqual([name, cases.map(({ name }) => name)]);
  const cloud = Array.from({ length: points.positions.length / 3 }, (_, i) => [
    ...points.positions.subarray(3 * i, 3 * i + 3),
  ]);
  cases.forEach(({ center, width, height, worldPoints, pixels }, i) => {
    const { camera } = cameras[i];
    expect([camera.position, camera.viewport]).toBeNear([center, width, height], 1e-9);
    expect(worldPoints.map((point) => project(camera, point).slice(0, 2))).toBeNear(pixels, 1e-9);
    expect(cloud).toEqual(expect.arrayContaining(worldPoints));
  });
  expect(points).toEqual(readCameras(referenceFolder('colmap/bin')).points);
});

test.each([true, false])("Blender's glTF cameras are matched, with an image size given: %s", (isGiven) => {
  for (const { node, resolutionX, resolutionY, worldPointsGltf, cameraView } of referenceCases(
    'blender-gltf',
  )) {
    const { cameras } = readCameras(
      [referenceFile('cameras.gltf')],
      isGiven ? { imageSize: [resolutionX, resolutionY] } : {},
    );
    const { camera } = cameras.find(({ name }) => name === node);
    const seen = worldPointsGltf.map((point) => project(camera, point));
    expect(seen.map(([x, y, depth]) => [x / camera.viewport[0], 1 - y / camera.viewport[1], depth])).toBeNear(
      cameraView,
      2e-5,
    );
  }
});

test("ROS's project3dToPixel is matched by the rectified image, stereo offset included", () => {
  const cases = referenceCases('ros').filter(({ fn }) => fn === 'project3dToPixel');
  expect(new Set(cases.map(({ variant }) => variant))).toContain('stereoRight');
  for (const { cameraInfo, opticalPoints, pixels } of cases) {
    const camera = fromCameraInfo(cameraInfo, { image: 'rectified' });
    expect(opticalPoints.map((point) => fromCentres(camera, point))).toBeNear(pixels, 1e-9);
  }
});
