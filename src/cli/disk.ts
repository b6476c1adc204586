// Files and folders, with errors that name the path and the cause.
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { CameraFile } from '../formats/index.js';
import { MOST_XML, MOST_YAML } from '../formats/parsing/document.js';
import { checkSize, MEGABYTE, MOST_TEXT } from '../formats/parsing/files.js';
import { naturalOrder } from '../formats/scene/names.js';

/** Node reads no file of 2 GB. */
const MOST_BINARY = 2000 * MEGABYTE;

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

export const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** A path that is the same however it was reached. It need not exist. */
export const placeOf = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(placeOf(dirname(resolve(path))), basename(resolve(path)));

/** In their natural order, and without hidden ones. A folder that is not there, or may not be read, has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith('.'))
      .sort(naturalOrder);
  } catch {
    return [];
  }
}

/** Gives the system's failures in words. */
export function explaining<T>(path: string, verb: 'read' | 'written', act: () => T): T {
  try {
    return act();
  } catch (error) {
    const [code, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw code ? new Error(`${path}: it could not be ${verb}: ${cause} (${code})`) : error;
  }
}

export function mostBytesOf(path: string): number {
  if (/\.(bin|glb|ply)$/i.test(path)) return MOST_BINARY;
  if (/\.xml$/i.test(path)) return MOST_XML;
  return /\.ya?ml$/i.test(path) ? MOST_YAML : MOST_TEXT;
}

/** A file that is too large is refused unread. */
export const open = (name: string): CameraFile =>
  explaining(name, 'read', () => {
    checkSize(name, statSync(name).size, mostBytesOf(name));
    return { name, bytes: readFileSync(name) };
  });

/** So many of a file's first bytes. */
export function startOf(path: string, length: number): Uint8Array {
  const [descriptor, bytes] = [openSync(path, 'r'), new Uint8Array(length)];
  try {
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}
