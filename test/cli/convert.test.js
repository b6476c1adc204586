import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { referenceCases } from '../support/camera-files.js';
import { buildCommand } from '../support/command.js';

const COMMAND = buildCommand('convert');
let folder;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  cpSync('test/reference/colmap/bin', join(folder, 'my scan/sparse/0'), { recursive: true });
});
afterEach(() => rmSync(folder, { recursive: true }));

const eyepoint = (...args) =>
  spawnSync(process.execPath, [COMMAND, ...args], { cwd: folder, encoding: 'utf8' });
const info = (path) => JSON.parse(eyepoint('info', path, '--json').stdout);
const list = (path = '.') => readdirSync(join(folder, path)).sort();

test('info finds a model from its project folder or one of its files', () => {
  const { status, stdout, stderr } = eyepoint('info', 'my scan');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(
    /^colmap-binary: 3 cameras, \d+ points; world axes RDF\nframe_001.jpg\n {2}640 x 480, f 487.5, 496.25/,
  );
  expect(info('my scan/sparse/0/images.bin')).toEqual(info('my scan'));
});

test('convert keeps the points, and can turn the world', () => {
  expect(
    eyepoint('convert', 'my scan', 'out/transforms.json', '--to', 'nerf', '--world', 'blender').status,
  ).toBe(0);
  expect(list('out')).toEqual(['sparse_pc.ply', 'transforms.json']);
  const { format, cameras, pointCount } = info('out/transforms.json');
  const [x, y, z] = referenceCases('colmap')[0].center;
  expect([format, pointCount]).toEqual(['nerf', info('my scan').pointCount]);
  expect(cameras[0].camera.position).toBeNear([x, z, -y], 1e-9);
  eyepoint('convert', 'out', 'a.glb', '--to', 'gltf');
  expect(readFileSync(join(folder, 'a.glb'), 'latin1')).toMatch(/^glTF/);
});

test('convert overwrites nothing without --force, and with it leaves no stale frames', () => {
  mkdirSync(join(folder, 'out'));
  for (const name of ['images.txt', 'frames.txt', 'notes.txt'])
    writeFileSync(join(folder, 'out', name), 'mine');
  const args = ['convert', 'my scan', 'out', '--to', 'colmap-text'];
  expect(eyepoint(...args)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('images.txt already exists; use --force'),
  });
  expect(list('out').map((name) => readFileSync(join(folder, 'out', name), 'utf8'))).toEqual([
    'mine',
    'mine',
    'mine',
  ]);
  expect(eyepoint(...args, '--force').status).toBe(0);
  expect(list('out')).toEqual(['cameras.txt', 'images.txt', 'notes.txt', 'points3D.txt']);
});

test.each([
  [['info', 'nowhere'], 'nowhere: there is no such file or folder'],
  [['convert', 'my scan', 'out'], "required option '--to <format>'"],
  [['convert', 'my scan', 'out', '--to', 'fbx'], 'Allowed choices are chan, colmap-binary'],
  [['convert', 'my scan', 'out.yaml', '--to', 'ros'], 'this makes 3 files, so name a folder'],
  [['convert', 'my scan', `new/${'x'.repeat(253)}.j`, '--to', 'splat'], 'ENAMETOOLONG'],
  [['info', 'my scan', '--image-size', 'big'], 'It should be like 800x600'],
])('%j fails with its cause, and writes nothing', (args, cause) => {
  expect(eyepoint(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(list()).toEqual(['my scan']);
});

test('a name cannot give orders to the terminal', () => {
  const frames = [
    {
      file_path: '\u001b[2Jx',
      transform_matrix: [
        [1, 0, 0, 0],
        [0, 1, 0, 0],
        [0, 0, 1, 0],
      ],
    },
  ];
  writeFileSync(join(folder, 't.json'), JSON.stringify({ camera_angle_x: 1, frames }));
  expect(eyepoint('info', 't.json', '--image-size', '8x6').stdout).toContain('\n\\u001b[2Jx\n');
  expect(eyepoint('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('convert') });
});
