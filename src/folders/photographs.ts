// Which photographs belong to a camera file. The command and the viewer's page both ask here, so they cannot disagree.

import type { Format, Named } from '../formats/format.js';
import { sharedFolder } from '../formats/image-paths.js';
import { baseName, folderOf, isAbsolute, normalised, stemOf } from '../formats/parsing/files.js';
import { familyOf, formatNamed } from '../formats/registry.js';
import { naturalOrder } from '../formats/scene/names.js';
import type { FormatName } from '../formats/types.js';
import { pairFrames } from './bare-poses.js';

/** The names in a folder, or none if there is no such folder. Paths have forward slashes. */
export type NamesIn = (folder: string) => readonly string[];

export interface Cameras {
  readonly format: FormatName;
  readonly cameras: readonly Named[];
}

export interface Photographs {
  readonly folder: string;
  /** Each camera's, by its name: a path within the folder, or an absolute one. */
  readonly paths: ReadonlyMap<string, string>;
  /** Present if nothing but their order pairs them. */
  readonly isByOrder?: true;
}

/** Images that a trainer or a depth camera leaves under the photographs' own names. */
const NO_PHOTOGRAPHS = /(^|\/)(ours_\d+|renders|depths?|masks?|confidence)(_\d+)?(\/|$)/i;

export const isImageName = (path: string): boolean =>
  /\.(png|jpe?g|webp|avif|bmp|gif|tiff?|exr)$/i.test(path);

/** A path within a folder, unless it is absolute. */
export const pathIn = (folder: string, path: string): string =>
  normalised(isAbsolute(path) || !folder ? path : `${folder}/${path}`);

export const namesPhotographs = ({ imageDir }: Format): boolean => imageDir !== undefined;

/** The folders in which a format's tools look, given the camera file's own. */
export function usualFolders(name: FormatName, home: string): string[] {
  const format = formatNamed(name);
  const { photographFolders: ways = namesPhotographs(format) ? ['images', '.'] : [] } = format;
  return (typeof ways === 'function' ? ways(home) : ways).map((way) => pathIn(home, way));
}

/** Where the trainers' scripts put downscaled copies of a folder of photographs. */
export const smallerCopiesOf = (folder: string): string[] =>
  baseName(folder) === 'images' ? [2, 4, 8].map((factor) => `${folder}_${factor}`) : [];

/** Finds a name in a folder: as it is, or else in other capitals, or with an extension, or with another one. */
function finder(namesIn: NamesIn): (folder: string, path: string) => string | undefined {
  const indices = new Map<string, Map<string, string>>();
  function indexOf(folder: string): Map<string, string> {
    const names = namesIn(folder);
    // Later entries win, and the loaders that guess an extension guess .png.
    const images = names
      .filter(isImageName)
      .sort((a, b) => Number(a.endsWith('.png')) - Number(b.endsWith('.png')));
    return new Map([
      ...images.map((name) => [`~${stemOf(name).toLowerCase()}`, name] as const),
      ...images.map((name) => [`~${name.toLowerCase()}`, name] as const),
      ...names.filter((name) => name.includes('.')).map((name) => [`=${name}`, name] as const),
    ]);
  }
  return (folder, path) => {
    const inner = pathIn(folder, folderOf(path)).replace(/(?<=.)\/$/, '');
    const index = indices.get(inner) ?? indexOf(inner);
    indices.set(inner, index);
    const name = baseName(path);
    const stem = isImageName(name) ? stemOf(name) : name;
    const found =
      index.get(`=${name}`) ?? index.get(`~${name.toLowerCase()}`) ?? index.get(`~${stem.toLowerCase()}`);
    return found && folderOf(path).replaceAll('\\', '/') + found;
  };
}

/** The folders within one that holds nothing but photographs, as a camera's card does. */
function subfoldersOf(folder: string, namesIn: NamesIn): string[] {
  const others = namesIn(folder).filter((name) => !isImageName(name));
  return others.some((name) => /\.(xml|csv|\w*json|sfm)$/i.test(name))
    ? []
    : others.filter((name) => !NO_PHOTOGRAPHS.test(name));
}

/** @param isMoved Whether to go by bare names, as for photographs that have left the folders which the file names. */
function byName(
  { format, cameras }: Cameras,
  folder: string,
  namesIn: NamesIn,
  isMoved: boolean,
): Photographs {
  const find = finder(namesIn);
  const names = cameras.map(({ name }) => name.replaceAll('\\', '/'));
  const areUnique = new Set(names.map(baseName)).size === new Set(names).size;
  // An absolute path may be one on its author's machine.
  const stale = isAbsolute(names[0]) ? sharedFolder(names) : '';
  // Other formats have labels, which say nothing of folders.
  const subfolders = /^(colmap|nerf)$/.test(familyOf(formatNamed(format)))
    ? []
    : subfoldersOf(folder, namesIn);
  function pathOf(name: string): string | undefined {
    const ways = [
      name.slice(stale.length),
      ...(areUnique && (isMoved || stale) ? [baseName(name)] : []),
      name,
    ];
    const direct = ways.map((way) => find(folder, way)).find(Boolean);
    const within = direct ? [] : subfolders.flatMap((inner) => find(folder, `${inner}/${name}`) ?? []);
    return direct ?? (within.length === 1 ? within[0] : undefined);
  }
  const entries = cameras.map(({ name }, i) => [name, pathOf(names[i])]);
  return { folder, paths: new Map(entries.filter((entry): entry is [string, string] => !!entry[1])) };
}

function forBarePoses({ format, cameras }: Cameras, folder: string, namesIn: NamesIn): Photographs {
  const images = namesIn(folder).filter((name) => isImageName(name) && !name.includes('.depth.'));
  return { folder, ...pairFrames(cameras, images, formatNamed(format)) };
}

function best(candidates: readonly Photographs[]): Photographs | undefined {
  const [most] = [...candidates].sort((a, b) => b.paths.size - a.paths.size);
  return most?.paths.size > 0 ? most : undefined;
}

/** The photographs in whichever folder has the most of them. Nothing if none has any. */
export function photographsIn(
  scene: Cameras,
  folders: readonly string[],
  namesIn: NamesIn,
): Photographs | undefined {
  const format = formatNamed(scene.format);
  const isBare = !namesPhotographs(format) && format.photographFolders;
  return best(
    folders.map((folder) =>
      isBare ? forBarePoses(scene, folder, namesIn) : byName(scene, folder, namesIn, false),
    ),
  );
}

/**
 * Photographs to look at, which need not be where a trainer would find them: in the usual folders, or else their
 * smaller copies, or else in any of some other folders.
 */
export function photographsToShow(
  scene: Cameras,
  home: string,
  others: readonly string[],
  namesIn: NamesIn,
): Photographs | undefined {
  const usual = usualFolders(scene.format, home);
  const smaller = [...usual, pathIn(home, 'images')].flatMap(smallerCopiesOf);
  const elsewhere = [
    ...smaller,
    ...[...others].sort(naturalOrder).filter((folder) => !NO_PHOTOGRAPHS.test(folder)),
  ];
  return (
    photographsIn(scene, usual, namesIn) ??
    best(elsewhere.map((folder) => byName(scene, folder, namesIn, true)))
  );
}
