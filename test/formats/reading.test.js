import { project } from 'eyepoint';
import { FormatError, fromCameraInfo, readCameras, writeCameras } from 'eyepoint/formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, check } from '../support/arbitraries.js';
import { FORMATS, referenceFolder, textFile, textOf, yamlMatrix } from '../support/camera-files.js';

const json = (value, name = 'any.json') => [textFile(name, JSON.stringify(value, null, 1))];
const colmap = (parts) =>
  Object.entries({
    cameras: '1 PINHOLE 640 480 500 500 320 240\n',
    images: '1 1 0 0 0 0 0 5 1 my photo.jpg\n\n',
    ...parts,
  }).map(([name, text]) => textFile(`${name}.txt`, text));
const only = (...args) => readCameras(...args).cameras[0].camera;
const K = [500, 0, 320, 0, 500, 240, 0, 0, 1];
const POSE = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 5],
  [0, 0, 0, 1],
];
const nerf = (top, frame) =>
  json({ w: 640, h: 480, fl_x: 500, ...top, frames: [{ file_path: 'a', transform_matrix: POSE, ...frame }] });
const opencv = (terms, more = '') => [
  textFile(
    'c.yml',
    `%YAML:1.0\nimage_width: 640\nimage_height: 480\n${yamlMatrix('CameraMat', 3, K, true)}${yamlMatrix('DistCoeff', terms.length, terms, true)}${more}`,
  ),
];
const gltf = (nodes) =>
  json({
    asset: { version: '2.0' },
    nodes,
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
  });

const scene = readCameras(referenceFolder('colmap/txt'));
const filesAs = (format) => writeCameras(scene.cameras, format, { points: scene.points }).files;
/** Text with no last line ending may have been cut, and that alone is said of it. */
function summary(files) {
  const { warnings, ...scene } = readCameras(files);
  return JSON.stringify([scene, warnings.filter((text) => !text.includes('has no ending'))]);
}

describe('a file as people save it', () => {
  test.each(FORMATS.filter((format) => format !== 'colmap-binary'))('reads as a clean %s does', (format) => {
    const clean = filesAs(format);
    for (const change of [
      (text) => text.replaceAll('\n', '\r\n'),
      (text) => text.replaceAll('\n', '\r'),
      (text) => `\ufeff${text}`,
      (text) => text.trimEnd(),
    ]) {
      const changed = clean.map((file) =>
        file.name.endsWith('.ply') ? file : textFile(file.name, change(textOf(file))),
      );
      expect(summary(changed)).toBe(summary(clean));
    }
  });

  test('may have commas, spaces in names, and no observations', () => {
    const images = '# poses\n\n1, 1, 0, 0, 0, 0, 0, 5, 1, my photo.jpg';
    expect(summary(colmap({ images, cameras: '1,PINHOLE,640,480,500,500,320,240' }))).toBe(summary(colmap()));
    expect(readCameras(colmap()).cameras[0].name).toBe('my photo.jpg');
  });

  test('is known by its content, and has company that is passed over', () => {
    const [file] = filesAs('splat');
    const company = [...json({ scale: 1 }), textFile('notes.md', 'hello')];
    expect(readCameras([...company, { ...file, name: 'transforms.dat' }]).format).toBe('splat');
  });
});

test("a rig's frames overrule the images' poses", () => {
  const half = Math.SQRT1_2;
  const { cameras, warnings } = readCameras(
    colmap({
      cameras: '1 SIMPLE_PINHOLE 640 480 500 320 240\n2 FISHEYE 640 480 500 500 320 240\n',
      images: '7 1 0 0 0 9 9 9 2 b\n\n3 1 0 0 0 9 9 9 1 a\n\n',
      rigs: `1 3 CAMERA 1 IMU 1 0 CAMERA 2 1 ${half} 0 ${half} 0 0 0 1\n`,
      frames: '1 1 1 0 0 0 -2 0 0 3 CAMERA 1 3 IMU 1 3 CAMERA 2 7\n',
    }),
  );
  // The second camera is turned a quarter to the left, and stands one unit behind the rig.
  expect(cameras.map(({ camera }) => [camera.position, camera.forward])).toBeNear([
    2, 0, 0, 0, 0, 1, 3, 0, 0, -1, 0, 0,
  ]);
  expect([cameras[1].camera.lens.distortion.model, warnings]).toEqual(['fisheye', []]);
});

