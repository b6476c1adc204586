import { Camera, createPath, project } from 'eyepoint';
import { FormatError, framesOf, pathOf, readCameras, writeCameras } from 'eyepoint/formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, check } from '../support/arbitraries.js';
import { textFile, textOf } from '../support/camera-files.js';
import { jsonFiles, posesOf, ring } from '../support/scans.js';

const read = (name, text, options) => readCameras([textFile(name, text)], options);
const timed = ring(6).map((named, i) => ({ ...named, time: i / 4 }));
/** At (1, 2, 3), looking along +X, with -Y up. */
const ROWS = ['0 0 1 1', '0 1 0 2', '-1 0 0 3', '0 0 0 1'];
const POSE = [1, 2, 3, 1, 0, 0, 0, -1, 0];

const TEXTS = {
  'cameras.xml': `<?xml version="1.0" encoding="UTF-8"?>
<document version="2.0.0"><chunk label="c" enabled="true">
<sensors><sensor id="0" type="frame"><resolution width="640" height="480"/>
<calibration type="frame" class="adjusted"><resolution width="640" height="480"/>
<f>500</f><cx>4</cx><cy>-2</cy><b1>1</b1><p1>0.01</p1></calibration></sensor></sensors>
<cameras><camera id="0" sensor_id="0" label="a &amp; b"><transform>0 0 1 0.5 0 1 0 1 -1 0 0 1 0 0 0 1</transform></camera>
<camera id="1" sensor_id="0" label="lost"/></cameras>
<transform><rotation>1 0 0 0 1 0 0 0 1</rotation><translation>0 0 1</translation><scale>2</scale></transform>
</chunk></document>`,
  'cameras.csv':
    '#name,x,y,alt,heading,pitch,roll,f,px,py,k1,k2,k3,k4,t1,t2\n"a, b.jpg",1,2,3,90,90,0,36,0.01,0,0,0,0,0,0,0\n',
  'camchain.yaml': `cam0:
  camera_model: pinhole
  intrinsics: [500, 510, 320, 240]
  distortion_model: equidistant
  distortion_coeffs: [0.1, 0, 0, 0]
  resolution: [640, 480]
cam1:
  T_cn_cnm1: [[1, 0, 0, -0.11], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
  camera_model: pinhole
  intrinsics: [500, 510, 320, 240]
  resolution: [640, 480]
`,
};

test.each([
  ['poses', 'a.pose.txt', ROWS.join('\n')],
  ['poses', 'three-rows.txt', ROWS.slice(0, 3).join('\n')],
  ['poses', 'line.txt', ROWS.join(' ')],
  ['poses', 'open3d.log', `0 0 1\n${ROWS.join('\n')}`],
  ['kitti', '04.txt', ROWS.slice(0, 3).join(' ')],
  [
    'tum',
    'groundtruth.txt',
    `# timestamp tx ty tz qx qy qz qw\n7.5 1 2 3 0 ${Math.SQRT1_2} 0 ${Math.SQRT1_2}`,
  ],
  ['metashape', 'cameras.xml', TEXTS['cameras.xml']],
])('%s: %s gives its pose', (format, name, text) => {
  const scene = read(name, text);
  expect(scene.format).toBe(format);
  expect(posesOf(scene.cameras)).toBeNear(POSE);
});

describe('bare poses', () => {
  test('say what was assumed, and can be read in another way', () => {
    expect(read('a.txt', ROWS.join('\n')).warnings.join()).toMatch(
      /assumed to be camera to world.*RDF.*no lens/,
    );
    const { cameras } = read('a.txt', ROWS.join('\n'), { direction: 'world-to-camera', axes: 'RUB' });
    expect(posesOf(cameras)).toBeNear([3, -2, -1, 1, 0, 0, 0, 1, 0]);
  });

  test('need a lens for a format that has one', () => {
    expect(() => writeCameras(read('a.txt', ROWS.join('\n')).cameras, 'nerf')).toThrow('--intrinsics');
    const { cameras } = read('a.txt', ROWS.join('\n'), { intrinsics: [500, 500, 320, 240] });
    expect(project(readCameras(writeCameras(cameras, 'nerf').files).cameras[0].camera, [3, 3, 3])).toBeNear([
      320, 490, 2,
    ]);
  });
});

test("Metashape's principal point is from the centre, and its tangential terms are swapped", () => {
  const { cameras, warnings } = read('cameras.xml', TEXTS['cameras.xml']);
  expect(cameras[0].camera.lens).toMatchObject({ fx: 501, fy: 500, cx: 324, cy: 238 });
  expect(cameras[0].camera.lens.distortion.coefficients.slice(2, 4)).toEqual([0, 0.01]);
  expect([cameras[0].name, warnings]).toEqual(['a & b', [expect.stringMatching(/not aligned.*lost/)]]);
});

test("RealityCapture's heading is clockwise from north, and its pitch is from straight down", () => {
  const [named] = read('cameras.csv', TEXTS['cameras.csv'], { imageSize: [600, 400] }).cameras;
  expect([posesOf([named]), named.camera.lens.fx, named.camera.lens.cx]).toBeNear([
    1, 2, 3, 1, 0, 0, 0, 0, 1, 600, 306,
  ]);
  expect(named.name).toBe('a, b.jpg');
});

test("RealityCapture's columns may be in any order", () => {
  const rows = ['f,roll,name,pitch,x,y,heading,alt', '36,0,a.jpg,90,1,2,90,3'];
  const { cameras } = read('sorted.csv', rows.join('\n'), { imageSize: [600, 400] });
  expect(posesOf(cameras)).toBeNear([1, 2, 3, 1, 0, 0, 0, 0, 1]);
});

