import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { texturedObj } from '../test/support/meshes.js';
import { launchChromium } from './find-browsers.js';

const CASES = [
  [[], /^Courtyard · [\d,]+ triangles$/, false],
  [['wall.obj'], /^wall.obj · 2 triangles$/, true],
  [['cubes-draco.glb'], /^cubes-draco.glb · 24 triangles$/, true],
  [['scan'], /^scan · 3 cameras/, false],
  [['sheet.spz'], /^sheet\.spz · 300 splats/, true],
];

function isMuchRed(screenshot) {
  const { data } = PNG.sync.read(screenshot);
  const isRed = (r, i) => i % 4 === 0 && r > 60 && r > 3 * data[i + 1] && r > 3 * data[i + 2];
  return data.filter(isRed).length > 20_000;
}

/** Runs `eyepoint view` in a project that has installed the package, and looks at the page in Chromium. */
export async function checkViewer(project) {
  for (const { name, buffer } of texturedObj()) writeFileSync(join(project, name), buffer);
  cpSync('test/reference/cubes-draco.glb', join(project, 'cubes-draco.glb'));
  cpSync('test/reference/splats/sheet.spz', join(project, 'sheet.spz'));
  cpSync('test/reference/colmap/bin', join(project, 'scan/sparse/0'), { recursive: true });

  const browser = await launchChromium();
  for (const [paths, status, isRed] of CASES) {
    const server = spawn('node_modules/.bin/eyepoint', ['view', '--port', '0', ...paths], { cwd: project });
    try {
      const [printed] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
      const page = await browser.newPage();
      const problems = [];
      page.on('pageerror', ({ message }) => problems.push(message));
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      await page.goto(String(printed).match(/http\S+/)[0]);
      await page.getByRole('status').filter({ hasText: status }).waitFor();
      await page.evaluate(() => new Promise(requestAnimationFrame));
      assert.equal(isMuchRed(await page.screenshot()), isRed, `the picture of "${paths}" is wrong`);
      assert.deepEqual(problems, []);
      await page.close();
    } finally {
      server.kill();
    }
  }
  await browser.close();
  console.log(
    'The installed viewer opens its courtyard, a textured OBJ, a Draco GLB, splats and a COLMAP project.',
  );
}
