import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isColmapName } from '../formats/colmap/read.js';
import { type CameraFile, type ReadOptions, type ReadResult, readCameras } from '../formats/index.js';

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

export const filesIn = (folder: string, isWanted: (name: string) => boolean): string[] =>
  readdirSync(folder)
    .filter(isWanted)
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);

const mayHoldCameras = (name: string) => isColmapName(name) || /^[^.].*\.(json|gltf|glb|ya?ml)$/i.test(name);

/** A file with the rest of its COLMAP model, or the files of a folder that may hold cameras. */
export function cameraPathsOf(path: string): string[] {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file or folder`);
  if (!statSync(path).isDirectory()) {
    const isSibling = (name: string) => isColmapName(name) && name.slice(-3) === path.slice(-3);
    return isColmapName(basename(path)) ? filesIn(dirname(path), isSibling) : [path];
  }
  // A COLMAP project keeps its model further down.
  const folders = ['.', 'sparse', 'sparse/0', '0'].map((inner) => join(path, inner));
  const lists = folders
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .map((folder) => filesIn(folder, mayHoldCameras));
  return (
    lists.find((list) => list.some((file) => isColmapName(file) || /transforms/.test(basename(file)))) ??
    lists[0]
  );
}

/** The point cloud that a transforms.json names, if any. */
export const cloudNamedBy = ({ name, bytes }: CameraFile): string[] =>
  name.endsWith('.json')
    ? (new TextDecoder()
        .decode(bytes)
        .match(/"ply_file_path"\s*:\s*"([^"]+\.ply)"/)
        ?.slice(1) ?? [])
    : [];

/** It must lie in or under the same folder. */
const cloudOf = (file: CameraFile): string[] =>
  cloudNamedBy(file)
    .filter((name) => !name.includes('..'))
    .map((name) => join(dirname(resolve(file.name)), name))
    .filter(isFile);

/** Reads a camera file with what belongs to it, or the camera files of a folder. */
export function load(path: string, options: ReadOptions): ReadResult {
  const open = (name: string) => ({ name, bytes: readFileSync(name) });
  const files = cameraPathsOf(path).map(open);
  if (files.length === 0) throw new Error(`${path}: the folder holds no camera files`);
  return readCameras([...files, ...[...new Set(files.flatMap(cloudOf))].map(open)], options);
}
