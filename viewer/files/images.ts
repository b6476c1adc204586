import type { Shelf, Source } from './shelf.js';

export const undecodable = (name: string): string => `${name} is not an image that this browser can decode.`;

/** A texture's image with its first row at the bottom. If there is none to be had, a note says why. */
export async function readImage(file: Source, shelf: Shelf): Promise<ImageBitmap | undefined> {
  const blob = await (await shelf.read(file)).blob();
  const image = await createImageBitmap(blob, { imageOrientation: 'flipY' }).catch(() => undefined);
  if (!image) shelf.notes.push(undecodable(file.path));
  return image;
}
