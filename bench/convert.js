// Converts large files of two sizes with the command, each in a fresh process so that its peak memory is its own.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TRACK_LENGTH = 6;
/** Loaded before the command, to report on it. */
const PROBE = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS * 1024))`;

/** By way of a shell: a process inherits the peak memory of the one that forks it. */
function run(...words) {
  const start = performance.now();
  const { status, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', ...words], { encoding: 'utf8' });
  return { status, time: performance.now() - start, peak: Number(stderr.match(/^peak (\d+)/m)?.[1]) };
}

const eyepoint = (...words) => run(process.execPath, '--import', PROBE, 'dist/cli/main.js', ...words);

function medianOf(measure) {
  const runs = Array.from({ length: 3 }, measure).sort((a, b) => a.time - b.time);
  assert.deepEqual(
    runs.map(({ status }) => status),
    [0, 0, 0],
  );
  return runs[1];
}

/** Each point is seen in six images, and half of an image's features belong to no point. */
function writeTextModel(folder, imageCount, pointCount) {
  const features = Array.from({ length: imageCount }, () => []);
  const points = Array.from({ length: pointCount }, (_, id) => {
    const track = Array.from({ length: TRACK_LENGTH }, (_, k) => {
      const image = (id + 7 * k) % imageCount;
      return `${image + 1} ${features[image].push(`${id % 640} ${id % 480} ${id + 1}`, '5 5 -1') - 2}`;
    });
    return `${id + 1} ${Math.sin(id)} ${Math.cos(id)} 9 128 128 128 0.5 ${track.join(' ')}`;
  });
  const images = features.map((own, i) => `${i + 1} 1 0 0 0 ${i} 0 0 1 ${i}.jpg\n${own.join(' ')}`);
  const cameras = ['1 SIMPLE_RADIAL 640 480 500 320 240 0.01'];
  for (const [name, lines] of Object.entries({ cameras, images, points3D: points }))
    writeFileSync(join(folder, `${name}.txt`), `${lines.join('\n')}\n`);
}

function measureModel(folder, imageCount, pointCount) {
  const [model, out] = ['model', 'out'].map((name) => join(folder, name));
  writeTextModel(folder, imageCount, pointCount);
  eyepoint('convert', join(folder, 'images.txt'), model, '--to', 'colmap-binary', '--force');
  const size = readdirSync(model).reduce((sum, name) => sum + statSync(join(model, name)).size, 0);
  mkdirSync(out, { recursive: true });
  const { time, peak } = medianOf(() => eyepoint('convert', model, out, '--to', 'colmap-binary', '--force'));
  for (const name of readdirSync(model))
    assert(readFileSync(join(model, name)).equals(readFileSync(join(out, name))));
  const memory = `peak memory ${(peak / size).toFixed(2)} times the files' ${(size / 1e6).toFixed(0)} MB`;
  console.log(`  ${imageCount} images and ${pointCount} points: ${time.toFixed(0)} ms, ${memory}`);

  const peer = [
    'colmap',
    'model_converter',
    '--input_path',
    model,
    '--output_path',
    out,
    '--output_type',
    'BIN',
  ];
  if (run('colmap', 'help').status !== 0)
    console.log('    COLMAP is not installed, so there is no comparison');
  else
    console.log(
      `    ${(medianOf(() => run(...peer)).time / time).toFixed(2)}x the speed of colmap model_converter`,
    );
  return time;
}

function measureTrajectory(folder, count) {
  const [from, to] = ['in.tum', 'out.kitti'].map((name) => join(folder, name));
  const lines = Array.from(
    { length: count },
    (_, i) => `${i / 100} ${Math.sin(i)} 0 ${i} 0 ${Math.sin(i)} 0 ${Math.cos(i)}`,
  );
  writeFileSync(from, lines.join('\n'));
  const { time } = medianOf(() => eyepoint('convert', from, to, '--force'));
  console.log(`  ${count} poses, TUM to KITTI: ${time.toFixed(0)} ms`);
  return time;
}

export function measureConverting() {
  console.log('\nConvert files');
  const folder = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  for (const measure of [
    (size) => measureModel(folder, 500 * size, 1e5 * size),
    (size) => measureTrajectory(folder, 1e4 * size),
  ]) {
    const [small, large] = [1, 10].map(measure);
    console.log(`  Ten times the size takes ${(large / small).toFixed(1)} times as long`);
  }
  rmSync(folder, { recursive: true });
}
