// Decides which files a conversion writes and removes, so that it spoils no other set of cameras and leaves nothing stale.
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { CLOUD_FILE, RIG_PARTS } from '../../formats/codecs/colmap/file-names.js';
import type { Format, Writer } from '../../formats/format.js';
import { type AdjustResult, type CameraFile, type WriteOptions, writeCameras } from '../../formats/index.js';
import { isFile, namesIn, placeOf } from '../disk.js';
import { Neighbours } from './neighbours.js';
import { isModel, namesFolder, save } from './save.js';

interface OutputFlags extends Pick<WriteOptions, 'rotationOrder'> {
  readonly points?: string;
  readonly force?: boolean;
}

/** OUT names the file itself if it has an extension and the format has one main file; otherwise it is a folder. */
function placed(
  files: CameraFile[],
  out: string,
  { sideFile }: Writer,
): [folder: string, files: CameraFile[]] {
  if (namesFolder(out)) return [out, files];
  if (files.length === 1 || sideFile)
    return [dirname(out), [{ ...files[0], name: basename(out) }, ...files.slice(1)]];
  if (existsSync(out) || /\.(json|ya?ml|txt|bin)$/i.test(out))
    throw new Error(`${out}: this makes ${files.length} files, so name a folder`);
  return [out, files];
}

/** What would win over a new model: the poses of an old frames file, and the points that trainers keep as a PLY. */
function staleInModel(folder: string, extension: string): string[] {
  const isRead = extension === '.bin' || !isFile(join(folder, 'cameras.bin'));
  return [...RIG_PARTS.map((part) => part + extension), ...(isRead ? [CLOUD_FILE] : [])];
}

/** Files that were there before, and that reading the folder would mix with the new ones. */
function warningsAbout(folder: string, names: string[], format: Format): string[] {
  const written = new Set(names);
  const others = namesIn(folder).filter((name) => !written.has(name));
  if (format.name === 'colmap-text' && others.includes('cameras.bin'))
    return [`${folder} also holds a binary model, which COLMAP and Eyepoint read in preference.`];
  const isSet = names.length > 1 && names[0].endsWith('.yaml');
  return isSet && others.some((name) => /\.ya?ml$/.test(name))
    ? [`${folder} also holds other YAML files, which were left.`]
    : [];
}

/** @param inputs The camera files that were read. */
export function writeBeside(
  scene: AdjustResult,
  writer: Writer,
  out: string,
  inputs: readonly string[],
  flags: OutputFlags,
): { paths: string[]; warnings: string[] } {
  const { format, sideFile: usual } = writer;
  const options = {
    binary: /\.(glb|npy)$/i.test(out),
    joinSplits: !namesFolder(out),
    rotationOrder: flags.rotationOrder,
  };
  const write = (more: WriteOptions) =>
    writeCameras(scene.cameras, format.name, { ...options, points: scene.points, ...more });
  let written = write({});
  const [folder, first] = placed(written.files, out, writer);
  // The side file comes last, and the output may have been given its name.
  const mains = first.filter((_, i) => written.files[i].name !== usual).map(({ name }) => name);
  const neighbours = new Neighbours(
    folder,
    mains.map((name) => join(folder, name)),
    inputs,
  );
  const sideFile = usual && neighbours.sideFileFor(mains[0], usual);
  if (sideFile !== usual) written = write({ sideFile });
  const [, files] = placed(written.files, out, writer);
  const names = files.map(({ name }) => name);
  if (new Set(names).size < names.length)
    throw new Error(`${out}: the points, times or lens go in a file of that name; choose another`);

  // An old PLY is harmless once nothing names it, but old times or an old lens would be read with the new poses.
  const oldSideFiles = usual && format.isTrajectory ? neighbours.ownSideFiles(mains[0], usual) : [];
  const stale = (isModel(format) ? staleInModel(folder, extname(names[0])) : oldSideFiles).filter(
    (name) => !names.includes(name) && existsSync(join(folder, name)),
  );
  const isInPlace = inputs.some((input) => placeOf(input) === placeOf(join(folder, names[0])));
  const sources = new Set([...(isInPlace ? [] : inputs), flags.points ?? []].flat().map(placeOf));
  const isSource = (name: string) => sources.has(placeOf(join(folder, name)));
  // Points that were read from the cache, and not moved, are still what it holds.
  const removed = stale.filter((name) => !(isSource(name) && !scene.transform));
  for (const name of [...(namesFolder(out) ? names : names.slice(1)), ...removed]) {
    const user =
      neighbours.claimantOf(name) ?? (removed.includes(name) && isSource(name) ? 'the input' : undefined);
    if (user)
      throw new Error(
        `${join(folder, name)} would have to change, and ${user} needs it; write to another folder`,
      );
  }
  save(folder, files, removed, flags.force === true);
  return {
    paths: names.map((name) => join(folder, name)),
    warnings: [...written.warnings, ...warningsAbout(folder, names, format)],
  };
}
