// Where the photographs are that a camera file names.
import type { FormatName } from '../formats/types.js';

/** What a name without an extension may stand for. */
const EXTENSIONS = ['', '.png', '.jpg', '.JPG', '.jpeg', '.tif'];

export const isImageName = (path: string): boolean =>
  /\.(png|jpe?g|webp|avif|bmp|gif|tiff?|exr)$/i.test(path);

/** The folders in which a format's tools look, from the camera file's own. A COLMAP model lies some way under its project. */
export function photographFolders(format: FormatName): string[] {
  if (format === 'nerf') return ['.'];
  const depths = format.startsWith('colmap') ? [0, 1, 2, 3] : [0];
  return [...depths.map((depth) => `${'../'.repeat(depth)}images`), '.'];
}

/**
 * The photographs, by their names, in whichever folder has the most of them.
 *
 * @param find Gives the file at a path within a folder, if there is one.
 */
export function photographsIn<T>(
  folders: readonly string[],
  names: readonly string[],
  find: (folder: string, path: string) => T | undefined,
): Map<string, T> {
  const foundIn = (folder: string) =>
    names.flatMap((name) => {
      const path = name.replaceAll('\\', '/').replaceAll('\0', '');
      const file = EXTENSIONS.reduce<T | undefined>(
        (found, end) => found ?? find(folder, path + end),
        undefined,
      );
      return file === undefined ? [] : [[name, file] as const];
    });
  return new Map(folders.map(foundIn).sort((a, b) => b.length - a.length)[0]);
}
