import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { buildCommand } from '../support/command.js';
import { pngHeader } from '../support/in-folder.js';
import { scanFiles } from '../support/scans.js';

const COMMAND = buildCommand('jobs');
let folder;

function put(path, bytes) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  for (const { name, bytes } of scanFiles()) put(`scan/colmap/sparse/1/${name}`, bytes);
  for (let i = 0; i < 8; i++) put(`scan/images/${i}.jpg`, pngHeader(320, 240));
});
afterEach(() => rmSync(folder, { recursive: true }));

const run = (line, options) =>
  spawnSync(process.execPath, [COMMAND, ...line.split(' ')], { cwd: folder, encoding: 'utf8', ...options });
const result = (line) => JSON.parse(run(`${line} --json`).stdout);

test('the flag that check names mends the fault, and the output is where a trainer looks', () => {
  expect(run('check scan').status).toBe(1);
  expect(result('check scan')).toMatchObject({
    reprojectionError: expect.closeTo(0, 9),
    findings: [{ code: 'photograph-size', message: expect.stringContaining('--image-size auto') }],
  });
  expect(result('convert scan scan/transforms.json --image-size auto').to).toBe('nerf');
  const { frames } = JSON.parse(readFileSync(join(folder, 'scan/transforms.json')));
  expect(frames[0].file_path).toBe('images/0.jpg');
  expect(result('check scan --for nerfstudio')).toMatchObject({
    format: 'nerf',
    findings: [],
    warnings: [expect.stringContaining('passed over')],
  });
});

test('convert says when the photographs are not where a trainer will look', () => {
  expect(run('convert scan out --to nerf').stderr).toContain('--image-dir ../scan/images');
});

test('convert reports its transform, and the residual of aligning', () => {
  expect(result('convert scan big --to colmap-binary --scale 4 --center').transform[0][0]).toBe(4);
  const { transform, alignment } = result('convert big back.tum --align-to scan');
  expect([transform[0][0], alignment.residual, alignment.matched]).toBeNear([0.25, 0, 8], 1e-9);
});

test('poses take their lens from numbers or from a file', () => {
  run('convert scan poses.npy');
  expect(run('convert poses.npy transforms.json').stderr).toContain('--intrinsics');
  for (const lens of ['500,500,320,240', 'scan'])
    expect(result(`info poses.npy --intrinsics ${lens}`).cameras[0].camera.lens).toMatchObject({
      fx: 500,
      width: 640,
    });
});

test('a size that is not needed is said to be ignored', () => {
  expect(run('info scan --image-size 320x240').stderr).toContain('--downscale');
});

test.each([
  ['huge.json', 3e9, 512],
  ['cameras.bin', 2.2e9, 2000],
  ['cameras.xml', 4e8, 64],
])('%s is refused by name when it is too large, unread', (name, size, limit) => {
  put(name, '{');
  truncateSync(join(folder, name), size);
  expect(run(`info ${name}`).stderr).toContain(`${name}: it is larger than the limit of ${limit} MB`);
});

test('a destination that cannot be written is named, with the cause in words', () => {
  put('file', '');
  expect(run('convert scan file/a.tum').stderr).toMatch(
    /^error: file.a.tum: it could not be written: [a-z]+ /,
  );
});

test("the help and the output say where the intrinsics have the first pixel's centre, and it can be chosen", () => {
  put('a.tum', '0 0 0 0 0 0 0 1\n');
  const line = 'info a.tum --intrinsics 525,525,319.5,239.5';
  expect(run('info --help').stdout).toContain('--pixel-center');
  expect(run(line).stderr).toContain("first pixel's centre at 0.5");
  expect(result(`${line} --pixel-center 0`).cameras[0].camera.lens).toMatchObject({
    cx: 319.5,
    pixelCenter: 0,
    width: 640,
    height: 480,
  });
});

test("--force keeps a file's mode", () => {
  put('a.tum', 'old');
  chmodSync(join(folder, 'a.tum'), 0o600);
  expect(run('convert scan a.tum --force').status).toBe(0);
  expect(statSync(join(folder, 'a.tum')).mode & 0o777).toBe(0o600);
});

test.runIf(existsSync('/dev/full'))('output to a full disk is a failure', () => {
  const full = openSync('/dev/full', 'w');
  expect(run('info scan --json', { stdio: ['ignore', full, 'pipe'] }).status).toBe(1);
  closeSync(full);
});
