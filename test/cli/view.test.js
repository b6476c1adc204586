import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { buildCommand } from '../support/command.js';
import { chosenFiles, folderWith, photographedProject, under } from '../support/projects.js';
import { ring } from '../support/scans.js';

const COMMAND = buildCommand('view');
let folder;

function write(files, root = folder) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

write({ '../viewer/index.html': 'the page' }, dirname(COMMAND));
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'eyepoint-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

async function view(...args) {
  const server = spawn(process.execPath, [COMMAND, 'view', ...args], { cwd: folder });
  onTestFinished(() => server.kill());
  let warnings = '';
  server.stderr.on('data', (chunk) => {
    warnings += chunk;
  });
  const [printed] = await once(server.stdout, 'data');
  const [, port] = String(printed).match(/^Viewer: http:\/\/127\.0\.0\.1:(\d+)\/\n/);
  // Unlike fetch, this sends a path and a Host header as they are given.
  async function ask(path, headers) {
    const [response] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response');
    return {
      status: response.statusCode,
      type: response.headers['content-type'],
      body: await text(response),
    };
  }
  const { files, options } = JSON.parse((await ask('/given.json')).body);
  const paths = (isChosen) => files.filter((file) => file.isChosen === isChosen).map(({ path }) => path);
  return { port, ask, files, options, chosen: paths(true), referred: paths(false), warnings: () => warnings };
}

test('serves the page, the given files and what they refer to, and nothing else', async () => {
  write({
    'm/a #1 100%.gltf': {
      buffers: [{ uri: 'a%20b.bin' }],
      images: [{ uri: 'maps/ü.png' }, { uri: 'data:,' }],
    },
    'm/a b.bin': 'buffer',
    'm/maps/ü.png': 'image',
    'm/maps/other.png': 'private',
    'm/notes.txt': 'private',
  });
  const { ask, files, chosen, referred } = await view('m/a #1 100%.gltf');
  expect([chosen, referred]).toEqual([['a #1 100%.gltf'], ['a b.bin', 'maps/ü.png']]);
  expect((await ask('/')).body).toBe('the page');
  for (const { url, size } of files) {
    const { status, type, body } = await ask(`/${url}`);
    expect([status, type, Buffer.byteLength(body)]).toEqual([200, 'application/octet-stream', size]);
  }
  for (const path of ['notes.txt', 'files/notes.txt', 'files/maps/other.png', 'files/', 'files/maps/'])
    expect((await ask(`/${path}`)).status).toBe(404);
  for (const path of ['../cli/main.mjs', '%2e%2e/cli/main.mjs'])
    expect((await ask(`/${path}`)).status).toBe(403);
});

test("follows an OBJ's libraries to their maps, as exporters spell them", async () => {
  write({
    'a.obj': '\ufeffmtllib my look.mtl second.MTL\r\nv 0 0 0\r\n',
    'my look.mtl': 'map_Kd -s 1 1 1 maps\\wood grain.png\r\n\tbump C:\\Users\\someone\\BUMP.png\r\n',
    'second.mtl': 'map_Kd missing.png\n',
    'maps/wood grain.png': '',
    'bump.png': '',
  });
  expect((await view('a.obj')).referred).toEqual([
    'my look.mtl',
    'maps/wood grain.png',
    'bump.png',
    'second.mtl',
  ]);
});

test('serves nothing that a reference or a link reaches outside the folder, unless it is named too', async () => {
  write({
    'm/a.gltf': {
      buffers: [{ uri: '../up.bin' }, { uri: join(folder, 'absolute.bin') }, { uri: 'link.bin' }],
    },
    'up.bin': '',
    'absolute.bin': '',
    'linked.bin': '',
  });
  symlinkSync(join(folder, 'linked.bin'), join(folder, 'm/link.bin'));
  const alone = await view('m/a.gltf');
  expect(alone.referred).toEqual([]);
  await expect.poll(() => alone.warnings().match(/lies outside its folder/g)).toHaveLength(3);
  expect((await view('m/a.gltf', 'up.bin')).chosen).toEqual(['m/a.gltf', 'up.bin']);
});

test('takes the meshes and camera files of a folder, and leaves its other files', async () => {
  cpSync('test/reference/colmap/bin', join(folder, 'scan/sparse/0'), { recursive: true });
  write({
    'scan/fused.ply': '',
    'scan/._fused.ply': '',
    'scan/keys.json': { key: 1 },
    'scan/notes.yaml': 'a: 1',
  });
  const { chosen, options } = await view('scan', '--image-size', '8x6');
  expect(chosen).toEqual(expect.arrayContaining(['scan/fused.ply', 'scan/sparse/0/images.bin']));
  expect(chosen.filter((path) => !/^scan\/(fused\.ply|sparse\/0\/\w+\.bin)$/.test(path))).toEqual([]);
  expect(options).toEqual({ imageSize: [8, 6] });
});

