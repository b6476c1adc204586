// Two promises that hold for every format.
import { basename, dirname, join, relative } from 'node:path';
import { adjustCameras, withImagePaths, writeCameras } from 'eyepoint/formats';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allWriters } from '../../src/formats/write.js';
import { filesUnder, inFolder, photographs } from '../support/in-folder.js';
import { cloudPly } from '../support/projects.js';
import { CLOUD, ring, shifted } from '../support/scans.js';

const FORMATS = allWriters().map(({ format }) => format.name);
const anyFormat = fc.constantFrom(...FORMATS);
const points = { positions: CLOUD.flat() };
const checkAsync = (arbitrary, holds, numRuns) => fc.assert(fc.asyncProperty(arbitrary, holds), { numRuns });
const isModel = (format) => format.startsWith('colmap');

test("applying a finding's remedy clears it", async () => {
  const mess = fc.record({
    format: fc.oneof(anyFormat, fc.constantFrom('colmap-text', 'colmap-binary', 'nerf')),
    tool: fc.constantFrom(undefined, 'colmap', 'nerfstudio', '3dgs'),
    name: fc.constantFrom('N.jpg', 'N', 'N.JPG', 'take N.jpg'),
    size: fc.constantFrom([640, 480], [320, 240], [213, 160], [214, 160], [1280, 960]),
    offset: fc.constantFrom(0, 5400000),
    folder: fc.constantFrom('sparse/0/', 'sparse/'),
    cache: fc.boolean(),
    reading: fc.constantFrom(
      {},
      {},
      { axes: 'RUB' },
      { axes: 'RDF' },
      { direction: 'camera-to-world' },
      { direction: 'world-to-camera' },
    ),
    distortion: fc.constantFrom(undefined, {
      model: 'radial-tangential',
      coefficients: [0.1, 0, 0, 0, 0.01],
    }),
  });
  const cleared = new Set();
  await checkAsync(
    mess,
    async ({ format, tool, name, size, offset, folder, cache, reading, distortion }) => {
      const named = ring(8, { distortion }).map(({ camera }, i) => ({ name: name.replace('N', i), camera }));
      const scene = adjustCameras({ cameras: named, points }, { transform: shifted(offset) });
      const { files } = writeCameras(
        withImagePaths(scene.cameras, { from: 'colmap-text', to: format }),
        format,
        { points: scene.points },
      );
      const given = {
        ...filesUnder(isModel(format) ? folder : '', files),
        ...(cache && isModel(format) && { [`${folder}points3D.ply`]: cloudPly([[1, 2, 3]]).buffer }),
        ...photographs(
          named.map(({ name }) => `images/${name.replace(/(\.jpg)?$/i, '.jpg')}`),
          size,
        ),
      };
      const path = isModel(format) ? folder : files.length > 2 ? '.' : files[0].name;
      const findings = await inFolder(given).findings(path, { for: tool, ...reading });

      for (const { code, remedy } of findings.filter(({ remedy }) => remedy)) {
        const project = inFolder(given);
        const { to = format, direction, axes, ...flags } = remedy;
        let after;
        if (direction || axes) after = await project.findings(path, { for: tool, ...reading, ...remedy });
        else {
          const out = isModel(to) ? 'sparse/0' : to === 'nerf' ? 'transforms.json' : 'mended/';
          const { files: written } = await project.convert(path, out, {
            ...reading,
            ...flags,
            to,
            force: true,
          });
          const main = relative(project.at('.'), written[0]);
          after = await project.findings(main, {
            for: tool,
            imageDir: out === 'mended/' ? project.at('images') : undefined,
          });
        }
        expect(
          after.map((finding) => finding.code),
          `${code} by ${JSON.stringify(remedy)}`,
        ).not.toContain(code);
        cleared.add(code);
      }
    },
    150,
  );
  expect([...cleared]).toEqual(expect.arrayContaining(['photograph-size', 'wrong-format']));
});

test('no conversion changes a file that its input, or another set in the folder, depends on', async () => {
  const set = fc.record({
    format: fc.oneof(anyFormat, fc.constantFrom('nerf', 'kitti', 'euroc')),
    isTimed: fc.boolean(),
  });
  const job = fc.record({
    sets: fc.array(set, { minLength: 1, maxLength: 3 }),
    to: fc.oneof(anyFormat, fc.constantFrom('nerf', 'kitti', 'euroc')),
    out: fc.constantFrom('new', 'input', 'folder'),
  });
  const camerasOf = ({ isTimed }, i) =>
    ring(3).map((named, k) => ({ ...named, ...(isTimed && { time: i + k }) }));
  await checkAsync(
    job,
    async ({ sets, to, out }) => {
      // The folder is filled as a user would fill it, one conversion after another.
      const project = inFolder(
        Object.fromEntries(
          sets.map((one, i) => [
            `sources/${i}.json`,
            writeCameras(camerasOf(one, i), 'eyepoint', { points: { positions: [i, 1, 2] } }).files[0].bytes,
          ]),
        ),
      );
      const nameFor = (format, stem) => {
        const { files } = writeCameras(ring(3), format);
        return isModel(format) || files.length > 2 ? 'work/' : `work/${stem}_${files[0].name}`;
      };
      const mains = [];
      for (const [i, { format }] of sets.entries())
        await project.convert(`sources/${i}.json`, nameFor(format, i), { to: format }).then(
          ({ files }) => mains.push(join('work', basename(files[0]))),
          (error) => expect(error.message).toMatch(/already exists/),
        );
      const read = (main) =>
        project
          .read(main, { animation: true })
          .then(({ cameras, points }) => JSON.stringify([cameras, points]));
      const [before, contents] = [await Promise.all(mains.map(read)), project.contents()];

      const target = { new: nameFor(to, 'new'), input: mains[0], folder: 'work/' }[out];
      const result = await project
        .convert(mains[0], target, { to, scale: 10, force: true })
        .catch(() => undefined);
      if (!result) {
        expect(project.contents()).toEqual(contents);
        return;
      }
      const named = result.files.map((path) => join(basename(dirname(path)), basename(path)));
      const isReplaced = (main) => main === target || (target === 'work/' && named.includes(main));
      for (const [i, main] of mains.entries())
        if (!isReplaced(main)) expect(await read(main), main).toBe(before[i]);
    },
    150,
  );
});
