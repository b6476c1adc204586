// The photographs among the files at hand, by the command's own rule.
import { type Sizes, sizeOfImage } from '../../src/folders/image-sizes.js';
import {
  type Cameras,
  isImageName,
  type NamesIn,
  type Photographs,
  pathIn,
  photographsIn,
  photographsToShow,
  usualFolders,
} from '../../src/folders/photographs.js';
import { baseName, folderOf } from '../../src/formats/parsing/files.js';
import type { Shelf, Source } from './shelf.js';

const homeOf = (path: string) => folderOf(path).slice(0, -1);

function foldersOn({ sources }: Shelf): [folders: string[], namesIn: NamesIn] {
  const folders = new Map<string, string[]>();
  for (const { path } of sources.filter(({ path }) => isImageName(path))) {
    if (!folders.has(homeOf(path))) folders.set(homeOf(path), []);
    folders.get(homeOf(path))?.push(baseName(path));
  }
  return [[...folders.keys()], (folder) => folders.get(folder) ?? []];
}

/** Those to show, wherever they are. None is read. */
export const photographsOn = (shelf: Shelf, scene: Cameras, file: string): Photographs | undefined =>
  photographsToShow(scene, homeOf(file), ...foldersOn(shelf));

/** Those that the format's own tools would find. */
export const photographsInPlace = (shelf: Shelf, scene: Cameras, file: string): Photographs | undefined =>
  photographsIn(scene, usualFolders(scene.format, homeOf(file)), foldersOn(shelf)[1]);

/** By their cameras' names. */
export function sourcesOf({ sources }: Shelf, photographs?: Photographs): Map<string, Source> {
  const byPath = new Map(sources.map((source) => [source.path, source]));
  const { folder = '', paths = [] } = photographs ?? {};
  return new Map([...paths].map(([name, path]) => [name, byPath.get(pathIn(folder, path)) as Source]));
}

async function startOf({ data }: Source, bytes: number): Promise<Uint8Array> {
  const start =
    typeof data === 'string'
      ? await fetch(data, { headers: { Range: `bytes=0-${bytes - 1}` } })
      : data.slice(0, bytes);
  return new Uint8Array(await start.arrayBuffer());
}

/** Only their headers are read. */
export async function sizesOn(shelf: Shelf, photographs?: Photographs): Promise<Sizes | undefined> {
  if (!photographs) return undefined;
  const sizes: Sizes = new Map();
  for (const [name, source] of sourcesOf(shelf, photographs)) {
    shelf.progress('Looking at photographs', sizes.size / photographs.paths.size);
    sizes.set(name, await sizeOfImage((bytes) => startOf(source, bytes)));
  }
  return sizes;
}
