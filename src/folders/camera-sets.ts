import {
  colmapFileOf,
  isColmapName,
  type PartName,
  POSE_PARTS,
} from '../formats/codecs/colmap/file-names.js';
import { baseName, folderOf } from '../formats/parsing/files.js';
import { listed } from '../formats/scene/warnings.js';

/** A file in a folder, which need not have been read. */
export interface FolderEntry {
  /** With forward slashes. */
  readonly path: string;
  /** In bytes. */
  readonly size: number;
}

export const depthOf = ({ path }: FolderEntry): number => path.split('/').length;

const isTransforms = (path: string) => /^transforms.*\.json$/i.test(baseName(path));

/** Sets are compared by these numbers in turn, and the lower wins. */
function rankOf(files: readonly FolderEntry[]): number[] {
  const sizeOf = (parts: readonly PartName[], extension?: string) =>
    files.find(({ path }) => {
      const file = colmapFileOf(path);
      return file && parts.includes(file.part) && file.extension === (extension ?? file.extension);
    })?.size ?? 0;
  const [{ path }] = files;
  const isWhole = isTransforms(path) || (sizeOf(['cameras']) > 0 && sizeOf(POSE_PARTS) > 0);
  const isBinary = sizeOf(['cameras'], 'bin') > 0;
  return [!isWhole, depthOf(files[0]), isTransforms(path), !isBinary, -sizeOf(['images'])].map(Number);
}

/**
 * Chooses one set of cameras in a project's folder, by names and sizes alone: the uppermost COLMAP model or
 * transforms.json with its splits. Of models that are equally deep it takes a binary one, and then the largest.
 *
 * @returns The set's files, or none if the folder has no such set, and a warning that names the others.
 */
export function chooseCameraFiles<T extends FolderEntry>(
  entries: readonly T[],
): { files: T[]; warnings: string[] } {
  const groups = new Map<string, T[]>();
  for (const entry of entries) {
    const isColmap = isColmapName(entry.path);
    const key = `${isColmap} ${folderOf(entry.path)}`;
    if (isColmap || isTransforms(entry.path)) groups.set(key, [...(groups.get(key) ?? []), entry]);
  }
  const sets = [...groups.values()].map((unsorted) => {
    const files = unsorted.sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
    return { files, path: files[0].path, rank: rankOf(files) };
  });
  const order = (a: number[], b: number[]) => a.map((value, i) => value - b[i]).find(Boolean);
  const [first, ...others] = sets.sort((a, b) => order(a.rank, b.rank) ?? a.path.localeCompare(b.path));
  const passed = `${listed(others.map(({ path }) => path))} ${others.length > 1 ? 'were' : 'was'} passed over`;
  const warnings =
    others.length > 0 ? [`The set of cameras with ${first.path} was taken, and ${passed}.`] : [];
  return { files: first?.files ?? [], warnings };
}
