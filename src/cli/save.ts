import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { RIG_PARTS } from '../formats/codecs/colmap/file-names.js';
import type { CameraFile, FormatName } from '../formats/index.js';

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

export const namesFolder = (out: string): boolean =>
  statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? (/[\\/]$/.test(out) || !extname(out));

/** OUT names the file itself if it has an extension and the format has one main file; otherwise it is a folder. */
function place(files: CameraFile[], out: string, format: FormatName): [folder: string, files: CameraFile[]] {
  if (namesFolder(out)) return [out, files];
  if (files.length === 1 || format === 'nerf' || format === 'kitti')
    return [dirname(out), [{ ...files[0], name: basename(out) }, ...files.slice(1)]];
  if (existsSync(out) || /\.(json|ya?ml|txt|bin)$/i.test(out))
    throw new Error(`${out}: this makes ${files.length} files, so name a folder`);
  return [out, files];
}

/** Files that were there before, and that reading the folder would mix with the new ones. */
function warningsAbout(folder: string, names: string[], format: FormatName): string[] {
  const others = readdirSync(folder).filter((name) => !names.includes(name));
  if (format === 'colmap-text' && others.includes('cameras.bin')) {
    return [`${folder} also holds a binary model, which COLMAP and Eyepoint read in preference.`];
  }
  const isSet = names.length > 1 && names[0].endsWith('.yaml');
  return isSet && others.some((name) => /\.ya?ml$/.test(name))
    ? [`${folder} also holds other YAML files, which were left.`]
    : [];
}

/** Writes all the files or none. Returns their paths, and warnings about what lies beside them. */
export function save(
  written: CameraFile[],
  out: string,
  format: FormatName,
  force: boolean,
): { paths: string[]; warnings: string[] } {
  const [folder, files] = place(written, out, format);
  const names = files.map(({ name }) => name);
  if (new Set(names).size < names.length)
    throw new Error(`${out}: the points or the times go in a file of that name; choose another`);
  // COLMAP would take the poses from an old frames file.
  const stale = format.startsWith('colmap') ? RIG_PARTS.map((part) => part + extname(names[0])) : [];
  const taken = [...new Set([...names, ...stale])].filter((name) => entryAt(join(folder, name)));
  for (const name of taken) {
    if (entryAt(join(folder, name))?.isDirectory()) throw new Error(`${join(folder, name)} is a folder`);
    if (!force) throw new Error(`${join(folder, name)} already exists; use --force to replace it`);
  }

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

  return { paths: names.map((name) => join(folder, name)), warnings: warningsAbout(folder, names, format) };
}
