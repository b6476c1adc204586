// The binary wrapping of glTF: a header of 12 bytes, then chunks, of which the first is the JSON.
import { FormatError } from './files.js';
import type { CameraFile } from './types.js';

const [MAGIC, JSON_CHUNK] = [0x46546c67, 0x4e4f534a];
const START = 20;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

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

export function glbOfJson(name: string, json: Uint8Array): CameraFile {
  const length = 4 * Math.ceil(json.length / 4);
  const bytes = new Uint8Array(START + length).fill(0x20);
  for (const [i, word] of [MAGIC, 2, bytes.length, length, JSON_CHUNK].entries())
    viewOf(bytes).setUint32(4 * i, word, true);
  bytes.set(json, START);
  return { name, bytes };
}
