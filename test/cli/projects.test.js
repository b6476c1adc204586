// Whole folders, as the tools leave them: which files are chosen, what images are called, and what must not change.
import { symlinkSync } from 'node:fs';
import { adjustCameras, writeCameras } from 'eyepoint/formats';
import { describe, expect, test } from 'vitest';
import { filesUnder, inFolder, photographs } from '../support/in-folder.js';
import { cloudPly } from '../support/projects.js';
import { CLOUD, ring, scan, scanFiles, shifted, transforms } from '../support/scans.js';

const force = true;
const points = { positions: CLOUD.flat() };
const NAMES = ring().map(({ name }) => name);
const IMAGES = photographs(NAMES.map((name) => `images/${name}`));
const as = (format, folder = '', cameras = ring(), options = { points }) =>
  filesUnder(folder, writeCameras(cameras, format, options).files);
const namesOf = ({ cameras }) => cameras.map(({ name }) => name);
const firstOf = ({ cameras }) => cameras[0].camera;
const errorsOf = (findings) => findings.filter(({ level }) => level === 'error').map(({ code }) => code);

describe('a conversion that is run again', () => {
  test.each([
    ['a COLMAP model', as('colmap-text', 'sparse/0/'), 'transforms.json', {}],
    ['a transforms.json', as('nerf'), 'sparse/0', { to: 'colmap-binary' }],
    ['a loose file', as('splat'), 'transforms.json', {}],
    ['a loose file of the same format', as('splat'), 'out.json', { to: 'splat' }],
    ['a loose file, for a trajectory', as('splat'), 'out.tum', {}],
  ])('reads %s again, and not its own output', async (_, files, out, flags) => {
    const project = inFolder(files);
    const run = () =>
      project.convert('.', out, { ...flags, scale: 2, downscale: 2, force }).then(project.contents);
    expect(await run()).toEqual(await run());
  });

  test('does not replace a real reconstruction with a file that was made from it', async () => {
    const project = inFolder({ ...filesUnder('sparse/0/', scanFiles()), ...as('nerf') });
    await expect(project.convert('.', 'sparse/0', { to: 'colmap-text', force })).rejects.toThrow(
      'name the one to convert',
    );
  });
});

test.each([
  [
    'a backup',
    { ...as('nerf'), 'transforms_old.json': as('nerf')['transforms.json'] },
    'transforms.json',
    {},
  ],
  [
    'a larger model',
    { ...as('colmap-text', 'sparse/0/', ring(2)), ...as('colmap-text', 'sparse/1/') },
    'sparse/0',
    { to: 'colmap-binary' },
  ],
])('an output is not replaced by %s beside it', async (_, files, out, flags) => {
  await expect(inFolder(files).convert('.', out, { ...flags, force })).rejects.toThrow(
    'name the one to convert',
  );
});

test("a folder's variants are not joined as if they were splits or pieces", async () => {
  const variants = inFolder({ ...as('nerf'), 'transforms_big.json': as('nerf')['transforms.json'] });
  expect((await variants.read('.')).cameras).toHaveLength(8);
  const [tum] = Object.values(as('tum'));
  await expect(inFolder({ 'a.tum': tum, 'b.tum': tum }).read('.')).rejects.toThrow('several trajectories');
});

describe('side files', () => {
  test('of a file that the output is a link to are left alone', async () => {
    const { 'transforms.json': json, ...cloud } = as('nerf');
    const project = inFolder({ 'v1.json': json, ...cloud });
    symlinkSync('v1.json', project.at('transforms.json'));
    await project.convert('transforms.json', 'transforms.json', { scale: 10, force });
    expect((await project.read('v1.json')).points.positions[2]).toBeNear(1);
  });

  test("new points leave the source's PLY alone", async () => {
    const project = inFolder(as('nerf'));
    await project.convert('transforms.json', 'transforms_big.json', { scale: 10, force });
    const heights = ['transforms.json', 'transforms_big.json'].map(
      async (path) => (await project.read(path)).points.positions[2],
    );
    expect(await Promise.all(heights)).toBeNear([1, 10]);
  });

  test("a model that is scaled in place loses the trainer's cache of its points", async () => {
    const project = inFolder({
      ...as('colmap-text', 'sparse/0/'),
      'sparse/0/points3D.ply': cloudPly(CLOUD).buffer,
    });
    await project.convert('.', 'sparse/0', { to: 'colmap-text', scale: 10, force });
    expect(Object.keys(project.contents())).not.toContain('sparse/0/points3D.ply');
    expect((await project.read('.')).points.positions[2]).toBeNear(10);
  });

  test('old times do not outlive their poses', async () => {
    const project = inFolder({
      ...as(
        'kitti',
        '',
        ring().map((named, time) => ({ ...named, time })),
      ),
      ...as('splat'),
    });
    await project.convert('cameras.json', 'poses.txt', { to: 'kitti', force });
    expect(Object.keys(project.contents()).sort()).toEqual(['cameras.json', 'poses.txt']);
  });
});

