// The photographs on disk that belong to a camera file.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Sizes, sizeOfImage } from '../folders/image-sizes.js';
import {
  type Cameras,
  type Photographs,
  pathIn,
  photographsIn,
  usualFolders,
} from '../folders/photographs.js';
import { isFile, namesIn, startOf, withSlashes } from './disk.js';

/** Photographs between two reports of progress. */
const REPORT_EVERY = 100;

/** @param imageDirs Where to look before the format's usual places. */
export function findPhotographs(
  scene: Cameras,
  home: string,
  imageDirs: readonly string[] = [],
): Photographs | undefined {
  const given = imageDirs.map((folder) => withSlashes(resolve(folder)));
  return (
    photographsIn(scene, given, namesIn) ??
    photographsIn(scene, usualFolders(scene.format, withSlashes(home)), namesIn)
  );
}

export async function sizesOf(photographs?: Photographs): Promise<Sizes | undefined> {
  if (!photographs) return undefined;
  const { folder, paths } = photographs;
  const report = (text: string) =>
    process.stderr.isTTY && paths.size > REPORT_EVERY && process.stderr.write(`\r\u001b[K${text}`);
  const sizes: Sizes = new Map();
  for (const [name, path] of paths) {
    if (sizes.size % REPORT_EVERY === 0) report(`Looking at photographs: ${sizes.size} of ${paths.size}`);
    const place = pathIn(folder, path);
    // An empty file, or a link to nothing, is as good as missing.
    if (isFile(place) && statSync(place).size > 0)
      sizes.set(name, await sizeOfImage(async (bytes) => startOf(place, bytes)));
  }
  report('');
  return sizes;
}
