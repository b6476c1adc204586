// Finds the photographs that a camera file names.
import { dirname, join, resolve } from 'node:path';
import { imageSizeFromFile } from 'image-size/fromFile';
import type { ReadResult } from '../formats/index.js';
import { formatNamed } from '../formats/registry.js';
import type { Vec2 } from '../math/types.js';
import { isFile, isFolder } from './load.js';

/** What a name without an extension may stand for. */
const EXTENSIONS = ['', '.png', '.jpg', '.JPG', '.jpeg', '.tif'];

/** The folders in which a format's tools look, the likeliest first. A COLMAP model lies some way under its project. */
function foldersFor(format: ReadResult['format'], folder: string): string[] {
  if (format === 'nerf') return [folder];
  const projects = [folder];
  while (format.startsWith('colmap') && projects.length < 4)
    projects.push(dirname(projects[projects.length - 1]));
  return [...projects.map((project) => join(project, 'images')), folder];
}

/** The photographs that are there, by their cameras' names. Nothing if there is no sign of any. */
export function findPhotographs(
  { format, cameras }: ReadResult,
  folder: string,
  imageDir?: string,
): Map<string, string> | undefined {
  if (formatNamed(format).imageDir === undefined && imageDir === undefined) return undefined;
  const pathsIn = (root: string) =>
    cameras.map(({ name }) => [name, resolve(root, name.replaceAll('\\', '/').replaceAll('\0', ''))]);
  const roots = (imageDir === undefined ? foldersFor(format, folder) : [imageDir]).filter(isFolder);
  const foundIn = (root: string) =>
    pathsIn(root).flatMap(([name, path]) => {
      const file = EXTENSIONS.map((extension) => path + extension).find(isFile);
      return file ? [[name, file] as const] : [];
    });
  const [found = []] = roots.map(foundIn).sort((a, b) => b.length - a.length);
  const isExpected = imageDir !== undefined || isFolder(join(folder, 'images'));
  return found.length > 0 || isExpected ? new Map(found) : undefined;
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
