// Installs the tarball beside the oldest and the newest versions of its peers, and loads it in every way.
// The programs are in test/installed. Give 'oldest' or 'newest' to run only that.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from 'esbuild';
import send from 'send';
import { launchChromium } from './find-browsers.js';
import { entries, manifest, run, withTarball } from './scratch-project.js';

const { packages: locked } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const peers = Object.entries(manifest.peerDependencies);
const asLocked = (name) => `${name}@${locked[`node_modules/${name}`].version}`;
/** The first minor version that a range such as >=7 or >=0.150 allows. */
const lowestOf = ([name, range]) => `${name}@~${`${range.slice(2)}.0`.split('.', 2).join('.')}`;

const JEST = 'jest@30.5.2';
const VERSIONS = {
  oldest: [
    ...peers.map(lowestOf),
    ...['react-dom@~18.0', '@types/react@18.2.0', '@types/three@0.150.2', 'typescript@5.0.4', JEST],
  ],
  newest: [
    ...peers.map(([name]) => asLocked(name)),
    ...['react-dom', '@types/react', '@types/three', 'typescript'].map(asLocked),
    ...['three-stdlib', 'three-viewport-gizmo'].map(asLocked),
    ...['next@16.5.3', JEST],
  ],
};

async function loadInNode(project, isOldest) {
  // Old Babylon.js can be loaded only by a bundler.
  const outfile = join(project, 'engines.bundle.mjs');
  const options = { bundle: true, format: 'esm', platform: 'node', logLevel: 'error' };
  await build({ ...options, entryPoints: [join(project, 'engines.mjs')], outfile });
  run(project, 'node', outfile);

  const oneCopy =
    "import('eyepoint').then(({ Camera }) => console.log(Camera === require('eyepoint').Camera))";
  assert.equal(run(project, 'node', '-e', oneCopy), 'true\n');
  // Babylon.js, PlayCanvas and the newest three cannot themselves be required where ES modules cannot.
  const requirable = entries.filter(
    (entry) => !(isOldest ? /babylon|playcanvas/ : /babylon|playcanvas|three|-controls|react/).test(entry),
  );
  const requireAll = requirable.map((entry) => `require('${entry}');`).join('');
  run(project, 'node', '--no-experimental-require-module', '-e', requireAll);
  run(project, 'npx', 'jest', isOldest ? 'spec.cjs' : 'required.spec.cjs');
}

function compile(project, isOldest) {
  const common = ['--noEmit', '--strict', '--skipLibCheck', '--target', 'es2022', '--jsx', 'react-jsx'];
  const modules = isOldest ? { node: 'commonjs', node16: 'node16' } : { nodenext: 'nodenext' };
  for (const [resolution, module] of Object.entries({ ...modules, bundler: 'esnext' })) {
    // The libraries in newest.tsx have declarations that resolve only for a bundler.
    const files = !isOldest && resolution === 'bundler' ? ['typed.tsx', 'newest.tsx'] : ['typed.tsx'];
    run(project, 'npx', 'tsc', ...common, '--moduleResolution', resolution, '--module', module, ...files);
  }
}

/** Each page has its camera at a distance of 8 in a view 600 pixels high, and reports the camera's x. */
async function dragIn(browser, root, ...paths) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://page');
    send(request, pathname, { root }).pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  for (const path of paths) {
    const page = await browser.newPage();
    const [problems, requests] = [[], []];
    page.on('pageerror', ({ message }) => problems.push(message));
    page.on('request', (request) => request.url().includes('/eyepoint/') && requests.push(request.url()));
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    await page.locator('body[data-x]').waitFor({ state: 'attached' });
    await page.mouse.move(400, 300);
    await page.mouse.down();
    await page.mouse.move(550, 300, { steps: 3 });
    await page.mouse.up();
    await page.locator('body[data-x="-8.000"]').waitFor({ state: 'attached' });
    assert.deepEqual(problems, [], path);
    assert(requests.length <= 1, `${path} made ${requests.length} requests for the package`);
    await page.close();
  }
  server.close();
}

async function loadInPages(project, isOldest) {
  const [entry, outfile] = ['react.jsx', 'react.js'].map((name) => join(project, name));
  await build({ entryPoints: [entry], outfile, bundle: true, jsx: 'automatic', logLevel: 'error' });
  const browser = await launchChromium();
  const pages = [
    'script-tag.html',
    'import-map.html',
    'import-map-three.html',
    'react.html',
    'react.html?drei',
  ];
  await dragIn(browser, project, ...pages);
  if (!isOldest) {
    writeFileSync(join(project, 'next.config.js'), "module.exports = { output: 'export' };");
    run(project, 'npx', 'next', 'build');
    await dragIn(browser, join(project, 'out'), '');
  }
  await browser.close();
}

process.env.NEXT_TELEMETRY_DISABLED = '1';
await withTarball(async (scratch, tarball) => {
  for (const age of process.argv[2] ? [process.argv[2]] : Object.keys(VERSIONS)) {
    const project = join(scratch, age);
    cpSync('test/installed', project, { recursive: true });
    cpSync('test/support', join(project, 'support'), { recursive: true });
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    run(project, 'npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', tarball, ...VERSIONS[age]);
    for (const check of [loadInNode, compile, loadInPages]) await check(project, age === 'oldest');
    console.log(`It runs beside ${VERSIONS[age].join(', ')}.`);
  }
});
