import {
  Camera,
  calibrated,
  conventions,
  convertPoint,
  orthographic,
  perspective,
  project,
  unproject,
} from 'eyepoint';
import { readCameras, writeCameras } from 'eyepoint/formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, cameraMaker, check, point } from '../support/arbitraries.js';
import { FORMATS } from '../support/camera-files.js';

const terms = (count) => fc.array(between(-0.02, 0.02), { minLength: count, maxLength: count });
const distortionOf = (...counts) =>
  fc.oneof(
    fc.constant(undefined),
    fc.record({ model: fc.constant('fisheye'), coefficients: terms(4) }),
    ...counts.map((count) =>
      fc.record({ model: fc.constant('radial-tangential'), coefficients: terms(count) }),
    ),
  );
const lensWith = (fields) =>
  fc
    .record({
      fx: between(400, 900),
      fy: between(400, 900),
      cx: between(280, 360),
      cy: between(200, 280),
      pixelCenter: fc.constantFrom(0, 0.5),
      ...fields,
    })
    .map((lens) => calibrated({ ...lens, width: 640, height: 480 }));
const centred = lensWith({ cx: fc.constant(320), cy: fc.constant(240), pixelCenter: fc.constant(0.5) });
const full = lensWith({ distortion: distortionOf(4, 5, 8) });
const zero = fc.constant(0);

/** What each format holds without loss. */
const HELD = {
  'colmap-text': { lens: full },
  'colmap-binary': { lens: full },
  nerf: { lens: lensWith({ distortion: distortionOf(4, 5) }) },
  splat: { lens: centred },
  gltf: {
    lens: fc.oneof(
      centred,
      fc.constant(perspective({ fovX: 1, far: Infinity })),
      fc.constant(orthographic({ height: 3 })),
    ),
  },
  ros: {
    lens: full,
    convention: fc.constant(conventions.openCV),
    position: fc.constant([0, 0, 0]),
    yaw: zero,
    pitch: zero,
    roll: zero,
  },
  opencv: { lens: full },
  eyepoint: { lens: full },
};
const HOLD_POINTS = ['colmap-text', 'colmap-binary', 'nerf', 'eyepoint'];
const name = fc.constantFrom(
  'a.png',
  '007',
  'null',
  'två/日本.jpg',
  '#1: "x", \\y',
  '<b>',
  '../../up',
  '__proto__',
);
const rightHanded = fc.constantFrom(
  conventions.openGL,
  conventions.openCV,
  conventions.blender,
  conventions.ros,
  conventions.ned,
);

test.each(FORMATS)('%s gives back the same names, pixels and points', (format) => {
  const usual = {
    convention: rightHanded,
    viewport: fc.constant([640, 480]),
    worldUp: fc.constant(undefined),
    distance: fc.constant(1),
  };
  const named = fc.array(fc.tuple(name, cameraMaker({ ...usual, ...HELD[format] })), {
    minLength: 1,
    maxLength: 3,
  });
  check(named, fc.array(point(), { minLength: 1 }), fc.boolean(), (named, cloud, binary) => {
    const cameras = named.map(([name, make]) => ({ name, camera: make() }));
    const points = {
      positions: Float64Array.from(cloud.flat()),
      colors: Uint8Array.from(cloud.flat(), (x) => x * 6 + 128),
    };
    const written = writeCameras(cameras, format, { points, binary });
    const read = readCameras(written.files);
    expect([read.format, read.warnings, read.cameras.map(({ name }) => name)]).toEqual([
      format,
      [],
      named.map(([name]) => name),
    ]);
    expect(read.points).toEqual(HOLD_POINTS.includes(format) ? points : undefined);
    expect(
      written.warnings.filter(
        (text) => !/points were left out|first space|different world axes|are mixed/.test(text),
      ),
    ).toEqual([]);
    expect(written.files.filter(({ name }) => /[/\\]|^\./.test(name))).toEqual([]);
    cameras.forEach(({ camera }, i) => {
      expect(read.cameras[i].camera.viewport).toEqual([640, 480]);
      for (const pixel of [
        [100, 90, 3],
        [500, 400, 20],
      ])
        expect(project(read.cameras[i].camera, unproject(camera, pixel))).toBeNear(pixel, 1e-8);
    });
  });
});

describe('a writer warns of', () => {
  const base = { fx: 500, fy: 500, cx: 320, cy: 240, width: 640, height: 480, pixelCenter: 0.5 };
  const make = (lens, options) =>
    new Camera({
      convention: conventions.openCV,
      viewport: [640, 480],
      lens: calibrated({ ...base, ...lens }),
      ...options,
    });
  const rational = { distortion: { model: 'radial-tangential', coefficients: [1, 0, 0, 0, 0, 1, 0, 0] } };

  test.each([
    ['splat', make({ cx: 300 }), 'The principal point was moved to the centre ("a" and 1 more).'],
    ['gltf', make({ pixelCenter: 0 }), 'The principal point was moved'],
    ['splat', make(rational), 'Distortion was left out'],
    ['gltf', make(rational), 'Distortion was left out'],
    ['nerf', make(rational), 'The rational distortion terms'],
    ['ros', make({}, { position: [1, 0, 0] }), 'The pose was left out'],
    ['colmap-binary', make({ far: 5 }), 'Near and far planes were left out'],
    ['opencv', make({}, { target: [0, 0, 4] }), 'The distance to the target was left out'],
    ['nerf', make({}, { worldUp: [0, 0, 1] }), 'own world up'],
  ])('what %s cannot hold: %#', (format, camera, warning) => {
    const { warnings } = writeCameras(
      ['a', 'b'].map((name) => ({ name, camera })),
      format,
    );
    expect(warnings).toEqual([expect.stringContaining(warning)]);
  });

  test('an orthographic camera, points, and a name that would break its line', () => {
    const cameras = [
      { name: 'a\n2 b', camera: make() },
      { name: 'plan', camera: make({}, { lens: orthographic({ height: 2 }) }) },
    ];
    const { files, warnings } = writeCameras(cameras, 'colmap-text');
    expect(readCameras(files).cameras.map(({ name }) => name)).toEqual(['a_2 b']);
    expect(warnings.join()).toMatch(/left out \("plan"\).*Control characters.*first space/);
    expect(writeCameras(cameras, 'gltf', { points: { positions: [1, 2, 3] } }).warnings).toEqual([
      'The points were left out.',
    ]);
    expect(() => writeCameras(cameras.slice(1), 'nerf')).toThrow('only perspective cameras');
  });

  test('a left-handed world, which it converts with its points so that nothing is mirrored', () => {
    const camera = make({}, { convention: conventions.unreal, position: [1, 2, 3] });
    const { files, warnings } = writeCameras([{ name: 'a', camera }], 'colmap-binary', {
      points: { positions: [9, 4, 5] },
    });
    const { cameras, points } = readCameras(files);
    expect(warnings).toEqual([expect.stringContaining('left-handed')]);
    expect([...points.positions]).toEqual(convertPoint([9, 4, 5], conventions.unreal, conventions.openCV));
    expect(project(cameras[0].camera, points.positions)).toBeNear(project(camera, [9, 4, 5]));
  });
});
