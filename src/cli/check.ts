import { basename, join, resolve } from 'node:path';
import { checkProject, withTrainer } from '../folders/check-project.js';
import { namesPhotographs, photographsIn, usualFolders } from '../folders/photographs.js';
import { isReadBy, type Trainer } from '../folders/trainers.js';
import { formatNamed } from '../formats/registry.js';
import { describeFindings } from './describe.js';
import { isFolder, namesIn, withSlashes } from './disk.js';
import { loadWithFlags, type ReadFlags, type Result } from './flags.js';
import { pointsIn } from './given-files.js';
import { someCameraPathsOf } from './load.js';
import { findPhotographs, sizesOf } from './photographs.js';

export interface CheckFlags extends ReadFlags {
  against?: string;
  imageDir?: string;
  for?: Trainer;
}

export async function check(path: string, flags: CheckFlags): Promise<Result> {
  const { imageDir, for: trainer } = flags;
  const imageDirs = imageDir === undefined ? [] : [withSlashes(resolve(imageDir))];
  const found = someCameraPathsOf(path, { isWanted: trainer && ((file) => isReadBy(trainer, file)) });
  const scene = await loadWithFlags(found, flags, imageDirs);
  const photographs =
    imageDirs.length > 0 ? photographsIn(scene, imageDirs, namesIn) : findPhotographs(scene, scene.folder);
  const isNamed = namesPhotographs(formatNamed(scene.format));
  const usual = [...usualFolders(scene.format, withSlashes(scene.folder)), join(scene.folder, 'images')];
  const areExpected =
    imageDirs.length > 0 ||
    (isNamed && usual.some((folder) => basename(folder) === 'images' && isFolder(folder)));
  // A trajectory has more frames than photographs, and is none the worse for it.
  const sizes =
    isNamed || areExpected || trainer
      ? ((await sizesOf(photographs)) ?? (areExpected ? new Map() : undefined))
      : undefined;

  const files = scene.files.map(({ name, bytes }) => ({ name: withSlashes(resolve(name)), bytes }));
  const against = flags.against === undefined ? undefined : await pointsIn(flags.against);
  const general = checkProject({ scene, files }, { against, photographs, sizes });
  const result = trainer ? withTrainer(general, trainer, { scene, files }, photographs) : general;
  const data = { format: scene.format, ...result, warnings: scene.warnings };
  return {
    text: describeFindings(result),
    data,
    hasFailed: result.findings.some(({ level }) => level === 'error'),
  };
}