describe('the photographs on disk', () => {
  const bare = ring().map((named, i) => ({ ...named, name: `${i}` }));
  const lens = { intrinsics: 'K.txt' };
  const K = { 'K.txt': '500 0 300\n0 500 200\n0 0 1\n' };

  test('give names their extensions, and the check knows when COLMAP would load none', async () => {
    const project = inFolder({ ...as('splat', '', bare), ...as('colmap-text', 'old/', bare), ...IMAGES });
    await project.convert('cameras.json', 'sparse/0', { to: 'colmap-binary' });
    expect(namesOf(await project.read('sparse/0'))).toEqual(NAMES);
    expect(errorsOf(await project.findings('old'))).toEqual(['photograph-names']);
  });

  test.each([
    ['labels', '0', 'images/100MEDIA/0.JPG', '100MEDIA/0.JPG'],
    ["another machine's paths", 'C:\\scan\\0.jpg', 'images/0.jpg', '0.jpg'],
  ])('are found from %s', async (_, name, path, wanted) => {
    const project = inFolder({ ...as('splat', '', [{ ...ring(1)[0], name }]), ...photographs([path]) });
    await project.convert('cameras.json', 'sparse/0', { to: 'colmap-binary' });
    expect(namesOf(await project.read('sparse/0'))).toEqual([wanted]);
  });

  test('are reached from another folder by the flag that is advised, and masks follow', async () => {
    const file = transforms({}, { file_path: 'images/cam0/0.jpg', mask_path: 'masks/0.png' });
    const project = inFolder({
      'transforms.json': JSON.stringify(file),
      ...photographs(['images/cam0/0.jpg']),
    });
    const { warnings } = await project.convert('.', 'out/transforms.json');
    const [, imageDir] = warnings.join().match(/--image-dir (\S+)\./);
    await project.convert('.', 'out/transforms.json', { imageDir, force });
    expect(JSON.parse(project.contents()['out/transforms.json']).frames).toMatchObject([
      { file_path: '../images/cam0/0.jpg', mask_path: '../masks/0.png' },
    ]);
  });

  test.each([
    [
      [0, 1, 2, 4, 5],
      [0, 1, 2, 3, 4],
      [0, 1, 2, 4],
    ],
    [
      [0, 1, 2, 3, 4, 5, 6],
      [0, 3, 6],
      [0, 3, 6],
    ],
  ])('of poses %j and numbered %j are paired by their numbers', async (poses, images, kept) => {
    const files = Object.fromEntries(poses.map((i) => [`pose/${i}.txt`, `${shifted(i).flat().join(' ')}\n`]));
    const project = inFolder({ ...files, ...K, ...photographs(images.map((i) => `color/${i}.jpg`)) });
    await project.convert('pose', 'transforms.json', lens);
    const { cameras } = await project.read('transforms.json');
    expect(cameras.map(({ name, camera }) => [name, camera.position[0]])).toEqual(
      kept.map((i) => [`color/${i}.jpg`, i]),
    );
  });

  test('give each camera its own size', async () => {
    const file = {
      camera_angle_x: Math.PI / 2,
      frames: ['a', 'b'].map((name, i) => ({ file_path: `./train/${name}`, transform_matrix: shifted(i) })),
    };
    const project = inFolder({
      'transforms_train.json': JSON.stringify(file),
      ...photographs(['train/a.png'], [64, 48]),
      ...photographs(['train/b.png'], [20, 30]),
    });
    expect((await project.read('.')).cameras.map(({ camera }) => [camera.viewport, camera.lens.fx])).toBeNear(
      [64, 48, 32, 20, 30, 10],
    );
  });

  test('fit the lenses, whatever their rounding', async () => {
    const odd = ring(8, { width: 65, height: 49, cx: 32.5, cy: 24.5 });
    const project = inFolder({
      ...as('colmap-text', 'sparse/0/', odd),
      ...photographs(Object.keys(IMAGES), [32, 24]),
    });
    await project.convert('.', 'transforms.json', { imageSize: 'auto' });
    expect(firstOf(await project.read('transforms.json')).lens).toMatchObject({
      width: 32,
      height: 24,
      cx: 16,
      cy: 12,
    });
  });

  test.each([
    ['their order', as('poses'), NAMES.map((_, i) => `images/frame_${i + 5}.png`)],
    [
      'their numbers, past a lost frame',
      { 'a.txt': `${[0, Number.NaN, 2].map((x) => shifted(x).flat().join(' ')).join('\n')}\n` },
      ['images/0.png', 'images/2.png'],
      ['images/1.png'],
    ],
    [
      'their times',
      { 'a.txt': [10, 10.005, 10.1, 10.2].map((time) => `${time} 0 0 0 0 0 0 1\n`).join('') },
      ['rgb/10.004.png', 'rgb/10.199.png'],
    ],
  ])('name bare poses by %s', async (_, files, names, others = []) => {
    const project = inFolder({ ...files, ...K, ...photographs([...names, ...others]) });
    await project.convert(Object.keys(files)[0], 'transforms.json', lens);
    const scene = await project.read('transforms.json');
    expect([namesOf(scene), firstOf(scene).lens]).toMatchObject([names, { cx: 300, width: 640 }]);
  });
});