describe('transforms.json', () => {
  test('of the synthetic set needs an image size, and looks down its own -Z with Y up', () => {
    const files = nerf({ w: undefined, h: undefined, fl_x: undefined, camera_angle_x: Math.PI / 2 });
    expect(() => readCameras(files)).toThrow('has no image size; give one with the imageSize option');
    expect(project(only(files, { imageSize: [800, 600] }), [1, 2, 1])).toBeNear([500, 100, 4]);
  });

  test("follows each tool's priorities and order of terms", () => {
    expect(only(nerf({ x_fov: 90 })).lens.fx).toBeNear(320);
    expect(
      [only(nerf({}, { fl_x: 600 })), only(nerf({ camera_model: 'OPENCV' }, { fl_x: 600 }))].map(
        ({ lens }) => lens.fy,
      ),
    ).toEqual([600, 500]);
    expect(only(nerf({ distortion_params: [1, 2, 3, 0, 5, 6] })).lens.distortion.coefficients).toEqual([
      1, 2, 5, 6, 3,
    ]);
    expect(only([textFile('t.json', `// by instant-ngp\n${textOf(nerf()[0])}`)]).position).toEqual([0, 0, 5]);
  });

  test('brings its binary point cloud', () => {
    const properties = [
      'float x',
      'float y',
      'float z',
      'float nx',
      'uchar red',
      'uchar green',
      'uchar blue',
    ].map((text) => `property ${text}\n`);
    const { bytes } = textFile(
      '',
      `ply\nformat binary_little_endian 1.0\nelement vertex 1\n${properties.join('')}end_header\n`,
    );
    const cloud = {
      name: 'pc.ply',
      bytes: Uint8Array.of(...bytes, ...new Uint8Array(Float32Array.of(1, 2, 3, 9).buffer), 4, 5, 6),
    };
    expect(readCameras([...nerf({ ply_file_path: 'sub/pc.ply' }), cloud]).points).toBeNear([
      1, 2, 3, 4, 5, 6,
    ]);
  });
});

test("a glTF camera is moved by its parent's scale, and not scaled by it", () => {
  const camera = only(
    gltf([
      { scale: [0.01, 0.01, 0.01], children: [1] },
      { camera: 0, translation: [0, 0, 500] },
    ]),
  );
  expect([project(camera, [0, 0, 0]), camera.lens.far]).toBeNear([960, 540, 5, Infinity]);
});

describe('a calibration', () => {
  test('with four terms is said to be ambiguous, unless the caller knows', () => {
    expect(readCameras(opencv([1, 2, 3, 4])).warnings).toEqual([expect.stringContaining('ambiguous')]);
    expect(only(opencv([1, 2, 3, 4]), { fisheye: true }).lens.distortion.model).toBe('fisheye');
  });

  test('of a stereo pair gives two cameras', () => {
    const matrices = [
      ['M1', 3, K],
      ['M2', 3, K],
      ['R', 3, [0, 0, 1, 0, 1, 0, -1, 0, 0]],
      ['T', 3, [0, 0, 2]],
    ];
    const files = [
      textFile('pair.yml', `%YAML:1.0\n${matrices.map((matrix) => yamlMatrix(...matrix, true)).join('')}`),
    ];
    const [, { name, camera }] = readCameras(files, { imageSize: [640, 480] }).cameras;
    expect(name).toBe('pair 2');
    expect([camera.position, camera.forward]).toBeNear([2, 0, 0, -1, 0, 0]);
  });

  test('from a live message is raw by default, cropped and binned', () => {
    const roi = { x_offset: 100, y_offset: 40, width: 400, height: 300 };
    const message = {
      width: 640,
      height: 480,
      k: Float64Array.from(K),
      d: [0.1, 0, 0, 0],
      distortion_model: 'equidistant',
      roi,
      binning_x: 2,
      binning_y: 2,
    };
    expect(fromCameraInfo(message).lens).toMatchObject({
      fx: 250,
      cx: 110,
      cy: 100,
      width: 200,
      distortion: { model: 'fisheye' },
    });
    expect(() => fromCameraInfo({ ...message, k: Array(9).fill(0) })).toThrow('not calibrated');
    expect(() => fromCameraInfo({ ...message, distortion_model: 'omni' })).toThrow("got 'omni'");
  });
});

