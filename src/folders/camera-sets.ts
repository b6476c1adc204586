import {
  colmapFileOf,
  isColmapName,
  type PartName,
  POSE_PARTS,
} from '../formats/codecs/colmap/file-names.js';
import { baseName, folderOf } from '../formats/parsing/files.js';
import { FORMATS } from '../formats/registry.js';
import { naturalOrder } from '../formats/scene/names.js';
import { listed } from '../formats/scene/warnings.js';

/** A file in a folder, which need not have been read. */
export interface FolderEntry {
  /** With forward slashes. */
  readonly path: string;
  /** In bytes. */
  readonly size: number;
}

/** The names of files that may hold cameras. Record3D's metadata has no extension. */
export const mayHoldCameras = (path: string): boolean =>
  /\.(json|ya?ml|xml|csv|npy|txt|log|tum|kitti|chan|sfm|geojson)$|(^|\/)metadata$/i.test(path);

export const depthOf = ({ path }: FolderEntry): number => path.split('/').length;

export const isTransforms = (path: string): boolean => /^transforms.*\.json$/i.test(baseName(path));

export const isSplit = (path: string): boolean =>
  /^transforms_(train|val|test|eval)\w*\.json$/i.test(baseName(path));

/** Under a project's folder, where COLMAP and the trainers leave their models. */
const MODEL_FOLDER = /^(sparse\w*|colmap|dense|distorted|\d+)$/i;
const PLACES = FORMATS.flatMap(({ places = [] }) => places);
const PATTERNS = PLACES.map(
  (place) => new RegExp(`(^|/)${place.replace('.', '\\.').replace('*', '[^/]+')}$`),
);

/** Whether a folder of this name may lead to a set of cameras. */
export const leadsToCameras = (name: string): boolean =>
  MODEL_FOLDER.test(name) || PLACES.some((place) => place.split('/').includes(name));

/** The folder, with its last slash, that a file's project starts in. */
export function projectOf(path: string): string {
  const steps = folderOf(path).split('/').slice(0, -1);
  while (steps.length > 0 && leadsToCameras(steps[steps.length - 1])) steps.pop();
  return steps.map((step) => `${step}/`).join('');
}

/** What kind of set a file's path says that it is of, the best first; -1 for none. A model wins over what is made from it. */
const kindOf = (path: string) =>
  [
    isColmapName(path),
    /(^|\/)transforms\.json$/i.test(path),
    isSplit(path),
    isTransforms(path),
    ...PATTERNS.map((place) => place.test(path)),
  ].indexOf(true);

/** Sets are compared by these numbers in turn, and the lower wins. */
function rankOf(files: readonly FolderEntry[], isWanted: (path: string) => boolean): number[] {
  const sizeOf = (parts: readonly PartName[], extension?: string) =>
    files.find(({ path }) => {
      const file = colmapFileOf(path);
      return file && parts.includes(file.part) && file.extension === (extension ?? file.extension);
    })?.size ?? 0;
  const [{ path }] = files;
  const isWhole = !isColmapName(path) || (sizeOf(['cameras']) > 0 && sizeOf(POSE_PARTS) > 0);
  const isBinary = sizeOf(['cameras'], 'bin') > 0;
  return [
    !isWhole,
    !isWanted(path),
    projectOf(path).split('/').length,
    kindOf(path),
    depthOf(files[0]),
    !isBinary,
    -sizeOf(['images']),
  ].map(Number);
}

/**
 * Chooses one set of cameras in a project's folder, by names and sizes alone: the uppermost project's COLMAP model, or
 * else its transforms.json, or else the splits, or else another tool's. Of models that are equally deep it takes a binary
 * one, and then the largest.
 *
 * @param isWanted Tells the files of a set that is to win over all this.
 * @returns The set's files, or none if the folder has no such set, and a warning that names the others.
 */
export function chooseCameraFiles<T extends FolderEntry>(
  entries: readonly T[],
  isWanted: (path: string) => boolean = () => true,
): { files: T[]; warnings: string[] } {
  const groups = new Map<string, T[]>();
  for (const entry of entries.filter(({ path }) => kindOf(path) >= 0)) {
    // Only splits belong together. Any other transforms file is a copy or a variant.
    const isAlone = isTransforms(entry.path) && !isSplit(entry.path);
    const key = isAlone ? entry.path : `${kindOf(entry.path)} ${folderOf(entry.path)}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(entry);
  }
  const sets = [...groups.values()].map((unsorted) => {
    const files = unsorted.sort((a, b) => naturalOrder(a.path, b.path));
    return { files, path: files[0].path, rank: rankOf(files, isWanted) };
  });
  const order = (a: number[], b: number[]) => a.map((value, i) => value - b[i]).find(Boolean);
  const [first, ...others] = sets.sort((a, b) => order(a.rank, b.rank) ?? a.path.localeCompare(b.path));
  const passed = `${listed(others.map(({ path }) => path))} ${others.length > 1 ? 'were' : 'was'} passed over`;
  const warnings =
    others.length > 0 ? [`The set of cameras with ${first.path} was taken, and ${passed}.`] : [];
  return { files: first?.files ?? [], warnings };
}