test("a path for nerfstudio is in the trained model's world, whatever the dataset has had applied to it", async () => {
  const dataparser = {
    'dataparser_transforms.json': JSON.stringify({
      transform: [
        [1, 0, 0, -1],
        [0, 0, 1, 0],
        [0, -1, 0, 0],
      ],
      scale: 0.5,
    }),
  };
  // The second camera is at (1, 0, 0) in the file, and so was at (0, -1, 0).
  const applied_transform = [
    [0, -1, 0, 0],
    [1, 0, 0, 0],
    [0, 0, 1, 0],
  ];
  for (const [top, second] of [
    [{}, [0, 0, 0]],
    [{ applied_transform }, [-0.5, 0, 0.5]],
  ]) {
    const project = inFolder({ ...dataparser, 'transforms.json': JSON.stringify(transforms(top, {}, {})) });
    await project.convert('.', 'out/camera_path.json');
    expect((await project.read('out')).cameras.map(({ camera }) => camera.position)).toBeNear([
      -0.5,
      0,
      0,
      second,
    ]);
  }
});

test('points come from another file, and move with a transform from a third', async () => {
  const project = inFolder({
    ...as('splat'),
    'a.ply': cloudPly([[1, 2, 3]]).buffer,
    'm.txt': '2 0 0 1\n0 2 0 0\n0 0 2 0\n0 0 0 1\n',
  });
  await project.convert('cameras.json', 'out', { to: 'colmap-binary', points: 'a.ply', transform: 'm.txt' });
  expect([...(await project.read('out')).points.positions]).toEqual([3, 4, 6]);
});

test.each([
  [
    'polycam',
    {
      'keyframes/cameras/1.json': '{"t_00": 1}',
      'keyframes/corrected_cameras/1.json': JSON.stringify({
        width: 64,
        height: 48,
        fx: 50,
        fy: 50,
        cx: 32,
        cy: 24,
        ...Object.fromEntries(
          shifted(0)
            .flat()
            .map((value, i) => [`t_${i >> 2}${i & 3}`, value]),
        ),
      }),
    },
  ],
  [
    'euroc',
    {
      ...filesUnder('mav0/state_groundtruth_estimate0/', writeCameras(ring(), 'euroc').files.slice(0, 1)),
      ...filesUnder('mav0/cam0/', writeCameras(ring(), 'euroc').files.slice(1)),
    },
  ],
])("%s is found, with its lens, from its project's folder", async (format, files) => {
  const scene = await inFolder({ ...files, 'info.json': '{}' }).read('.');
  expect([scene.format, scene.cameras[0].hasNoLens]).toEqual([format, undefined]);
});

describe('check --for', () => {
  const model = (cameras, options) => ({ ...as('colmap-binary', 'sparse/0/', cameras, options), ...IMAGES });
  const far = adjustCameras({ cameras: ring(), points }, { transform: shifted(5400000) });
  const json = (top) => ({ 'transforms.json': JSON.stringify(transforms(top, {})), ...IMAGES });
  const WHOLE = { fl_y: 500, cx: 320, cy: 240 };

  test.each([
    ['colmap', [], model()],
    ['nerfstudio', [], model()],
    ['3dgs', [], model()],
    ['nerfstudio', [], json(WHOLE)],
    ['3dgs', ['lens-model'], model(scan().cameras, { points: scan().points })],
    ['nerfstudio', ['lens-model'], model(ring(8, { distortion: { model: 'fov', coefficients: [0.5] } }))],
    ['nerfstudio', ['lens-model'], json({ ...WHOLE, camera_model: 'FULL_OPENCV' })],
    ['nerfstudio', ['missing-keys'], json({})],
    ['3dgs', ['no-points'], model(ring(), {})],
    ['3dgs', ['stale-points'], { ...model(), 'sparse/0/points3D.ply': cloudPly([[1, 2, 3]]).buffer }],
    ['3dgs', ['large-coordinates'], model(far.cameras, { points: far.points })],
    ['3dgs', ['wrong-place'], { ...as('colmap-binary', 'sparse/'), ...IMAGES }],
    ['3dgs', ['wrong-place'], { ...as('colmap-binary', 'colmap/sparse/0/'), ...IMAGES }],
    ['colmap', ['missing-photographs'], { ...model(), 'images/0.jpg': '' }],
    [
      'colmap',
      ['photograph-names'],
      { ...model([{ ...ring(1)[0], name: 'a\\0.jpg' }], {}), ...photographs(['images/a/0.jpg']) },
    ],
    ['3dgs', ['wrong-format'], json(WHOLE)],
    ['colmap', ['missing-photographs'], as('colmap-binary')],
  ])('%s finds %j: %#', async (tool, codes, files) => {
    expect(errorsOf(await inFolder(files).findings('.', { for: tool }))).toEqual(codes);
  });
});
