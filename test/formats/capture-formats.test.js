// The files of scanning apps, photogrammetry tools, datasets and animation packages.
import { Camera, project } from 'eyepoint';
import { readCameras, writeCameras } from 'eyepoint/formats';
import fc from 'fast-check';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { between, check } from '../support/arbitraries.js';
import { referenceCases, textFile, textOf } from '../support/camera-files.js';
import { jsonFiles, posesOf, ring } from '../support/scans.js';

const only = (...args) => readCameras(...args).cameras[0];
const pixelOf = ({ camera }, point) => project(camera, point).slice(0, 2);

describe('EuRoC', () => {
  // The first pose of Machine Hall 01, and the calibration of its left camera (Burri et al., 2016).
  const HEADER =
    '#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z [], v_RS_R_x [m s^-1]';
  const ROW =
    '1403636580838555648,4.688319,-1.786938,0.783338,0.534108,-0.153029,-0.827383,-0.082152,-0.027876';
  const MOUNT = [
    0.0148655429818, -0.999880929698, 0.00414029679422, -0.0216401454975, 0.999557249008, 0.0149672133247,
    0.025715529948, -0.064676986768, -0.0257744366974, 0.00375618835797, 0.999660727178, 0.00981073058949, 0,
    0, 0, 1,
  ];
  const mount = (data) => `T_BS:\n  cols: 4\n  rows: 4\n  data: [${data}]\n`;
  const sensor = textFile(
    'mav0/cam0/sensor.yaml',
    `%YAML:1.0\nsensor_type: camera\n${mount(MOUNT)}resolution: [752, 480]\ncamera_model: pinhole\nintrinsics: [458.654, 457.296, 367.215, 248.375] #fu, fv, cu, cv\ndistortion_model: radial-tangential\ndistortion_coefficients: [-0.28340811, 0.07395907, 0.00019359, 1.76187114e-05]\n`,
  );
  const poses = (row) => textFile('mav0/truth/data.csv', `${HEADER}\n${row}\n`);

  test("the camera stands on the body where sensor.yaml says, with that file's lens", () => {
    const [, x, y, z, w, ...axis] = ROW.split(',').map(Number);
    const rotation = new Quaternion(...axis.slice(0, 3), w).normalize();
    const { elements } = new Matrix4()
      .compose(new Vector3(x, y, z), rotation, new Vector3(1, 1, 1))
      .multiply(new Matrix4(...MOUNT));
    const { camera, time } = only([poses(ROW), sensor]);
    expect([camera.position, camera.forward]).toBeNear([elements.slice(12, 15), elements.slice(8, 11)], 1e-9);
    expect(time).toBeCloseTo(1403636580.838556, 5);
    expect(camera.lens).toMatchObject({ cx: 367.215, pixelCenter: 0, width: 752 });
  });

  test("a tracked marker's own mount is taken out", () => {
    const marker = textFile('mav0/truth/sensor.yaml', `sensor_type: pose\n${mount(MOUNT)}`);
    expect(only([poses('0,1,2,3,1,0,0,0,0'), marker, sensor]).camera.position).toBeNear([1, 2, 3], 1e-9);
  });

  test('what is written comes back, with whole nanoseconds', () => {
    const cameras = ring(3, { distortion: { model: 'fisheye', coefficients: [0.1, 0, 0, 0] } }).map(
      (named, i) => ({ ...named, time: 1600000000 + i / 20 }),
    );
    const { files } = writeCameras(cameras, 'euroc');
    expect(textOf(files[0]).split('\n')[2]).toMatch(/^1600000000050000000,/);
    const back = readCameras(files).cameras;
    expect(back.map((named) => pixelOf(named, [1, 1, 0]))).toBeNear(
      cameras.map((named) => pixelOf(named, [1, 1, 0])),
      1e-9,
    );
  });
});

