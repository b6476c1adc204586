import { type CameraFile, type ReadOptions, type ReadResult, readCameras } from 'eyepoint/formats';
import { companionsOf } from '../../src/folders/companions.js';
import { readWithSizes } from '../../src/folders/image-sizes.js';
import { folderOf, normalised } from '../../src/formats/parsing/files.js';
import { formatNamed } from '../../src/formats/registry.js';
import { blaming, type Shelf, type Source } from './shelf.js';
import { photographsOn, sizesOn } from './shelf-photographs.js';

/** That of the synthetic NeRF scenes, the commonest files to have none. */
const USUAL_SIZE = [800, 800];

export interface CamerasRead extends ReadResult {
  readonly assumedSize?: readonly number[];
  readonly isTrajectory: boolean;
  /** All that was read, and the point clouds among that. */
  readonly files: CameraFile[];
  readonly clouds: Source[];
}

export const openOn =
  (shelf: Shelf) =>
  async (source: Source): Promise<CameraFile> => ({
    name: source.path,
    bytes: new Uint8Array(await blaming(source.path, () => shelf.bytes(source))),
  });

/** The photographs give a size that the file lacks. Failing them, the user's is taken, or the usual one. */
async function readWithSize(
  files: CameraFile[],
  shelf: Shelf,
  options: ReadOptions,
): Promise<ReadResult & Pick<CamerasRead, 'assumedSize'>> {
  const { imageSize = USUAL_SIZE, ...others } = options;
  if (others.intrinsics && options.imageSize) return readCameras(files, options);
  try {
    return await readWithSizes(files, others, async (scene) =>
      options.imageSize ? undefined : sizesOn(shelf, photographsOn(shelf, scene, files[0].name)),
    );
  } catch (error) {
    if (!/has no image size/.test(String(error))) throw error;
    const read = readCameras(files, { ...others, imageSize });
    if (!options.imageSize)
      read.warnings.unshift(`The file has no image size, so ${imageSize.join(' × ')} was assumed.`);
    return { ...read, assumedSize: imageSize };
  }
}

/** A point cloud may have been moved. Times and lenses have names too common to be looked for elsewhere. */
function companionsOn(shelf: Shelf, file: CameraFile, source: Source, { animation }: ReadOptions): Source[] {
  return companionsOf(file).flatMap((path) => {
    if (path.endsWith('.bin') && !animation) return [];
    const place = normalised(folderOf(source.path) + path);
    return (
      (/\.(ply|bin)$/i.test(path)
        ? shelf.find(path, source)
        : shelf.sources.find((other) => other.path === place)) ?? []
    );
  });
}

export async function readCameraFiles(
  sources: readonly Source[],
  shelf: Shelf,
  options: ReadOptions,
): Promise<CamerasRead> {
  const files = await Promise.all(sources.map(openOn(shelf)));
  const all = [
    ...new Set([...sources, ...files.flatMap((file, i) => companionsOn(shelf, file, sources[i], options))]),
  ];
  files.push(...(await Promise.all(all.slice(sources.length).map(openOn(shelf)))));

  const read = await readWithSize(files, shelf, options);
  const isTrajectory =
    formatNamed(read.format).isTrajectory ?? read.cameras.every(({ time }) => time !== undefined);
  return { ...read, isTrajectory, files, clouds: all.filter(({ path }) => /\.ply$/i.test(path)) };
}
