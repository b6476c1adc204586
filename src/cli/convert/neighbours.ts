// The files beside an output that other sets of cameras need, and that a conversion must leave alone.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { leadsToCameras, mayHoldCameras } from '../../folders/camera-sets.js';
import { companionsOf } from '../../folders/companions.js';
import { sideFilesOf } from '../../formats/parsing/files.js';
import { HEAD_BYTES } from '../../formats/parsing/input.js';
import { explaining, isFile, mostBytesOf, namesIn, placeOf, startOf } from '../disk.js';

/** A file's companions up to the first that is there. Writing one of the others would change what it is read with. */
function claimsOf(path: string): string[] {
  // Only JSON names its companions, and may do so anywhere.
  const length = /\.(json|gltf)$/i.test(path)
    ? Math.min(statSync(path).size, mostBytesOf(path))
    : 2 * HEAD_BYTES;
  const places = companionsOf({ name: path, bytes: startOf(path, length) }).map((name) =>
    placeOf(resolve(dirname(path), name)),
  );
  return places.slice(0, places.findIndex(isFile) + 1 || undefined);
}

/** A link is replaced itself, and what it leads to stays. */
const entryOf = (path: string) => join(placeOf(dirname(path)), basename(path));

export class Neighbours {
  /** For each place that is claimed, a file that needs it. */
  readonly #claims = new Map<string, string>();
  /** The places that only the files being replaced need. */
  readonly #released: Set<string>;

  /**
   * @param replaced The main files of the output.
   * @param inputs The camera files that were read, which may lie elsewhere.
   */
  constructor(
    readonly folder: string,
    replaced: readonly string[],
    inputs: readonly string[],
  ) {
    const folders = [resolve(folder)];
    while (leadsToCameras(basename(folders[0]))) folders.unshift(dirname(folders[0]));
    const beside = folders.flatMap((one) =>
      namesIn(one)
        .filter(mayHoldCameras)
        .map((name) => join(one, name)),
    );
    const going = new Set(replaced.map(entryOf));
    for (const path of [...beside, ...inputs].filter((one) => isFile(one) && !going.has(entryOf(one))))
      for (const place of explaining(path, 'read', () => claimsOf(path))) this.#claims.set(place, path);
    this.#released = new Set(
      replaced
        .filter(isFile)
        .flatMap(claimsOf)
        .filter((place) => !this.#claims.has(place)),
    );
  }

  /** The file of another set that needs a name in the folder, if any does. */
  claimantOf(name: string): string | undefined {
    return this.#claims.get(placeOf(join(this.folder, name)));
  }

  /** Those of a main file's possible side files that are there, and are its alone. */
  ownSideFiles(main: string, usual: string): string[] {
    return sideFilesOf(main, usual).filter(
      (name) => isFile(join(this.folder, name)) && this.#released.has(placeOf(join(this.folder, name))),
    );
  }

  /** The name that it has had, or else the usual one if that is free, or else one made from the main file's. */
  sideFileFor(main: string, usual: string): string {
    const [own] = sideFilesOf(main, usual);
    const isFree = !this.claimantOf(usual) && ![own, usual].some((name) => isFile(join(this.folder, name)));
    return this.ownSideFiles(main, usual)[0] ?? (isFree ? usual : own);
  }
}
