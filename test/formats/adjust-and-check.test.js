import { Camera, conventions, project } from 'eyepoint';
import { adjustCameras, checkCameras, readCameras, writeCameras } from 'eyepoint/formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, check } from '../support/arbitraries.js';
import { textOf } from '../support/camera-files.js';
import { CLOUD, jsonFiles, posesOf, ring, scan, shifted, transforms } from '../support/scans.js';

const through = (format, { cameras, points }, options) =>
  readCameras(writeCameras(cameras, format, { points }).files, options);
const codesOf = (scene, options) => checkCameras(scene, options).findings.map(({ code }) => code);
const against = { positions: CLOUD.flat() };

describe('adjusting', () => {
  test('moves cameras, points and observations together', () => {
    const options = fc.record(
      {
        crop: fc.constant([40, 20, 500, 300]),
        downscale: fc.constantFrom(2, 3, 0.5),
        world: fc.constantFrom(conventions.blender, conventions.ros, conventions.unity),
        upright: fc.boolean(),
        center: fc.boolean(),
        scale: between(0.1, 10),
      },
      { requiredKeys: [] },
    );
    const original = scan();
    check(options, (options) => {
      expect(
        checkCameras(through('colmap-binary', adjustCameras(original, options))).reprojectionError,
      ).toBeLessThan(1e-9);
    });
  });

  test('crops, and then downscales', () => {
    const original = scan();
    const [x, y] = project(original.cameras[0].camera, CLOUD[0]);
    const { camera } = adjustCameras(original, { crop: [40, 20, 500, 300], downscale: 2 }).cameras[0];
    expect([project(camera, CLOUD[0]).slice(0, 2), camera.viewport]).toBeNear([
      (x - 40) / 2,
      (y - 20) / 2,
      250,
      150,
    ]);
    expect(() => adjustCameras(original, { crop: [400, 0, 500, 300] })).toThrow('inside the 640 x 480 image');
  });

  test('stands a tilted scene upright, and aligning finds the way back', () => {
    const original = { cameras: ring() };
    // Level about -Y, and then taken for a world whose up is +Z.
    const tilted = through('nerf', original);
    const moved = adjustCameras(tilted, { upright: true, center: true, scale: 3 });
    for (const { camera } of moved.cameras) expect(camera.right[2]).toBeNear(0, 1e-6);
    expect(moved.cameras[0].camera.up[2]).toBeGreaterThan(0.9);
    const back = adjustCameras({ cameras: moved.cameras.toReversed() }, { alignTo: original.cameras });
    expect(back.alignment).toEqual({
      matched: 8,
      by: 'name',
      residual: expect.closeTo(0, 9),
      angleResidual: expect.closeTo(0, 9),
    });
    expect(posesOf(back.cameras.toReversed())).toBeNear(posesOf(original.cameras), 1e-9);
  });

  test.each([
    ['straight ahead on one heading', [0, 0, 0], 0],
    ['straight down, on more strips one way than the other', [0, 1, 0, 1, 0], -Math.PI / 2],
    ['steeply up, all round', [0, 0.5, 1, 1.5], 1.4],
  ])('leaves upright a scene whose cameras look %s', (_, halfTurns, pitch) => {
    const cameras = halfTurns.map((turn, i) => {
      const camera = new Camera();
      camera.setAngles({ yaw: turn * Math.PI, pitch });
      return { name: `${i}`, camera };
    });
    expect(adjustCameras({ cameras }, { upright: true }).transform[1]).toBeNear([0, 1, 0, 0], 1e-6);
  });

  test('aligns trajectories by time, and refuses too few matches', () => {
    const at = (offset) =>
      ring().map(({ camera }, i) => ({ name: `${i + offset}`, camera, time: i + offset }));
    expect(adjustCameras({ cameras: at(0) }, { alignTo: at(0.004) }).alignment).toMatchObject({
      matched: 8,
      by: 'time',
    });
    expect(() => adjustCameras({ cameras: at(0) }, { alignTo: at(0.5) })).toThrow(
      'needs 3 cameras that match',
    );
  });

  const trajectory = (positions, yaw = 0) =>
    positions.map((position, time) => {
      const camera = new Camera({ position, target: position.map((x, i) => x - Number(i === 2)) });
      camera.setAngles({ yaw });
      camera.setPosition(position);
      return { name: `${time}`, camera, time };
    });
  const CORNERS = [
    [3, 0, 0],
    [-3, 0, 0],
    [0, 2, 0],
    [0, -2, 0],
    [0, 0, 1],
    [0, 0, -1],
  ];

  test('fits no scale if asked, and reports the errors of position and of angle', () => {
    const half = trajectory(
      CORNERS.map((corner) => corner.map((x) => x / 2)),
      0.1,
    );
    const { alignment, transform } = adjustCameras(
      { cameras: half },
      { alignTo: trajectory(CORNERS), rigid: true },
    );
    expect([transform[0][0], alignment.residual, alignment.angleResidual]).toBeNear([
      1,
      Math.sqrt(14 / 12),
      0.1,
    ]);
  });

  test('aligns a mirror image by the best rotation, and not by a reflection', () => {
    const mirrored = trajectory(CORNERS.map(([x, y, z]) => [x, y, -z]));
    const { transform } = adjustCameras({ cameras: mirrored }, { alignTo: trajectory(CORNERS) });
    // The two long axes agree and the short one is reversed: (9 + 4 - 1) / (9 + 4 + 1).
    expect([0, 1, 2].map((i) => transform[i][i])).toBeNear([6 / 7, 6 / 7, 6 / 7]);
  });

  test('applies a similarity, and refuses any other matrix', () => {
    const transform = [
      [0, -2, 0, 1],
      [2, 0, 0, 0],
      [0, 0, 2, 0],
    ];
    const scene = { cameras: trajectory([[1, 0, 0]]), points: { positions: [0, 1, 0] } };
    const { cameras, points } = adjustCameras(scene, { transform });
    expect([cameras[0].camera.position, cameras[0].camera.up, [...points.positions]]).toBeNear([
      1, 2, 0, -1, 0, 0, -1, 0, 0,
    ]);
    for (const last of [
      [0, 0, -2, 0],
      [0, 0, 3, 0],
      [1, 0, 2, 0],
    ])
      expect(() => adjustCameras(scene, { transform: transform.with(2, last) })).toThrow(
        'mirrors, shears or stretches',
      );
    expect(() => adjustCameras(scene, { transform: [...transform, [1, 0, 0, 1]] })).toThrow('transposed');
  });

  test("keeps a transforms.json's record of its world true, or says that it went", () => {
    const file = transforms({ applied_transform: shifted(1).slice(0, 3), offset: [1, 1, 1] }, {}, {});
    const { files, warnings } = writeCameras(
      adjustCameras(readCameras(jsonFiles(file)), { scale: 2 }).cameras,
      'nerf',
    );
    expect(JSON.parse(textOf(files[0])).applied_transform[0]).toEqual([2, 0, 0, 2]);
    expect(warnings).toEqual([expect.stringContaining('offset was left out')]);
  });
});

