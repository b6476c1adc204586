// Folders as COLMAP and the trainers leave them, for the viewer to open.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { writeCameras } from 'eyepoint/formats';
import { PNG } from 'pngjs';
import { onTestFinished } from 'vitest';
import { textFile } from './meshes.js';
import { ring } from './scans.js';

/** Writes files by their paths into a folder that lasts for one test. */
export function folderWith(files, name = 'scan') {
  const parent = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(parent, name, path)), { recursive: true });
    writeFileSync(join(parent, name, path), content);
  }
  return join(parent, name);
}

/** For a file input. */
export const asChosen = ({ name, bytes }) => ({ ...textFile(name), buffer: Buffer.from(bytes) });

export const chosenFiles = (cameras, format, points) =>
  writeCameras(cameras, format, { points }).files.map(asChosen);

export const under = (folder, files) =>
  Object.fromEntries(files.map(({ name, buffer }) => [folder + name, buffer]));

export const cloudPly = (points, name = 'cloud.ply', color = '255 0 0') =>
  textFile(
    name,
    ['ply', 'format ascii 1.0', `element vertex ${points.length}`],
    [...'xyz'].map((axis) => `property float ${axis}`),
    ['red', 'green', 'blue'].map((channel) => `property uchar ${channel}`),
    'end_header',
    points.map((point) => `${point.join(' ')} ${color}`),
  );

/** Grey, with a green spot at a place. */
export function spotPng([x, y], [width, height] = [640, 480]) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const isInSpot = Math.hypot((i % width) + 0.5 - x, Math.floor(i / width) + 0.5 - y) < 9;
    image.data.set(isInSpot ? [0, 255, 0, 255] : [90, 90, 90, 255], 4 * i);
  }
  return PNG.sync.write(image);
}

/** Off to the side in most of the cameras, where distortion is strong. */
export const MARK = [1.9, -1.3, 0.3];

/** Where a camera with one radial term sees the mark, by COLMAP's formula. */
export function markIn({ position, right, up, forward }, k) {
  const [x, y, z] = [right, up, forward].map((axis) =>
    axis.reduce((sum, part, i) => sum + part * (MARK[i] - position[i]), 0),
  );
  const bend = 1 + k * ((x / z) ** 2 + (y / z) ** 2);
  return [320 + (500 * bend * x) / z, 240 - (500 * bend * y) / z];
}

/** A COLMAP project with one red point, which each photograph shows as a green spot. */
export function photographedProject(k = -0.25, count = 3) {
  const cameras = ring(count, { distortion: { model: 'radial-tangential', coefficients: [k, 0, 0, 0] } }).map(
    (named, i) => ({ ...named, name: `take ${i}.png` }),
  );
  const model = chosenFiles(cameras, 'colmap-binary', { positions: MARK, colors: [255, 0, 0] });
  const images = cameras.map(({ name, camera }) => ({ name, buffer: spotPng(markIn(camera, k)) }));
  return { cameras, model, images, files: { ...under('sparse/0/', model), ...under('images/', images) } };
}
