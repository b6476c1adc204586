// Finds the camera files that a path stands for, and reads them.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { chooseCameraFiles, leadsToCameras, mayHoldCameras } from '../folders/camera-sets.js';
import { companionsOf } from '../folders/companions.js';
import { readWithSizes } from '../folders/image-sizes.js';
import { isColmapName } from '../formats/codecs/colmap/file-names.js';
import type { CameraFile, ReadOptions, ReadResult } from '../formats/index.js';
import { isFile, isFolder, mostBytesOf, namesIn, open, withSlashes } from './disk.js';
import { findPhotographs, sizesOf } from './photographs.js';

const DEEPEST = 4;

export interface Found {
  readonly paths: string[];
  readonly warnings: string[];
}

export interface Loaded extends ReadResult {
  /** All that was read: the camera files, and then their companions. */
  readonly files: CameraFile[];
  /** Where the first of them is. */
  readonly folder: string;
}

export interface Choice {
  /** Tells the files of a set that wins over a folder's others. */
  readonly isWanted?: (path: string) => boolean;
  /** Tells files that are not to be looked at. */
  readonly isLeftOut?: (path: string) => boolean;
}

const filesIn = (folder: string, isWanted: (name: string) => boolean): string[] =>
  namesIn(folder)
    .filter(isWanted)
    .map((name) => join(folder, name))
    .filter(isFile);

function setFilesUnder(folder: string, depth = 0): string[] {
  const inner =
    depth < DEEPEST
      ? namesIn(folder)
          .filter(leadsToCameras)
          .map((name) => join(folder, name))
          .filter(isFolder)
      : [];
  const own = filesIn(folder, (name) => isColmapName(name) || /\.(\w*json|csv)$/i.test(name));
  return [...own, ...inner.flatMap((one) => setFilesUnder(one, depth + 1))];
}

/** A file with the rest of its COLMAP model, or the files of a folder that may hold cameras. */
export function cameraPathsOf(path: string, { isWanted, isLeftOut }: Choice = {}): Found {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file or folder`);
  if (!isFolder(path)) {
    const isSibling = (name: string) =>
      isColmapName(name) && [path.slice(-3), 'ply'].includes(name.slice(-3));
    const isOfModel = isColmapName(basename(path)) && !path.endsWith('ply');
    return { paths: isOfModel ? filesIn(dirname(path), isSibling) : [path], warnings: [] };
  }
  const isKept = (file: string) => !isLeftOut?.(file);
  const entries = setFilesUnder(path)
    .filter(isKept)
    .map((file) => ({ file, path: withSlashes(file), size: statSync(file).size }));
  const { files, warnings } = chooseCameraFiles(entries, isWanted);
  if (files.length > 0) return { paths: files.map(({ file }) => file), warnings };
  const loose = filesIn(path, (name) => mayHoldCameras(name) || /\.(gltf|glb)$/i.test(name)).filter(isKept);
  const isSmall = (file: string) => statSync(file).size <= mostBytesOf(file);
  return {
    paths: loose.filter(isSmall),
    warnings: loose
      .filter((file) => !isSmall(file))
      .map((file) => `${file} is too large to hold cameras, and was passed over.`),
  };
}

/** Those of a file's companions that exist. A path of the file's own choosing must stay in or under its folder. */
export const companionsOnDisk = (file: CameraFile): string[] =>
  companionsOf(file)
    .filter((name) => !name.includes('..') || name.endsWith('.yaml'))
    .map((name) => join(dirname(file.name), name))
    .filter(isFile);

/**
 * Reads camera files with what belongs to them. Photographs give the sizes that they lack.
 *
 * @param imageDirs Where to look for photographs before the usual places.
 */
export async function load(
  { paths, warnings }: Found,
  options: ReadOptions,
  imageDirs: readonly string[] = [],
): Promise<Loaded> {
  const own = paths.map(open);
  const given = new Set(paths.map((path) => resolve(path)));
  // A glTF file's buffers may be large, and only its animation needs them.
  const companions = [...new Set(own.flatMap(companionsOnDisk))].filter(
    (name) => !given.has(resolve(name)) && (options.animation || !name.endsWith('.bin')),
  );
  const files = [...own, ...companions.map(open)];
  const folder = dirname(resolve(paths[0]));
  const scene = await readWithSizes(files, options, (named) =>
    sizesOf(findPhotographs(named, folder, imageDirs)),
  );
  return { ...scene, warnings: [...warnings, ...scene.warnings], files, folder };
}

/** @throws Error if a folder has no camera files. */
export function someCameraPathsOf(path: string, choice?: Choice): Found {
  const found = cameraPathsOf(path, choice);
  if (found.paths.length > 0) return found;
  throw new Error(
    `${path}: the folder holds no camera files${found.warnings.length > 0 ? `; ${found.warnings[0]}` : ''}`,
  );
}

/** For a file of which only the poses or the points count, so that any size of image will do. */
export const loadGeometry = (path: string, options: ReadOptions = {}): Promise<Loaded> =>
  load(someCameraPathsOf(path), { ...options, imageSize: [1, 1], animation: true });
