// The command's own functions, run in this process on a folder that lasts for one test.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { check } from '../../src/cli/check.js';
import { convert } from '../../src/cli/convert/index.js';
import { loadWithFlags } from '../../src/cli/flags.js';
import { someCameraPathsOf } from '../../src/cli/load.js';
import { folderWith } from './projects.js';

// Each save holds off the signals once.
process.setMaxListeners(0);

/** The header of a PNG, which is all that its size takes. */
export function pngHeader(width, height) {
  const bytes = Buffer.from('89504e470d0a1a0a0000000d49484452'.padEnd(66, '0'), 'hex');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

export const filesUnder = (folder, files) =>
  Object.fromEntries(files.map(({ name, bytes }) => [folder + name, bytes]));

export const photographs = (names, size = [640, 480]) =>
  Object.fromEntries(names.map((name) => [name, pngHeader(...size)]));

/** Paths, and the flags that name files, are from the folder. */
export function inFolder(files) {
  const folder = folderWith(files);
  const at = (path) => join(folder, path);
  const placed = (flags = {}) => ({
    ...flags,
    ...Object.fromEntries(
      ['points', 'transform', 'intrinsics'].filter((key) => flags[key]).map((key) => [key, at(flags[key])]),
    ),
  });
  return {
    at,
    convert: async (path, out, flags) => (await convert(at(path), at(out), placed(flags))).data,
    findings: async (path, flags) => (await check(at(path), placed(flags))).data.findings,
    read: (path, flags) => loadWithFlags(someCameraPathsOf(at(path)), placed(flags)),
    /** Every file's content, by its path. */
    contents: () =>
      Object.fromEntries(
        readdirSync(folder, { recursive: true })
          .filter((path) => statSync(at(path)).isFile())
          .map((path) => [path, readFileSync(at(path), 'latin1')]),
      ),
  };
}
