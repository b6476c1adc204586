import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { extname, join } from 'node:path';
import type { Format } from '../../formats/format.js';
import type { CameraFile } from '../../formats/index.js';
import { explaining, isFolder } from '../disk.js';

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

export const namesFolder = (out: string): boolean =>
  existsSync(out) ? isFolder(out) : /[\\/]$/.test(out) || !extname(out);

export const isModel = ({ family }: Format): boolean => family === 'colmap';

/** Writes all the files and removes the stale ones, or does nothing. */
export function save(
  folder: string,
  files: readonly CameraFile[],
  stale: readonly string[],
  force: boolean,
): void {
  explaining(join(folder, files[0].name), 'written', () => {
    const taken = [...files.map(({ name }) => name), ...stale].filter((name) => entryAt(join(folder, name)));
    for (const name of taken) {
      const verb = stale.includes(name) ? 'remove it, since it would win over the new files' : 'replace it';
      if (entryAt(join(folder, name))?.isDirectory()) throw new Error(`${join(folder, name)} is a folder`);
      if (!force) throw new Error(`${join(folder, name)} already exists; use --force to ${verb}`);
    }
    swapIn(folder, files, taken);
  });
}

function swapIn(folder: string, files: readonly CameraFile[], taken: readonly string[]): void {
  const names = files.map(({ name }) => name);
  // A handler cannot run until this has finished, so a signal finds all the files or none.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.kill(process.pid, signal));
  const created = mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(join(folder, '.eyepoint-'));
  const moves: [from: string, to: string][] = [];
  function move(from: string, to: string): void {
    renameSync(from, to);
    moves.unshift([from, to]);
  }
  try {
    for (const { name, bytes } of files) writeFileSync(join(staging, `new-${name}`), bytes);
    for (const name of names) {
      const old = entryAt(join(folder, name));
      if (old?.isFile()) chmodSync(join(staging, `new-${name}`), old.mode);
    }
    for (const name of taken) move(join(folder, name), join(staging, `old-${name}`));
    for (const name of names) move(join(staging, `new-${name}`), join(folder, name));
  } catch (error) {
    for (const [from, to] of moves) renameSync(to, from);
    rmSync(created ?? staging, { recursive: true });
    throw error;
  }
  rmSync(staging, { recursive: true });
}
