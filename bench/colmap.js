// Reads binary COLMAP models of two sizes, each in a fresh process so that its peak memory is its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Camera, conventions } from 'eyepoint';
import { writeCameras } from 'eyepoint/formats';

const READER = `
  import { readdirSync, readFileSync } from 'node:fs';
  import { readCameras } from 'eyepoint/formats';
  const idle = process.memoryUsage.rss();
  const files = readdirSync(process.argv[1]).map((name) => ({ name, bytes: readFileSync(process.argv[1] + '/' + name) }));
  const start = performance.now();
  const { cameras, points } = readCameras(files);
  const [time, peak] = [performance.now() - start, process.resourceUsage().maxRSS * 1024 - idle];
  console.log(JSON.stringify({ time, peak, counts: [cameras.length, points.positions.length / 3] }));`;

/** Its points have no tracks. That is the hardest case for memory, since the files are then smallest. */
function writeModel(folder, imageCount, pointCount) {
  const cameras = Array.from({ length: imageCount }, (_, i) => ({
    name: `image ${i}.jpg`,
    camera: new Camera({ convention: conventions.openCV, viewport: [640, 480], position: [i, 0, 0] }),
  }));
  const positions = new Float64Array(3 * pointCount).map((_, i) => Math.sin(i));
  const { files } = writeCameras(cameras, 'colmap-binary', { points: { positions } });
  for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  return files.reduce((sum, { bytes }) => sum + bytes.length, 0);
}

export function measureReading() {
  console.log('\nRead COLMAP');
  const folder = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  const times = [
    [500, 1e5],
    [5000, 1e6],
  ].map((counts) => {
    const size = writeModel(folder, ...counts);
    // By way of a shell: a process inherits the peak memory of the one that forks it.
    const read = () =>
      JSON.parse(
        execFileSync('sh', [
          '-c',
          '"$0" --input-type=module -e "$1" "$2"; :',
          process.execPath,
          READER,
          folder,
        ]),
      );
    const [, , median] = Array.from({ length: 5 }, read).sort((a, b) => a.time - b.time);
    assert.deepEqual(median.counts, counts);
    const memory = `peak memory ${(median.peak / size).toFixed(2)} times the files' ${(size / 1e6).toFixed(1)} MB`;
    console.log(`  ${counts[0]} images and ${counts[1]} points: ${median.time.toFixed(0)} ms, ${memory}`);
    return median.time;
  });
  rmSync(folder, { recursive: true });
  console.log(`  Ten times the size takes ${(times[1] / times[0]).toFixed(1)} times as long`);
}