describe('the check', () => {
  test.each(['colmap-text', 'nerf', 'splat', 'gltf', 'llff', 'tum', 'poses'])(
    'does not accuse a sound %s file',
    (format) => {
      expect(codesOf(through(format, scan()), { against })).toEqual([]);
    },
  );

  test('nor a survey in Earth coordinates, nor fixed cameras that come again in each frame', () => {
    const far = ring().map(({ name, camera }) => {
      camera.setPose(
        camera.position.map((x) => x + 4e6),
        camera.orientation,
      );
      return { name, camera };
    });
    expect(codesOf(through('nerf', { cameras: far }))).toEqual(['unknown-reading']);
    expect(codesOf(through('nerf', { cameras: [...ring(), ...ring()] }))).toEqual(['unknown-reading']);
  });

  test.each([
    ['inverted-poses', { direction: 'camera-to-world' }, '--direction world-to-camera'],
    ['other-axes', { axes: 'RUB' }, '--axes RDF'],
    ['other-axes', { axes: 'FLU' }, '--axes RDF'],
  ])('finds %s from observations', (code, reading, flag) => {
    expect(checkCameras(scan(reading)).findings[0]).toMatchObject({
      level: 'error',
      code,
      message: expect.stringContaining(flag),
    });
  });

  test('judges bare poses by given points, and otherwise says that it cannot tell', () => {
    const misread = through('poses', scan(), { axes: 'RUB' });
    expect([codesOf(misread), codesOf(misread, { against })]).toEqual([['unknown-reading'], ['other-axes']]);
  });

  test('finds an inverted ring from its coinciding cameras, although they differ only in roll', () => {
    const cameras = ring().map(({ name }, i) => ({
      name,
      camera: new Camera({
        convention: conventions.blender,
        position: [4 * Math.cos(i), 4 * Math.sin(i), 1],
        target: [0, 0, 0],
        viewport: [640, 480],
      }),
    }));
    const misread = through('nerf', { cameras }, { direction: 'world-to-camera' });
    expect(codesOf(misread)).toEqual(['inverted-poses', 'coinciding-cameras']);
    expect(misread.warnings.join()).toContain('at one place');
  });

  test.each([1.6, -1.6])('does not take a tripod at a height of %f for inverted poses', (height) => {
    const cameras = ring().map(({ name }, i) => ({
      name,
      camera: new Camera({
        convention: conventions.blender,
        position: [0, 0, height],
        target: [Math.cos(i), Math.sin(i), height],
        viewport: [64, 48],
      }),
    }));
    expect(codesOf(through('nerfstudio-path', { cameras }))).toEqual([]);
  });

  test('names missing photographs, and the flag for smaller ones', () => {
    const photographs = new Map(ring(7).map(({ name }) => [name, [160, 120]]));
    expect(checkCameras(scan(), { photographs }).findings).toMatchObject([
      { code: 'missing-photographs', cameras: ['7.jpg'] },
      { code: 'photograph-size', remedy: { imageSize: 'auto' } },
    ]);
  });

  test.each([
    ['principal-point-outside', transforms({ cx: 971 }, {})],
    ['focal-lengths-disagree', transforms({ camera_angle_x: 0.5 }, {})],
    ['focal-lengths-disagree', transforms({ fl_y: 700 }, {})],
    ['coinciding-cameras', transforms({}, {}, {}, { transform_matrix: shifted(0) })],
  ])('finds %s: %#', (code, file) => {
    expect(codesOf(readCameras(jsonFiles(file)))).toEqual([code, 'unknown-reading']);
  });

  test('finds the frame into which a trajectory jumps', () => {
    const cameras = ring(40).map(({ name, camera }, time) => {
      camera.setPose([time / 10 + (time >= 25 ? 50 : 0), 0, 0], [0, 0, 0, 1]);
      return { name, camera, time };
    });
    expect(checkCameras(through('tum', { cameras })).findings).toMatchObject([
      { code: 'jump', cameras: ['25.000000'] },
    ]);
  });
});
