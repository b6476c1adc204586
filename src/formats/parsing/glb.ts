// The binary wrapping of glTF: a header of 12 bytes, then chunks, of which the first is the JSON.

import type { CameraFile } from '../types.js';
import { FormatError, viewOf } from './files.js';

const [MAGIC, JSON_CHUNK, BUFFER_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const START = 20;
/** The `componentType` of an accessor of float32. */
export const FLOAT = 5126;

export const isGlb = ({ bytes }: CameraFile): boolean =>
  bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === MAGIC;

export function jsonOfGlb({ name, bytes }: CameraFile): CameraFile {
  if (bytes.length < START)
    throw new FormatError(`${name}, offset ${bytes.length}`, 'it ends inside its header');
  const [version, total, length, type] = [4, 8, 12, 16].map((offset) =>
    viewOf(bytes).getUint32(offset, true),
  );
  if (version !== 2)
    throw new FormatError(`${name}, offset 4`, `it is glTF version ${version}, and only 2 is supported`);
  if (type !== JSON_CHUNK) throw new FormatError(`${name}, offset 16`, 'its first chunk is not JSON');
  const needed = Math.max(total, START + length);
  if (needed > bytes.length)
    throw new FormatError(
      `${name}, offset ${bytes.length}`,
      `it ends before the ${needed} bytes that it declares`,
    );
  return { name, bytes: bytes.subarray(START, START + length) };
}

/** What follows the JSON chunk and its own header; empty if there is none. */
export const bufferOfGlb = ({ bytes }: CameraFile): Uint8Array =>
  bytes.subarray(START + viewOf(bytes).getUint32(12, true) + 8);

/** @param buffer Its length must be a multiple of 4. */
export function glbOf(name: string, json: Uint8Array, buffer?: Uint8Array): CameraFile {
  const length = 4 * Math.ceil(json.length / 4);
  const bytes = new Uint8Array(START + length + (buffer ? 8 + buffer.length : 0)).fill(0x20);
  const setWords = (offset: number, words: number[]) => {
    for (const [i, word] of words.entries()) viewOf(bytes).setUint32(offset + 4 * i, word, true);
  };
  setWords(0, [MAGIC, 2, bytes.length, length, JSON_CHUNK]);
  bytes.set(json, START);
  if (buffer) {
    setWords(START + length, [buffer.length, BUFFER_CHUNK]);
    bytes.set(buffer, START + length + 8);
  }
  return { name, bytes };
}