test.each([
  ['#timestamp [ns],px,py,pz,q_w,q_x,q_y,q_z', '1600000000000000000,1,2,3,1,0,0,0'],
  ['ts (ns),tx (m),ty (m),tz (m),qx,qy,qz,qw', '1600000000000000000,1,2,3,0,0,0,1'],
  ['time,x,y,z,Q W,Q X,Q Y,Q Z\n# from the left camera', '1600000000,1,2,3,1,0,0,0'],
  ['# time qw qx qy qz x y z', '1600000000 1 0 0 0 1 2 3'],
  ['time_ms x y z qx qy qz qw', '1600000000000 1 2 3 0 0 0 1'],
  ['# ground truth', '1600000000000000000.000000 1 2 3 0 0 0 1'],
  ['', '1600000000000000 1 2 3 0 0 0 1'],
])('a trajectory under "%s" is read as it says of itself', (header, row) => {
  const { camera, time } = only([textFile('a.csv', `${header}\n${row}\n`)]);
  expect([time, camera.position, camera.orientation]).toBeNear([1600000000, 1, 2, 3, 0, 0, 0, 1]);
});

describe('.chan', () => {
  test.each(referenceCases('blender-chan'))(
    'is read as Blender wrote it, in the order $order',
    ({ order, line, position, forward, up, fovY }) => {
      const { camera } = only([textFile('a.chan', line)], { rotationOrder: order });
      expect([camera.position, camera.forward, camera.up, 2 * Math.atan(540 / camera.lens.fy)]).toBeNear(
        [position, forward, up, fovY],
        2e-5,
      );
    },
  );

  test('gives back any pose, in any order, and at gimbal lock too', () => {
    const angle = fc.oneof(between(-180, 180), fc.constantFrom(0, 90, -90, 180));
    check(
      fc.tuple(fc.constantFrom('XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'), angle, angle, angle),
      ([rotationOrder, ...angles]) => {
        const { cameras } = readCameras(
          [textFile('a.chan', `1001 1 2 3 ${angles.join(' ')} 40\n1003 0 0 0 0 0 0 40\n`)],
          { rotationOrder },
        );
        const back = readCameras(writeCameras(cameras, 'chan', { rotationOrder }).files, {
          rotationOrder,
        }).cameras;
        expect(posesOf(back)).toBeNear(posesOf(cameras), 1e-7);
        expect(back.map(({ name }) => name)).toEqual(['001001', '001003']);
      },
    );
  });

  test('turns on past 90 and 180 degrees with no flip, and says which order it assumed', () => {
    const cameras = Array.from({ length: 40 }, (_, i) => ({
      name: '',
      time: i,
      camera: new Camera({ position: [0, 0, 0], target: [-Math.sin(i / 5), 0, -Math.cos(i / 5)] }),
    }));
    const { files, warnings } = writeCameras(cameras, 'chan');
    const angles = textOf(files[0])
      .trim()
      .split('\n')
      .map((line) => line.split('\t').slice(4, 7).map(Number));
    expect(angles).toBeNear(
      cameras.map((_, i) => [0, (i * 36) / Math.PI, 0]),
      1e-9,
    );
    expect(warnings.join()).toContain('XYZ was assumed');
  });
});

test("Polycam's and Record3D's cameras look down -Z, as ARKit's do", () => {
  const pose = Object.fromEntries(
    [0, 0, 1, 1, 0, 1, 0, 2, -1, 0, 0, 3].map((value, i) => [`t_${i >> 2}${i & 3}`, value]),
  );
  const polycam = only(
    jsonFiles({ width: 64, height: 48, fx: 50, fy: 50, cx: 30, cy: 20, ...pose }, '1000.json'),
  );
  const record3d = only(
    jsonFiles(
      {
        w: 64,
        h: 48,
        K: [50, 0, 0, 0, 50, 0, 30, 20, 1],
        fps: 60,
        poses: [[0, Math.SQRT1_2, 0, Math.SQRT1_2, 1, 2, 3]],
      },
      'metadata',
    ),
  );
  // Both are turned to look down -X, so a point that is up and toward -Z is up and to the right.
  for (const named of [polycam, record3d]) expect(pixelOf(named, [-4, 3, 2])).toBeNear([40, 10]);
  expect([polycam.name, record3d.name]).toEqual(['1000.jpg', '0.jpg']);
});

