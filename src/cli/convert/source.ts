// Which cameras a conversion reads, where its own output may lie among them.
import { basename, dirname, join } from 'node:path';
import { isSplit, isTransforms } from '../../folders/camera-sets.js';
import { reprojector } from '../../formats/analysis/evidence.js';
import { isColmapName } from '../../formats/codecs/colmap/file-names.js';
import type { Writer } from '../../formats/format.js';
import { recognise } from '../../formats/recognise.js';
import { isFile, isFolder, open, placeOf } from '../disk.js';
import { cameraPathsOf, type Found, load, someCameraPathsOf } from '../load.js';
import { isModel, namesFolder } from './save.js';

/** Tells the files that an earlier run of the same conversion would have left. */
function outputTest(out: string, { format, fileName }: Writer): (path: string) => boolean {
  const place = placeOf(out);
  if (!namesFolder(out) && !isModel(format)) return (path) => placeOf(path) === place;
  // A text model and a binary one can share a folder, and the binary one is read.
  const modelThere = isFile(join(out, 'cameras.bin')) ? 'colmap-binary' : 'colmap-text';
  const isOwn = (path: string) =>
    isModel(format)
      ? isColmapName(path) && format.name === modelThere
      : (fileName?.test(basename(path)) ?? false) || formatOf([path]) === format.name;
  return (path) => dirname(placeOf(path)) === place && isOwn(path);
}

function formatOf(paths: readonly string[]): string | undefined {
  try {
    return recognise(paths.map(open), undefined, () => {})[0].name;
  } catch {
    return undefined;
  }
}

/** Whether COLMAP itself made a model, which then was converted from nothing beside it. */
async function isReconstruction(found: Found): Promise<boolean> {
  const { cameras, points } = await load(found, {});
  const measure = reprojector(cameras, points);
  return cameras.some((named) => measure?.(named, named.camera).length);
}

/**
 * In a folder the output is passed over, unless there are no other cameras: then it is converted in place.
 *
 * @throws Error if the output may well be the original, and the others its copies.
 */
export async function sourceOf(path: string, out: string, writer: Writer): Promise<Found> {
  const usual = someCameraPathsOf(path);
  if (!isFolder(path)) return usual;
  const isOutput = outputTest(out, writer);
  const isInOutput = (file: string) =>
    isModel(writer.format) ? dirname(placeOf(file)) === placeOf(out) : isOutput(file);
  const earlier = cameraPathsOf(path, { isLeftOut: (file) => !isInOutput(file) });
  const isRival = isModel(writer.format) && earlier.paths.some(isColmapName) && !usual.paths.some(isInOutput);
  if (!usual.paths.some(isOutput) && !isRival) return usual;
  const others = cameraPathsOf(path, { isLeftOut: isInOutput });
  const source = others.paths.find((one) => formatOf([one]));
  if (!source) return usual;
  const isInDoubt = isModel(writer.format)
    ? isColmapName(source) || (await isReconstruction(earlier))
    : writer.format.name === 'nerf' && isTransforms(source) && !isSplit(source);
  if (isInDoubt) throw new Error(`${path} holds both ${out} and ${source}; name the one to convert`);
  return { ...others, warnings: [`${source} was read, and not the earlier output.`, ...others.warnings] };
}
