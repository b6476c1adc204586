// Lists what lies under a folder, and tells where a link really leads.
import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { isFile, isFolder, namesIn } from '../disk.js';

/** A trainer's results lie three folders down, and a COLMAP model up to four. */
const DEEPEST = 4;

/** By their names alone. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The same, once links are followed. */
export const isReallyWithin = (folder: string, path: string): boolean =>
  isWithin(realpathSync(folder), realpathSync(path));

export function filesUnder(folder: string, depth = 0): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (isFile(path)) return [path];
    return depth < DEEPEST && name !== 'node_modules' && isFolder(path) ? filesUnder(path, depth + 1) : [];
  });
}
