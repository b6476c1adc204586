import type { CameraFile } from '../types.js';

/**
 * What `readCameras` throws for a file that it cannot read. The message names the file, the line or byte offset where
 * that is known, and the cause.
 */
export class FormatError extends Error {
  override name = 'FormatError';

  constructor(place: string, cause: string) {
    super(`${place}: ${cause}`);
  }
}

/** Gives a place to what the camera's own checks refuse. */
export function at<T>(place: () => string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const isRefusal = error instanceof RangeError || error instanceof TypeError;
    throw isRefusal ? new FormatError(place(), error.message) : error;
  }
}

export const MEGABYTE = 2 ** 20;
/** No string is longer, so no text file that was written here is refused. */
export const MOST_TEXT = 512 * MEGABYTE;

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
export const folderOf = (path: string): string => path.slice(0, path.length - baseName(path).length);
export const stemOf = (path: string): string => baseName(path).replace(/\.[^.]*$/, '');

/** With forward slashes, and no "." or ".." that can be resolved. */
export function normalised(path: string): string {
  const kept: string[] = [];
  for (const step of path.split(/[\\/]+/)) {
    const isAboveRoot = step === '..' && kept.at(-1) === '';
    if (step === '.' || isAboveRoot) continue;
    if (step === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else kept.push(step);
  }
  return kept.join('/');
}

/** A lone % stays as it is, since many exporters encode nothing. */
export const percentDecoded = (uri: string): string =>
  new URLSearchParams(`path=${uri.replace(/[+&]/g, encodeURIComponent)}`).get('path') ?? uri;

/** The names of a file's side file: one that is its alone, and the usual one, which another set may have taken. */
export const sideFilesOf = (path: string, usual: string): string[] => [`${stemOf(path)}.${usual}`, usual];

/** The first of some paths, from one file's folder, that is among the files. */
export function firstBeside<T extends CameraFile>(
  { name }: CameraFile,
  paths: readonly string[],
  files: readonly T[],
): T | undefined {
  const at = (path: string) =>
    files.find((file) => normalised(file.name) === normalised(folderOf(name) + path));
  return paths.map(at).find(Boolean);
}

export const isAbsolute = (path: string): boolean => /^([\\/]|[a-z]:[\\/])/i.test(path);

export function checkSize(name: string, size: number, mostBytes = MOST_TEXT): void {
  if (size > mostBytes)
    throw new FormatError(name, `it is larger than the limit of ${mostBytes / MEGABYTE} MB`);
}

export function textOf({ name, bytes }: CameraFile, mostBytes = MOST_TEXT): string {
  checkSize(name, bytes.length, mostBytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new FormatError(name, 'it is not UTF-8 text');
  }
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const textFile = (name: string, text: string): CameraFile => ({
  name,
  bytes: new TextEncoder().encode(text),
});
export const linesFile = (name: string, lines: readonly string[]): CameraFile =>
  textFile(name, `${lines.join('\n')}\n`);
export const jsonFile = (name: string, value: unknown): CameraFile =>
  textFile(name, `${JSON.stringify(value, null, 2)}\n`);

export const linesIn = (text: string): string[] => text.split(/\r\n?|\n/);
export const lineAt = (text: string, offset: number): number => linesIn(text.slice(0, offset)).length;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Unlike `Number`, it takes nothing for a number but a finite decimal one. */
export function toNumber(word: string | undefined, what: string): number {
  if (word === undefined) throw new RangeError(`the line ends where ${what} should be`);
  const value = DECIMAL.test(word) ? Number(word) : Number.NaN;
  if (Number.isFinite(value)) return value;
  throw new RangeError(`${what} should be a number, and is ${JSON.stringify(word.slice(0, 30))}`);
}

/** Whether text stops right after a bare value, which then cannot be known to be whole. A comment is no value. */
export function mayBeCutShort({ name, bytes }: CameraFile): boolean {
  const tail = new TextDecoder().decode(bytes.subarray(-200));
  return !/\.(bin|npy|glb)$/i.test(name) && /^[^#]*[\w.:+-][ \t,;]*$/.test(linesIn(tail).at(-1) ?? '');
}