test('a list of cameras saved in format version 1 still opens', () => {
  const convention = {
    world: 'RDF',
    node: 'RDF',
    view: 'RDF',
    depth: 'zero-to-one',
    reversedDepth: false,
    clipYDown: false,
  };
  const distortion = { model: 'fisheye', coefficients: [0, 0, 0, 0] };
  const lens = {
    kind: 'calibrated',
    fx: 500,
    fy: 500,
    cx: 320,
    cy: 240,
    width: 640,
    height: 480,
    pixelCenter: 0.5,
    distortion,
    near: 1,
    far: null,
  };
  const view = {
    position: [0, 0, -1],
    orientation: [0, 0, 0, 1],
    distance: 1,
    lens,
    viewport: [640, 480],
    worldUp: [0, -1, 0],
  };
  const camera = { format: 'eyepoint-camera', version: 1, convention, ...view, movement: 'aircraft' };
  const saved = {
    format: 'eyepoint-cameras',
    version: 1,
    cameras: [{ name: 'a', camera }],
    points: { positions: [1, 0, 0], colors: [1, 2, 3] },
  };
  const { cameras, points } = readCameras(json(saved));
  expect(project(cameras[0].camera, points.positions)).toBeNear([320 + (500 * Math.PI) / 4, 240, 1]);
  expect(() => readCameras(json({ ...saved, version: 2 }))).toThrow('version must be 1');
});

const lyingCount = filesAs('colmap-binary').map((file) =>
  file.name === 'points3D.bin' ? { ...file, bytes: file.bytes.with(6, 1) } : file,
);

test.each([
  [[textFile('a.json', '')], 'a.json: it is empty'],
  [[textFile('a.txt', 'hello')], 'a.txt: no cameras were recognised'],
  [[textFile('a.json', '{\n"frames": [\n{')], 'a.json, line 3: it ends too early'],
  [[textFile('a.json', '['.repeat(1e6))], 'nested deeper than the limit of 64'],
  [[textFile('a.yml', `%YAML:1.0\nK: ${'['.repeat(1e6)}`)], 'a.yml, line 2: it is nested deeper'],
  [[textFile('a.yml', `%YAML:1.0\n${' '.repeat(5e6)}`)], 'larger than the limit of 4 MB'],
  [colmap().slice(1), 'images.txt: a COLMAP model also needs cameras.txt'],
  [
    colmap({ cameras: '# one\n1 Fovea 640 480 1 1 1 1 1' }),
    'cameras.txt, line 2: the camera model Fovea is unknown',
  ],
  [
    colmap({ cameras: '1 PINHOLE 640 480 500,5 500,5 320 240' }),
    'PINHOLE takes 4 parameters, and there are 6',
  ],
  [colmap({ images: '1 1 0 0 0 0 0 5 2 a' }), 'images.txt, line 1: camera 2 is not in the cameras file'],
  [
    colmap({ images: '1 1 0 0 0 0 0 5 1 a\n2 1 0 0 0 0 0 5 1 b' }),
    "images.txt, line 2: this should be the image's second line",
  ],
  [colmap({ images: '1 0 0 0 0 0 0 5 1 a' }), 'the rotation must be non-zero'],
  [colmap({ points3D: '1 0 0 0 255 255' }), 'points3D.txt, line 1: the line ends where a colour should be'],
  [lyingCount, /points3D.bin, offset 8: it declares 2814749767106\d\d points and has only/],
  [nerf({ fl_x: '500' }), 'any.json, line 4, fl_x: Invalid input: expected number, received string'],
  [nerf({}, { transform_matrix: undefined }), 'frames[0]: it has no transform_matrix'],
  [nerf({}, { transform_matrix: POSE.with(0, [-1, 0, 0, 0]) }), 'the rotation is a mirror image'],
  [nerf({}, { transform_matrix: POSE.with(3, [1, 2, 3, 1]) }), 'it may be transposed'],
  [gltf([{ camera: 0, children: [1] }, { children: [0] }]), 'its ancestors form a cycle'],
  [opencv([0, 0, 'x', 0, 0]), 'c.yml, line 23, DistCoeff.data[2]: this should be a number, and is "x"'],
  [[...nerf(), ...opencv([0, 0, 0, 0, 0])], 'c.yml: it is opencv and any.json is nerf; give one at a time'],
])('bad input is refused with its place and cause: %#', (files, message) => {
  expect(() => readCameras(files)).toThrow(message);
});

