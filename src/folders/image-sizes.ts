// The sizes of photographs, from their headers, and camera files that need them.
import { imageSize } from 'image-size';
import { readCameras } from '../formats/read.js';
import type { CameraFile, ReadOptions, ReadResult } from '../formats/types.js';
import type { Vec2 } from '../math/types.js';

/** Each camera's, by its name. Nothing for a photograph of an unknown kind. */
export type Sizes = Map<string, Vec2 | undefined>;

/** Most headers fit in the first. A JPEG's size comes after its EXIF data and thumbnails. */
const HEADER_BYTES = [2 ** 12, 2 ** 17, 2 ** 21];

/**
 * The size of the stored pixels, which is what a calibration is of.
 *
 * @param startOf Gives so many of the file's first bytes.
 */
export async function sizeOfImage(
  startOf: (bytes: number) => Promise<Uint8Array>,
): Promise<Vec2 | undefined> {
  for (const bytes of HEADER_BYTES) {
    const size = await startOf(bytes)
      .then(imageSize)
      .catch(() => undefined);
    if (size?.width && size.height) return [size.width, size.height];
  }
  return undefined;
}

/**
 * Reads cameras, with the sizes of their photographs where the files have none.
 *
 * @param sizesOf Is asked only then, with cameras whose names are right and whose lenses are not.
 */
export async function readWithSizes(
  files: readonly CameraFile[],
  options: ReadOptions,
  sizesOf: (scene: ReadResult) => Promise<Sizes | undefined>,
): Promise<ReadResult> {
  let isAsked = false;
  function standIn(): Vec2 {
    isAsked = true;
    return [1, 1];
  }
  const named = readCameras(files, { ...options, imageSizeOf: standIn });
  if (!isAsked) return named;
  const sizes = (await sizesOf(named)) ?? new Map();
  const usual = [...sizes.values()].find(Boolean);
  return readCameras(files, { ...options, imageSizeOf: (name) => sizes.get(name) ?? usual });
}