test('answers only to the names of loopback', async () => {
  const { ask, port, files } = await view();
  expect(files).toEqual([]);
  expect((await ask('/given.json', { host: `localhost:${port}` })).status).toBe(200);
  expect((await ask('/given.json', { host: `localhost.example.invalid:${port}` })).status).toBe(403);
});

test('a file that goes away gets a 404, and the server stays', async () => {
  write({ 'a.stl': 'solid' });
  const { ask } = await view('a.stl');
  rmSync(join(folder, 'a.stl'));
  expect([(await ask('/files/a.stl')).status, (await ask('/given.json')).status]).toEqual([404, 200]);
});

test('a second viewer finds a free port, and bad arguments fail with their cause', async () => {
  const { port } = await view();
  expect((await view()).port).not.toBe(port);
  write({ 'empty/notes.txt': '' });
  for (const [args, cause] of [
    [['--port', port], `port ${port} is in use`],
    [['--port', '70000'], 'It should be from 0 to 65535'],
    [['nowhere.obj'], 'nowhere.obj: there is no such file or folder'],
    [['empty'], 'empty: the folder holds no'],
  ]) {
    const result = spawnSync(process.execPath, [COMMAND, 'view', ...args], { cwd: folder, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  }
});

test('a mesh that is a link out of the folder is not served, and that is said', async () => {
  write({ 'm/own.stl': 'solid', 'private.stl': 'private' });
  symlinkSync(join(folder, 'private.stl'), join(folder, 'm/link.stl'));
  const { ask, chosen, warnings } = await view('m');
  expect([chosen, (await ask('/files/m/link.stl')).status]).toEqual([['m/own.stl'], 404]);
  await expect.poll(warnings).toContain('link.stl leads outside its folder');
});

test('a served folder that is replaced by a file or a link gets a 404, and the server stays', async () => {
  write({ 'm/a.stl': 'solid', 'elsewhere/a.stl': 'private' });
  const { ask } = await view('m');
  for (const replace of [
    () => write({ m: '' }),
    () => symlinkSync(join(folder, 'elsewhere'), join(folder, 'm')),
  ]) {
    rmSync(join(folder, 'm'), { recursive: true });
    replace();
    expect([(await ask('/files/m/a.stl')).status, (await ask('/given.json')).status]).toEqual([404, 200]);
  }
});

test("takes a trainer's last cloud, and says what it passed over", async () => {
  const [cameras] = chosenFiles(ring(3), 'splat');
  const clouds = [
    'input.ply',
    ...[7000, 30000].map((step) => `point_cloud/iteration_${step}/point_cloud.ply`),
  ];
  write(Object.fromEntries(clouds.map((path) => [`out/${path}`, 'ply'])));
  write({ 'out/cameras.json': String(cameras.buffer) });
  const { chosen, warnings } = await view('out');
  expect(chosen).toEqual([`out/${clouds[2]}`, 'out/cameras.json']);
  await expect.poll(warnings).toMatch(/Passed over: .*input.ply.*iteration_7000/);
});

test('serves the photographs that a camera file names, and no others', async () => {
  const { files, images } = photographedProject();
  const project = folderWith({ ...files, 'images/private.png': '' });
  for (const path of [project, join(project, 'sparse/0')]) {
    const { ask, files } = await view(path);
    const photographs = files.filter(({ isChosen }) => !isChosen);
    expect(photographs.map(({ path }) => path.split('/').pop())).toEqual(images.map(({ name }) => name));
    expect((await ask(`/${photographs[0].url}`)).status).toBe(200);
  }
});

test('serves the photographs of a model that has a .gltf mesh beside it', async () => {
  const { files, images } = photographedProject();
  const { referred } = await view(folderWith({ ...files, 'mesh.gltf': '{"asset":{"version":"2.0"}}' }));
  expect(referred).toEqual(images.map(({ name }) => `scan/images/${name}`));
});

test.each([
  ['with its splatting output', 'images/', ['scan', 'gs']],
  ['that has only smaller copies', 'images_4/', ['scan']],
  ["from its model's own folder", 'images/', ['scan/sparse/0']],
])('serves the photographs of a project %s', async (_, images, paths) => {
  const { cameras, model, images: photographs } = photographedProject();
  const root = folderWith({
    ...under('scan/sparse/0/', model),
    ...under(`scan/${images}`, photographs),
    ...under('gs/', chosenFiles(cameras, 'splat')),
  });
  const { referred } = await view(...paths.map((path) => join(root, path)));
  expect(referred).toEqual(photographs.map(({ name }) => `scan/${images}${name}`));
});