test("Kalibr's chain places each camera after the last", () => {
  const [first, second] = read('camchain.yaml', TEXTS['camchain.yaml']).cameras;
  expect(first.camera.lens).toMatchObject({ cx: 320, pixelCenter: 0, distortion: { model: 'fisheye' } });
  expect(second.camera.position).toBeNear([0.11, 0, 0]);
});

test("LLFF's columns are down, right, back, centre, and then height, width and focal length", () => {
  const [{ camera }] = read('a.txt', ROWS.join('\n'), { intrinsics: [500, 500, 320, 240] }).cameras;
  const points = { positions: [3, 2, 3, 8, 2, 3, -9, 2, 3] };
  const [{ bytes }] = writeCameras([{ name: 'a', camera }], 'llff', { points }).files;
  expect(new Float64Array(bytes.slice(-17 * 8).buffer)).toBeNear([
    0, 0, -1, 1, 480, 1, 0, 0, 2, 640, 0, -1, 0, 3, 500, 2, 7,
  ]);
});

const WRITTEN = [['poses'], ['poses', true], ['kitti'], ['tum'], ['llff'], ['nerfstudio-path']];

test.each(WRITTEN)('%s gives back the poses, and the times or a warning: %#', (format, binary) => {
  const { files, warnings } = writeCameras(timed, format, { binary });
  const scene = readCameras(files);
  expect(scene.format).toBe(format);
  expect(posesOf(scene.cameras)).toBeNear(posesOf(timed));
  if (['poses', 'llff'].includes(format)) expect(warnings).toContain('The times were left out.');
  else expect(scene.cameras.map(({ time }) => time)).toBeNear(timed.map(({ time }) => time));
});

const CLEAN = [
  ...WRITTEN.map(([format, binary]) => writeCameras(timed, format, { binary }).files[0]),
  ...Object.entries(TEXTS).map(([name, text]) => textFile(name, text)),
  writeCameras(timed, 'gltf', { binary: true }).files[0],
];

test.each(CLEAN)(
  'a cut or damaged $name gives finite cameras or a FormatError that names it',
  ({ name, bytes: clean }) => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...new TextEncoder().encode('09-e.,:[]<>/"\n &#')));
    check(
      fc.option(between(0, 1), { nil: 1, freq: 2 }),
      fc.array(fc.tuple(between(0, 0.999), byte), { maxLength: 3 }),
      (kept, edits) => {
        const bytes = clean.slice(0, Math.round(kept * clean.length));
        for (const [where, value] of edits) bytes[Math.floor(where * bytes.length)] = value;
        try {
          expect(
            posesOf(readCameras([{ name, bytes }], { imageSize: [640, 480], animation: true }).cameras),
          ).toBeAllFinite();
        } catch (error) {
          if (!(error instanceof FormatError && error.message.startsWith(name))) throw error;
        }
      },
    );
  },
);

test('XML entities are not expanded, and pickles are not read', () => {
  const xml = TEXTS['cameras.xml'].replace('<document', '<!DOCTYPE d [<!ENTITY a "aaaa">]><document');
  expect(() => read('cameras.xml', xml)).toThrow(/cameras.xml.*DOCTYPE/);
  const { name, bytes } = CLEAN[1];
  const at = Buffer.from(bytes).indexOf("'<f8'");
  const pickled = bytes.slice();
  pickled.set(Buffer.from("'|O' "), at);
  expect(() => readCameras([{ name, bytes: pickled }])).toThrow('pickled objects');
});

describe('a path', () => {
  const keys = [
    [0, 1, 5],
    [5, 2, 0],
    [0, 3, -5],
  ].map((position, time) => ({ position, target: [0, 0, 0], time }));
  const path = createPath(new Camera({ viewport: [640, 480] }), keys);
  const frames = framesOf(path, { fps: 10 });

  test.each(['gltf', 'tum', 'kitti', 'nerfstudio-path', 'eyepoint-path'])(
    'goes out as %s and comes back',
    (format) => {
      const back = pathOf(readCameras(writeCameras(frames, format).files, { animation: true }).cameras);
      expect(back.duration).toBeNear(2, 1e-6);
      for (const time of [0, 0.7, 2])
        expect(back.viewAt(time).position).toBeNear(path.viewAt(time).position, 1e-6);
    },
  );

  test('is one animated camera in glTF', () => {
    const { cameras, animations } = JSON.parse(textOf(writeCameras(frames, 'gltf').files[0]));
    expect([cameras.length, animations[0].channels.map(({ target }) => target.path)]).toEqual([
      1,
      ['translation', 'rotation'],
    ]);
  });
});

test('a glTF camera under a mirrored or uneven scale is read, with a warning, and so is a second scene', () => {
  const { cameras, warnings } = readCameras(
    jsonFiles({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }, { nodes: [2] }],
      nodes: [{ scale: [-1, 2, 3], children: [1] }, { camera: 0, translation: [1, 1, 1] }, { camera: 0 }],
      cameras: [{ type: 'orthographic', orthographic: { xmag: -2, ymag: 1, znear: 0, zfar: 9 } }],
    }),
  );
  expect([cameras[0].camera.position, cameras[0].camera.forward]).toBeNear([-1, 2, 3, 0, 0, -1]);
  for (const word of [/scale/i, /xmag/, /scene/]) expect(warnings.join()).toMatch(word);
});
