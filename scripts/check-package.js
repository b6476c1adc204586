// Installs the package into empty projects, from the tarball and from git, with the newest npm, and uses it there.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { checkViewer } from './check-viewer.js';
import { entries, manifest, run, withTarball } from './scratch-project.js';

const root = resolve('.');
const tool = (name) => join(root, 'node_modules/.bin', name);

const USE = `
import { Camera, Controls, project } from 'eyepoint';
import { attach } from 'eyepoint/dom';

const camera = new Camera({ position: [0, 0, 5], target: [0, 0, 0], viewport: [800, 600] });
const controls = new Controls(camera, { smoothing: 0 });
controls.pan(100, 0);
controls.update(0);
console.log(typeof attach, Math.round(project(camera, [0, 0, 0])[0]));
`;

async function tryInstalled(scratch, name, ...source) {
  const project = join(scratch, name);
  const write = (file, text) => writeFileSync(join(project, file), text);
  mkdirSync(project);
  write('package.json', '{ "type": "module", "private": true }');
  run(project, 'npx', '--yes', 'npm@latest', 'install', '--no-audit', '--no-fund', ...source);
  const installed = readdirSync(join(project, 'node_modules'));
  assert.deepEqual(
    installed.filter((folder) => !folder.startsWith('.')),
    ['eyepoint'],
  );

  write('use.js', USE);
  assert.equal(run(project, 'node', 'use.js').trim(), 'function 500');
  const lib = { entry: 'use.js', formats: ['es'], fileName: 'bundle' };
  const [{ output }] = await build({ root: project, configFile: false, logLevel: 'error', build: { lib } });
  const foreign = output[0].moduleIds.filter((id) =>
    /node_modules\/(?!eyepoint\/dist\/(?!adapters|formats|vendor\/(?!gl-matrix)))/.test(id),
  );
  assert.deepEqual(foreign, [], 'the core pulls in an engine or a parser');
  assert.equal(run(project, 'node', 'dist/bundle.js').trim(), 'function 500');

  const model = join(root, 'test/reference/colmap/txt');
  assert.equal(
    JSON.parse(run(project, 'node_modules/.bin/eyepoint', 'info', model, '--json')).cameras.length,
    3,
  );

  // Before the engines are there, the core's declarations must stand alone.
  const compile = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
  write('use.ts', USE);
  run(project, tool('tsc'), ...compile, 'use.ts');

  for (const peer of [...Object.keys(manifest.peerDependencies), '@types']) {
    mkdirSync(dirname(join(project, 'node_modules', peer)), { recursive: true });
    symlinkSync(join(root, 'node_modules', peer), join(project, 'node_modules', peer));
  }
  const everything = entries
    .map(
      (entry, i) =>
        `import * as entry${i} from '${entry}';\nconsole.log(Object.keys(entry${i}).length > 0);\n`,
    )
    .join('');
  for (const file of ['all.js', 'all.ts']) write(file, everything);
  assert.equal(run(project, 'node', 'all.js'), 'true\n'.repeat(entries.length));
  run(project, tool('tsc'), ...compile, '--skipLibCheck', 'all.ts');
  console.log(
    `From ${name}: ${entries.length} entry points resolve and type-check, and it runs in Node and through Vite.`,
  );
  return project;
}

/** A repository of the files as they are now, so that the check covers what is not yet committed. */
function commitCopy(scratch) {
  const copy = join(scratch, 'repository');
  cpSync(root, copy, {
    recursive: true,
    filter: (path) => !['node_modules', 'dist', '.git'].includes(basename(path)),
  });
  run(copy, 'git', 'init', '--quiet');
  run(copy, 'git', 'add', '--all');
  run(
    copy,
    'git',
    '-c',
    'user.name=check',
    '-c',
    'user.email=check@example.invalid',
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '-m',
    'Check',
  );
  return copy;
}

await withTarball(async (scratch, tarball) => {
  run(root, tool('publint'), 'run', '--strict', tarball);
  run(root, tool('attw'), tarball);
  assert.doesNotMatch(run(root, 'tar', '--list', '--file', tarball), /docs\/pictures/);
  // The locked packages that it builds with were fetched a moment ago, and need not be asked for again.
  const flags = ['--allow-git=root', '--prefer-offline'];
  await tryInstalled(scratch, 'git', ...flags, `git+${pathToFileURL(commitCopy(scratch))}`);
  await checkViewer(await tryInstalled(scratch, 'a tarball', tarball));
});
