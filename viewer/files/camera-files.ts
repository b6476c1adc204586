import { type CameraFile, type ReadOptions, type ReadResult, readCameras } from 'eyepoint/formats';
import { cloudNamedBy } from '../../src/folders/cloud.js';
import { isImageName, photographFolders, photographsIn } from '../../src/folders/photographs.js';
import { baseName, folderOf } from '../../src/formats/parsing/files.js';
import { formatNamed } from '../../src/formats/registry.js';
import { normalised } from './references.js';
import { blaming, type Shelf, type Source } from './shelf.js';

/** That of the synthetic NeRF scenes, the commonest files to have none. */
const USUAL_SIZE = [800, 800];

export interface CamerasRead extends ReadResult {
  readonly assumedSize?: readonly number[];
  readonly isTrajectory: boolean;
  /** The point clouds that were read as part of them. */
  readonly clouds: Source[];
}

export const openOn =
  (shelf: Shelf) =>
  async (source: Source): Promise<CameraFile> => ({
    name: source.path,
    bytes: new Uint8Array(await blaming(source.path, () => shelf.bytes(source))),
  });

function readWithSize(
  files: CameraFile[],
  options: ReadOptions,
): ReadResult & Pick<CamerasRead, 'assumedSize'> {
  const { imageSize = USUAL_SIZE, ...others } = options;
  try {
    return readCameras(files, others.intrinsics ? options : others);
  } catch (error) {
    if (!/has no image size/.test(String(error))) throw error;
    const read = readCameras(files, { ...others, imageSize });
    if (!options.imageSize)
      read.warnings.unshift(`The file has no image size, so ${imageSize.join(' × ')} was assumed.`);
    return { ...read, assumedSize: imageSize };
  }
}

export async function readCameraFiles(
  sources: readonly Source[],
  shelf: Shelf,
  options: ReadOptions,
): Promise<CamerasRead> {
  const files = await Promise.all(sources.map(openOn(shelf)));
  const clouds = files.flatMap((file, i) => {
    const path = cloudNamedBy(file);
    return (path && shelf.find(path, sources[i])) || [];
  });
  files.push(...(await Promise.all([...new Set(clouds)].map(openOn(shelf)))));

  const read = readWithSize(files, options);
  const isTrajectory =
    formatNamed(read.format).isTrajectory ?? read.cameras.every(({ time }) => time !== undefined);
  return {
    ...read,
    isTrajectory,
    clouds: [...clouds, ...sources.filter(({ path }) => /\.ply$/i.test(path))],
  };
}

/** The photographs by their cameras' names: where the format's tools look, or else in any folder that has them. None is read. */
export function photographsOn(
  { sources }: Shelf,
  { format, cameras }: ReadResult,
  file: Source,
): Map<string, Source> {
  const images = new Map(sources.filter(({ path }) => isImageName(path)).map((image) => [image.path, image]));
  if (images.size === 0) return new Map();
  const names = cameras.map(({ name }) => name);
  const usual = photographFolders(format).map((way) => `${folderOf(file.path)}${way}/`);
  const found = photographsIn(usual, names, (folder, path) => images.get(normalised(folder + path)));
  if (found.size > 0) return found;
  // Photographs that were chosen one by one have lost their folders, and only a name that no two share will do.
  const isUnique = new Set(names.map(baseName)).size === names.length;
  const folders = [...new Set([...images.keys()].map(folderOf))];
  return photographsIn(folders, names, (folder, path) =>
    images.get(normalised(folder + (isUnique ? baseName(path) : path))),
  );
}
