import type { CameraJSON, PathJSON } from 'eyepoint';
import { openOn, readCameraFiles } from './camera-files.js';
import type { Shelf } from './shelf.js';

/** A path's own keys, or else the frames that a file holds. */
export async function readPath(shelf: Shelf): Promise<PathJSON | { camera: CameraJSON; time?: number }[]> {
  const { format, cameras } = await readCameraFiles(shelf.sources, shelf, { animation: true });
  if (format !== 'eyepoint-path')
    return cameras.map(({ camera, time }) => ({ camera: camera.toJSON(), time }));
  const [first, second] = shelf.sources;
  if (second)
    throw new Error(`${first.path} and ${second.path}: an Eyepoint path is one file, so choose that alone`);
  return JSON.parse(new TextDecoder().decode((await openOn(shelf)(first)).bytes));
}
