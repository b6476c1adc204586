// Finds the photographs that a camera file names.
import { join, resolve } from 'node:path';
import { imageSizeFromFile } from 'image-size/fromFile';
import { photographFolders, photographsIn } from '../folders/photographs.js';
import type { ReadResult } from '../formats/index.js';
import { formatNamed } from '../formats/registry.js';
import type { Vec2 } from '../math/types.js';
import { isFile, isFolder } from './load.js';

/** The photographs that are on disk, by their cameras' names. */
export const photographsOnDisk = ({ cameras }: ReadResult, folders: readonly string[]): Map<string, string> =>
  photographsIn(
    folders.filter(isFolder),
    cameras.map(({ name }) => name),
    (folder, path) => [resolve(folder, path)].find(isFile),
  );

/** Those of a format whose tools expect photographs. Nothing if there is no sign of any. */
export function findPhotographs(
  scene: ReadResult,
  folder: string,
  imageDir?: string,
): Map<string, string> | undefined {
  if (formatNamed(scene.format).imageDir === undefined && imageDir === undefined) return undefined;
  const usual = photographFolders(scene.format).map((path) => join(folder, path));
  const found = photographsOnDisk(scene, imageDir === undefined ? usual : [imageDir]);
  const isExpected = imageDir !== undefined || isFolder(join(folder, 'images'));
  return found.size > 0 || isExpected ? found : undefined;
}

/** The size of the stored pixels, which is what a calibration is of. Nothing for a file of an unknown kind. */
export async function sizesOf(paths: ReadonlyMap<string, string>): Promise<Map<string, Vec2 | undefined>> {
  const sizes = new Map<string, Vec2 | undefined>();
  for (const [name, path] of paths)
    sizes.set(
      name,
      await imageSizeFromFile(path).then(
        ({ width, height }): Vec2 => [width, height],
        () => undefined,
      ),
    );
  return sizes;
}