describe('Meshroom', () => {
  const strings = (numbers) => numbers.map(String);
  const transform = (rotation, center) => ({ rotation: strings(rotation), center: strings(center) });
  const TURNED = [0, 0, 1, 0, 1, 0, -1, 0, 0];
  const sfm = (version, lens, more, view) =>
    jsonFiles(
      {
        version: strings(version),
        views: [
          { poseId: '1', intrinsicId: '7', path: 'B:/photos/a.jpg', ...view },
          { poseId: '2', intrinsicId: '7', path: 'B:/photos/b.jpg' },
        ],
        intrinsics: [
          { intrinsicId: '7', width: '64', height: '48', distortionParams: strings([0.1, 0, 0]), ...lens },
        ],
        poses: [{ poseId: '1', pose: { transform: transform(TURNED, [1, 2, 3]) } }],
        ...more,
      },
      'cameras.sfm',
    );
  const OLD = { type: 'radial3', pxFocalLength: '50', principalPoint: ['30', '20'] };
  const NEW = { focalLength: '25', sensorWidth: '32', principalPoint: ['-2', '-4'] };

  test.each([
    [[1, 0, 0], OLD],
    [[1, 2, 3], { ...NEW, type: 'radial3' }],
    [[1, 2, 8], { ...NEW, type: 'pinhole', distortionType: 'radialk3', undistortionType: 'none' }],
  ])('version %j gives the same pixels', (version, lens) => {
    const { cameras, warnings } = readCameras(sfm(version, lens, { structure: '' }));
    // It looks down +X, with -Z to its right.
    expect(cameras.map((named) => pixelOf(named, [3, 2, 2]))).toBeNear([30 + 25 * 1.025, 20]);
    expect(warnings.join()).toContain('Views with no pose were left out ("B:/photos/b.jpg")');
  });

  test("a rig's camera stands at its sub-pose", () => {
    const rigs = [{ rigId: '4', subPoses: [{ pose: transform([1, 0, 0, 0, 1, 0, 0, 0, 1], [0, 0, 2]) }] }];
    const view = { rigId: '4', subPoseId: '0', isPoseIndependant: 'false' };
    expect(only(sfm([1, 0, 0], OLD, { rigs }, view)).camera.position).toBeNear([3, 2, 3]);
  });

  test('a file from before the reconstruction says so', () => {
    expect(() => readCameras(sfm([1, 0, 0], OLD, { poses: '' }))).toThrow('none of its 2 views has a pose');
  });
});

describe('OpenSfM', () => {
  test('a reconstruction projects by its documented model', () => {
    const lens = {
      projection_type: 'brown',
      width: 64,
      height: 48,
      focal_x: 0.75,
      focal_y: 0.5,
      c_x: 0.125,
      c_y: -0.25,
      k1: 0.1,
      p1: 0.01,
    };
    const shots = { 'a.jpg': { camera: 'c', rotation: [0, 0, Math.PI / 2], translation: [0, 0, 2] } };
    const { cameras, points } = readCameras(
      jsonFiles([
        { cameras: { c: lens }, shots, points: { 1: { coordinates: [0, -1, 0], color: [1, 2, 3] } } },
      ]),
    );
    // The point is at (1, 0, 2) before the camera.
    expect(pixelOf(cameras[0], points.positions)).toBeNear([40 + 48 * 0.5 * 1.025, 8 + 32 * 0.01 * 0.25]);
  });

  test("ODM's shots stand at their translation, and a survey's look down", () => {
    const properties = {
      filename: 'a.jpg',
      focal: 0.75,
      width: 64,
      height: 48,
      translation: [437106.5, 4572741.9, 340.5],
      rotation: [Math.PI, 0, 0],
    };
    const { camera } = only(
      jsonFiles({ type: 'FeatureCollection', features: [{ properties }] }, 'shots.geojson'),
    );
    expect([camera.position, camera.forward, camera.up, camera.lens.fx]).toBeNear([
      properties.translation,
      0,
      0,
      -1,
      0,
      1,
      0,
      48,
    ]);
  });
});

test.each([
  ['a.nvm', 'NVM_V3\n\n1\n', 'NVM'],
  ['bundle.out', '# Bundle file v0.3\n1 0\n', 'Bundler'],
  [
    'sfm_data.json',
    '{"sfm_data_version": "0.3", "views": [], "intrinsics": [], "extrinsics": []}',
    'OpenMVG',
  ],
  ['a.usda', '#usda 1.0\n', 'USD'],
  ['a.usdc', 'PXR-USDC\0\0', 'USD'],
  [
    'a.xml',
    '<document><chunk><cameras><camera label="a"/></cameras></chunk></document>',
    'none of its 1 cameras is aligned',
  ],
])('%s is refused as what it is', (name, text, what) => {
  expect(() => readCameras([textFile(name, text)])).toThrow(new RegExp(`^${name}: .*${what}`));
});
