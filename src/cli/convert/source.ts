// Which cameras a conversion reads, where its own output may lie among them.
import { basename, dirname, join } from 'node:path';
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

/** In a folder the output is passed over, unless there are no other cameras: then it is converted in place. */
export async function sourceOf(path: string, out: string, writer: Writer): Promise<Found> {
  const usual = someCameraPathsOf(path);
  const isOutput = outputTest(out, writer);
  if (!isFolder(path) || !usual.paths.some(isOutput)) return usual;
  const others = cameraPathsOf(path, { isLeftOut: isOutput });
  if (!others.paths.some((one) => formatOf([one]))) return usual;
  if (isModel(writer.format) && (await isReconstruction(usual)))
    throw new Error(`${path} holds both the model in ${out} and ${others.paths[0]}; name the one to convert`);
  return others;
}
