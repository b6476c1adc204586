import { isColmapName } from '../formats/colmap/index.js';
import { baseName, folderOf } from '../formats/files.js';
import { listed } from '../formats/warnings.js';

/** A file in a folder, which need not have been read. */
export interface FolderEntry {
  /** With forward slashes. */
  readonly path: string;
  /** In bytes. */
  readonly size: number;
}

const isTransforms = (path: string) => /^transforms.*\.json$/i.test(baseName(path));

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
    const sizeOf = (name: RegExp) => files.find(({ path }) => name.test(baseName(path)))?.size ?? 0;
    const { path } = files[0];
    const isWhole = isTransforms(path) || (sizeOf(/^cameras\./i) > 0 && sizeOf(/^(images|frames)\./i) > 0);
    const size = sizeOf(/^images\./i);
    const rank = [
      !isWhole,
      path.split('/').length,
      isTransforms(path),
      !sizeOf(/^cameras\.bin$/i),
      -size,
    ].map(Number);
    return { files, path, rank };
  });
  const order = (a: number[], b: number[]) => a.map((value, i) => value - b[i]).find(Boolean);
  const [first, ...others] = sets.sort((a, b) => order(a.rank, b.rank) ?? a.path.localeCompare(b.path));
  const passed = `${listed(others.map(({ path }) => path))} ${others.length > 1 ? 'were' : 'was'} passed over`;
  const warnings =
    others.length > 0 ? [`The set of cameras with ${first.path} was taken, and ${passed}.`] : [];
  return { files: first?.files ?? [], warnings };
}
