import type { Vec2 } from 'eyepoint';
import { imageSize } from 'image-size';
import type { Photograph } from '../scene/backdrop.js';

/** Where each EXIF orientation puts a stored pixel. The last four turn the image on its side. */
const ORIENTATIONS: Photograph['placeOf'][] = [
  (x, y) => [x, y],
  (x, y) => [1 - x, y],
  (x, y) => [1 - x, 1 - y],
  (x, y) => [x, 1 - y],
  (x, y) => [y, x],
  (x, y) => [1 - y, x],
  (x, y) => [1 - y, 1 - x],
  (x, y) => [y, 1 - x],
];

/**
 * A browser turns an image by its EXIF orientation, and COLMAP calibrates the pixels as they are stored. So the
 * turn is undone, unless the calibration has the shape of the turned image.
 *
 * @throws Error whose message is the cause.
 */
export async function loadPhotograph(
  data: Blob | string,
  [width, height]: Vec2,
): Promise<Photograph & { size: Vec2 }> {
  const response = typeof data === 'string' ? await fetch(data) : new Response(data);
  if (!response.ok) throw new Error('it could not be read');
  const blob = await response.blob();
  const image = await createImageBitmap(blob, { premultiplyAlpha: 'none' }).catch(() => undefined);
  if (!image) throw new Error('it is not an image that this browser can decode');
  const { orientation = 1 } = imageSize(new Uint8Array(await blob.arrayBuffer()));
  const isOnItsSide = orientation > 4;
  const isTurned = isOnItsSide && (image.width - image.height) * (width - height) > 0;
  const size: Vec2 = isOnItsSide && !isTurned ? [image.height, image.width] : [image.width, image.height];
  return { image, size, placeOf: ORIENTATIONS[isTurned ? 0 : orientation - 1] ?? ORIENTATIONS[0] };
}
