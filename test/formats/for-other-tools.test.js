// What is round the geometry: the order of frames, lenses that trainers can read, and files that were cut.
import { project } from 'eyepoint';
import { readCameras, writeCameras } from 'eyepoint/formats';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { referenceCases, textFile, textOf, yamlMatrix } from '../support/camera-files.js';
import { jsonFiles, ring, shifted, transforms } from '../support/scans.js';

const xsOf = (cameras) => cameras.map(({ camera }) => camera.position[0]);
const through = (cameras, format, options) =>
  readCameras(writeCameras(cameras, format).files, options).cameras;
const linesOf = (cameras, format) => textOf(writeCameras(cameras, format).files[0]).trim().split('\n');
const poseFile = (name, x) =>
  textFile(
    `${name}.txt`,
    `${shifted(x)
      .map((row) => row.join(' '))
      .join('\n')}\n`,
  );

describe('frames', () => {
  const TWELVE = [...Array(12).keys()];
  const shuffled = ring(12)
    .map(({ name, camera }, i) => {
      camera.setPosition([i, 0, 0]);
      return { name, camera };
    })
    .sort((a, b) => a.name.localeCompare(b.name));

  test.each(['poses', 'kitti', 'tum', 'euroc', 'chan', 'nerfstudio-path'])(
    '%s has them in the order of time, or else of their names',
    (format) => {
      expect(xsOf(through(shuffled, format))).toBeNear(TWELVE);
      const backward = shuffled.map((named) => ({ ...named, time: 11 - named.camera.position[0] }));
      expect(xsOf(through(backward, format))).toBeNear(TWELVE.toReversed());
    },
  );

  test("LLFF has them in its loaders' order", () => {
    expect(xsOf(through(shuffled, 'llff'))).toBeNear([0, 1, 10, 11, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  test('a file for each is read in their natural order', () => {
    expect(xsOf(readCameras([...TWELVE].sort().map((i) => poseFile(i, i))).cameras)).toEqual(TWELVE);
  });

  test('one that was lost is named, and the others keep their numbers', () => {
    const lost = textFile('000001.txt', '-inf -inf -inf -inf\n'.repeat(4));
    const { cameras, warnings } = readCameras([lost, ...[0, 2, 3].map((i) => poseFile(`00000${i}`, i))]);
    expect(warnings.join()).toContain('left out ("000001")');
    expect(through(cameras, 'tum').map(({ time }) => time)).toEqual([0, 2, 3]);
    expect(linesOf(cameras, 'kitti').map((line) => line.split(' ').length)).toEqual([12, 12, 12]);
  });
});

test("a splat file's principal point is read and written back, and its other lens keys are named", () => {
  const [entry] = JSON.parse(linesOf(ring(1), 'splat').join(''));
  const { cameras, warnings } = readCameras(jsonFiles([{ ...entry, cx: 300, cy: 200, k1: 0.1 }]));
  for (const [{ camera }] of [cameras, through(cameras, 'splat')])
    expect(camera.lens).toMatchObject({ cx: 300, cy: 200 });
  expect(warnings.join()).toContain('The lens has k1');
});

describe('a stereo pair written for ROS', () => {
  const ROWS = { M1: 3, D1: 1, M2: 3, D2: 1, R: 3, T: 3, R1: 3, R2: 3, P1: 3, P2: 3 };
  function rectified(given, keys) {
    const text = keys.map((key) => yamlMatrix(key, ROWS[key], given[key], true)).join('');
    const scene = readCameras([textFile('pair.yml', `%YAML:1.0\n${text}`)], { imageSize: [640, 480] });
    const { files, warnings } = writeCameras(scene.cameras, 'ros');
    const [R, P] = ['rectification_matrix', 'projection_matrix'].map((key) =>
      files.map((file) => parse(textOf(file))[key].data),
    );
    return { R, P, warnings: [...scene.warnings, ...warnings] };
  }

  test.each(referenceCases('opencv-rectify'))("is rectified as by OpenCV's stereoRectify: %#", (given) => {
    const { R, P, warnings } = rectified(given, ['M1', 'D1', 'M2', 'D2', 'R', 'T']);
    const isCentre = (_, i) => i === 2 || i === 6;
    const parts = (matrices, isWanted) => matrices.map((matrix) => matrix.filter(isWanted));
    expect([R, parts(P, (x, i) => !isCentre(x, i))]).toBeNear(
      [given.R1, given.R2, parts([given.P1, given.P2], (x, i) => !isCentre(x, i))],
      1e-9,
    );
    for (const i of [2, 6]) expect(Math.abs(P[1][i] - given.P2[i])).toBeLessThan(1e-3);
    expect(warnings).toEqual([]);
  });

  test('keeps the rectification that its file has', () => {
    const [pair, other] = referenceCases('opencv-rectify');
    const { R1, R2, P1, P2 } = other;
    expect(rectified({ ...pair, R1, R2, P1, P2 }, Object.keys(ROWS))).toEqual({
      R: [R1, R2],
      P: [P1, P2],
      warnings: [],
    });
  });
});

describe('lenses in a transforms.json', () => {
  const written = (cameras) => JSON.parse(linesOf(cameras, 'nerf').join(''));
  const metashape = (type, terms) =>
    readCameras([
      textFile(
        'a.xml',
        `<document><chunk><sensors><sensor id="0" type="${type}"><calibration type="${type}" class="adjusted"><resolution width="640" height="480"/><f>500</f>${terms}</calibration></sensor></sensors><cameras><camera sensor_id="0" label="a"><transform>${shifted(0).flat().join(' ')}</transform></camera></cameras></chunk></document>`,
      ),
    ]).cameras;

  test('a panorama stays one, there and back', () => {
    const { cameras } = readCameras([textFile('cameras.txt', '1 EQUIRECTANGULAR 2000 1000 2000 1000\n')]);
    expect(written(cameras)).toMatchObject({
      camera_model: 'EQUIRECTANGULAR',
      latlong: true,
      fl_x: 1000,
      fl_y: 1000,
      cx: 1000,
    });
    expect(linesOf(through(cameras, 'nerf'), 'colmap-text').at(-1)).toBe(
      '1 EQUIRECTANGULAR 2000 1000 2000 1000',
    );
  });

  test.each([
    ['frame', '<k1>0.1</k1><k4>0.01</k4>', 'OPENCV', ['k4']],
    ['fisheye', '<k1>0.1</k1><p1>0.00001</p1>', 'OPENCV_FISHEYE', ['p1', 'p2']],
    ['equidistant_fisheye', '', 'OPENCV_FISHEYE', ['p1', 'p2']],
  ])('a %s with %s has only keys that both trainers read', (type, terms, model, absent) => {
    const cameras = metashape(type, terms);
    const file = written(cameras);
    // instant-ngp takes a lens for a pinhole unless one of its terms is set, in float32.
    expect([file.camera_model, absent.filter((key) => key in file), Math.fround(file.k1) !== 0]).toEqual([
      model,
      [],
      true,
    ]);
    const [before, after] = [cameras, through(cameras, 'nerf')].map(([{ camera }]) =>
      project(camera, [0.5, 0.3, 1]),
    );
    expect(Math.hypot(before[0] - after[0], before[1] - after[1])).toBeLessThan(0.05);
  });

  test('FISHEYE624 gives its poses, and goes back whole', () => {
    const lens = { camera_model: 'FISHEYE624', distortion_params: Array(12).fill(0.01) };
    const { cameras } = readCameras(jsonFiles(transforms(lens, {})));
    expect([cameras[0].otherLens, written(cameras)]).toMatchObject(['the model FISHEYE624', lens]);
  });
});

test("RealityCapture's t1 is OpenCV's p2", () => {
  const csv = '#name,x,y,alt,heading,pitch,roll,f,t1,t2\na.jpg,0,0,0,0,0,0,36,0.01,0\n';
  const [{ camera }] = readCameras([textFile('a.csv', csv)], { imageSize: [100, 100] }).cameras;
  // x' = x + t1 (r² + 2 x²), at x = 0.5.
  expect(project(camera, [0.5, 0, -1]).slice(0, 2)).toBeNear([100.75, 50]);
});

describe('a glTF animation', () => {
  const frames = (ys) =>
    ring(ys.length).map(({ name, camera }, time) => {
      camera.setPosition([0, ys[time], 0]);
      return { name, camera, time };
    });
  const ysOf = (cameras) => cameras.map(({ camera }) => camera.position[1]);

  test('keeps map coordinates', () => {
    const northings = [5400000.1, 5400000.2, 5400000.3, 5400000.4];
    expect(ysOf(through(frames(northings), 'gltf', { animation: true }))).toBeNear(northings, 1e-12);
  });

  test('is sampled at a rate that is given, although it is straight', () => {
    expect(ysOf(through(frames([0, 4, 8]), 'gltf', { animation: true, fps: 2 }))).toBeNear([0, 2, 4, 6, 8]);
  });

  function packed(view) {
    const bytes = new Uint8Array([
      ...new Uint8Array(Float32Array.of(0, 1).buffer),
      ...new Uint8Array(Int16Array.of(0, 0, 0, 32767, 0, -32768, 0, 0).buffer),
    ]);
    const file = {
      asset: { version: '2.0' },
      nodes: [{ camera: 0 }],
      cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
      animations: [
        {
          channels: [{ sampler: 0, target: { node: 0, path: 'rotation' } }],
          samplers: [{ input: 0, output: 1 }],
        },
      ],
      accessors: [
        { bufferView: 0, componentType: 5126, count: 2 },
        { bufferView: 0, byteOffset: 8, componentType: 5122, normalized: true, count: 2 },
      ],
      bufferViews: [{ buffer: 0, ...view }],
      buffers: [{ uri: 'shot%20%281%29.bin' }],
    };
    return readCameras([...jsonFiles(file, 'a.gltf'), { name: 'shot (1).bin', bytes }], { animation: true });
  }

  test('may have normalised integers, in a buffer whose name is encoded', () => {
    expect(packed().cameras.map(({ camera }) => camera.forward)).toBeNear([0, 0, -1, 0, 0, 1]);
  });

  test('names meshopt as what it cannot read', () => {
    expect(() => packed({ extensions: { EXT_meshopt_compression: {} } })).toThrow('compressed with meshopt');
  });
});

test.each(['colmap-text', 'opencv', 'ros', 'tum', 'kitti', 'euroc', 'chan', 'poses', 'nerf', 'splat'])(
  'a %s file that is cut inside its last line is never read wrongly in silence',
  (format) => {
    const { files } = writeCameras(
      ring(1, { distortion: { model: 'radial-tangential', coefficients: [0.11, 0.022, 0, 0.0033] } }).map(
        (named) => ({ ...named, time: 12.5 }),
      ),
      format,
    );
    const whole = readCameras(files);
    for (const file of files) {
      const text = textOf(file);
      // OpenCV's pose is several lines long.
      const start = Math.max(text.indexOf('extrinsic_parameters'), 0) || text.trimEnd().lastIndexOf('\n') + 1;
      for (let end = start + 1; end < text.length; end++) {
        let cut;
        try {
          cut = readCameras(
            files.map((other) => (other === file ? textFile(file.name, text.slice(0, end)) : other)),
          );
        } catch (error) {
          expect(error.name).toBe('FormatError');
          continue;
        }
        if (!cut.warnings.join().includes('cut short'))
          expect(JSON.stringify(cut.cameras), text.slice(start, end)).toBe(JSON.stringify(whole.cameras));
      }
    }
  },
);