test.each([...FORMATS, 'glb'])(
  'a cut or damaged %s file gives finite cameras or a FormatError that names it',
  (format) => {
    const clean =
      format === 'glb' ? writeCameras(scene.cameras, 'gltf', { binary: true }).files : filesAs(format);
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...new TextEncoder().encode('09-e.,:[]{}"\n &*#')));
    const edits = fc.array(fc.tuple(between(0, 0.999), byte), { maxLength: 3 });
    check(
      fc.nat(clean.length - 1),
      fc.option(between(0, 1), { nil: 1, freq: 2 }),
      edits,
      (index, kept, edits) => {
        const bytes = clean[index].bytes.slice(0, Math.round(kept * clean[index].bytes.length));
        for (const [where, value] of edits) bytes[Math.floor(where * bytes.length)] = value;
        let result;
        try {
          result = readCameras(clean.with(index, { ...clean[index], bytes }));
        } catch (error) {
          if (!(error instanceof FormatError)) throw error;
          expect(clean.some(({ name }) => error.message.startsWith(name))).toBe(true);
          return;
        }
        expect([
          result.cameras.map(({ camera }) => camera.viewProjectionMatrix()),
          result.points ?? [],
        ]).toBeAllFinite();
      },
    );
  },
);

test.each([
  [
    [...opencv([0, 0, 0, 0, 0]), textFile('cut.yaml', '%YAML:1.0\nimage_width: 6')],
    'passed over ("cut.yaml")',
  ],
  [
    opencv([0, 0, 0, 0, 0], yamlMatrix('translation_vector', 3, [1, 2, 3], true)),
    'translation_vector may be a pose',
  ],
  [nerf({ camera_model: 'EQUIRECTANGULAR' }), 'The lens has the model EQUIRECTANGULAR'],
  [opencv([0, 0, 0, 0, 0], 'k1: 0.1\n'), 'k1'],
  [colmap({ points3D: '' }), 'points3D.txt is empty'],
])('what is not read is reported: %#', (files, warning) => {
  expect(readCameras(files).warnings).toEqual([expect.stringContaining(warning)]);
});

test('both focal lengths come from the one level of a transforms.json that wins', () => {
  const { fx, fy } = only(
    nerf({ fl_x: undefined, camera_angle_x: 1, camera_angle_y: 0.5 }, { fl_x: 400 }),
  ).lens;
  expect([fx, fy]).toEqual([400, 400]);
});

test("a ROS calibration is one although it has OpenCV's tags", () => {
  const P = [400, 0, 300, -40, 0, 400, 200, 0, 0, 0, 1, 0];
  const matrices = {
    camera_matrix: K,
    distortion_coefficients: [0, 0, 0, 0, 0, 0],
    rectification_matrix: K,
    projection_matrix: P,
  };
  const text = Object.entries(matrices)
    .map(([key, data]) => yamlMatrix(key, 3, data, true))
    .join('');
  const camera = only([textFile('right.yml', text)], { image: 'rectified', imageSize: [640, 480] });
  expect([camera.lens.fx, camera.position]).toBeNear([400, 0.1, 0, 0]);
});
