import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { fail, onlyKeys } from '../math/checks.js';
import { baseName, isAbsolute } from './parsing/files.js';
import { familyOf, formatNamed } from './registry.js';
import type { FormatName, NamedCamera } from './types.js';

/** The conversion for which `withImagePaths` renames cameras. */
export interface ImagePathOptions {
  /** The format that the cameras were read from. */
  from: FormatName;
  /** The format that they will be written in. */
  to: FormatName;
  /**
   * The folder to put before each image's name. Default what the target's tools expect: `'images'` for `'nerf'`, and
   * otherwise none.
   */
  imageDir?: string;
}

/** The folder of images that all the paths are in, if they say: `images/`, a downscaled `images_4/`, or an absolute one. */
export function sharedFolder(paths: readonly string[]): string {
  const isRooted = isAbsolute(paths[0]);
  let folder = isRooted
    ? paths[0].replace(/[^/]*$/, '')
    : (paths[0].match(/^(.*\/)?images(_\d+)?\//)?.[0] ?? '');
  while (!paths.every((path) => path.startsWith(folder)))
    folder = isRooted ? folder.replace(/[^/]*\/$/, '') : '';
  return folder;
}

/**
 * Renames cameras so that the target format's tools find their photographs. A transforms.json has paths from its own
 * folder, such as `images/a.jpg`, where COLMAP has names within the folder of images, such as `a.jpg`. A NeRF name with
 * no extension gains `.png` on the way to another format.
 *
 * Unless `imageDir` is given, nothing changes if both formats name photographs in the same way, or if the target's
 * names are not those of photographs.
 *
 * @returns A new list. The given one is not modified.
 * @throws RangeError or TypeError for an unknown format or a bad option.
 * @example
 * ```ts
 * const { format, cameras } = readCameras(files);
 * const renamed = withImagePaths(cameras, { from: format, to: 'nerf' }); // a.jpg becomes images/a.jpg
 * for (const { name, bytes } of writeCameras(renamed, 'nerf').files) save(name, bytes);
 * ```
 */
export function withImagePaths<T extends NamedCamera<ReadonlyCamera>>(
  cameras: readonly T[],
  options: ImagePathOptions,
): T[] {
  const { imageDir } = onlyKeys('options', options, ['from', 'to', 'imageDir']);
  if (imageDir !== undefined && typeof imageDir !== 'string')
    fail('imageDir', 'a string', imageDir, TypeError);
  const [from, to] = [formatNamed(options.from, 'from'), formatNamed(options.to, 'to')];
  // Meshroom has whole paths, where the formats that name photographs as it does have none.
  const isAlike =
    familyOf(from) === familyOf(to) || (from.imageDir === to.imageDir && !isAbsolute(cameras[0]?.name ?? ''));
  const folder = imageDir ?? (isAlike ? undefined : to.imageDir);
  if (folder === undefined || cameras.length === 0) return [...cameras];
  const paths = cameras.map(({ name }) => name.replaceAll('\\', '/').replace(/^(\.\/)+/, ''));
  // A COLMAP name is within the folder of images already, whatever it begins with.
  const shared = from.imageDir === '' && !isAbsolute(paths[0]) ? '' : sharedFolder(paths);
  const prefix = folder.replaceAll('\\', '/').replace(/([^/])$/, '$1/');
  return cameras.map((named, i) => {
    // The loaders of Blender's scenes add it themselves.
    const extension =
      from.name === 'nerf' && to.name !== 'nerf' && !baseName(paths[i]).includes('.') ? '.png' : '';
    return { ...named, name: prefix + paths[i].slice(shared.length) + extension };
  });
}
