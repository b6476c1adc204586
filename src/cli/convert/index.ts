import { basename, dirname, join, resolve } from 'node:path';
import { conventions } from '../../camera/conventions.js';
import type { Photographs } from '../../folders/photographs.js';
import { TRAINED_WORLD } from '../../formats/codecs/nerfstudio-path.js';
import type { Format, Writer } from '../../formats/format.js';
import { type AdjustOptions, adjustCameras, type FormatName } from '../../formats/index.js';
import { allWriters, writerOf } from '../../formats/write.js';
import { counted, describeAdjustment, printable } from '../describe.js';
import { isFile } from '../disk.js';
import { loadWithFlags, type ReadFlags, type Result } from '../flags.js';
import { pointsIn, transformIn } from '../given-files.js';
import { type Loaded, loadGeometry } from '../load.js';
import { findPhotographs, sizesOf } from '../photographs.js';
import { namedFor } from './names.js';
import { writeBeside } from './output.js';
import { namesFolder } from './save.js';
import { sourceOf } from './source.js';

export interface ConvertFlags
  extends ReadFlags,
    Omit<AdjustOptions, 'world' | 'alignTo' | 'transform' | 'photographs'> {
  to?: FormatName;
  world?: keyof typeof conventions;
  alignTo?: string;
  transform?: string;
  points?: string;
  imageDir?: string;
  photographs?: string;
  force?: boolean;
}

const DATAPARSER_FILE = 'dataparser_transforms.json';

function writerFor(out: string, { to }: ConvertFlags): Writer {
  const writer = to ? writerOf(to) : allWriters().find(({ fileName }) => fileName?.test(basename(out)));
  if (writer) return writer;
  throw new Error(`required option '--to <format>' not specified, and the name ${out} does not tell it`);
}

/** nerfstudio plays a path in its trained model's world. A file beside the input or the output says where that is. */
function trainedWorldFor(
  scene: Loaded,
  target: Format,
  folder: string,
  flags: ConvertFlags,
): string | undefined {
  const isPlaced = flags.world || flags.upright || flags.center || flags.scale || flags.alignTo;
  if (target.name !== 'nerfstudio-path' || scene.format === target.name || isPlaced) return undefined;
  return [scene.folder, folder].map((one) => join(one, DATAPARSER_FILE)).find(isFile);
}

async function adjusted(
  scene: Loaded,
  photographs: Photographs | undefined,
  target: Format,
  flags: ConvertFlags,
) {
  const { crop, downscale, upright, center, scale, rigid } = flags;
  if (flags.imageSize === 'auto' && !photographs)
    throw new Error(
      '--image-size auto needs the photographs, and none were found; --photographs says where they are',
    );
  const points = flags.points === undefined ? scene.points : await pointsIn(flags.points);
  return adjustCameras(
    { ...scene, points },
    {
      ...{ crop, downscale, upright, center, scale, rigid },
      photographs: flags.imageSize === 'auto' ? await sizesOf(photographs) : undefined,
      transform: flags.transform === undefined ? undefined : transformIn(flags.transform, scene),
      // Upright means as the target's tools have it.
      world: flags.world ? conventions[flags.world] : upright ? target.convention : undefined,
      alignTo: flags.alignTo === undefined ? undefined : (await loadGeometry(flags.alignTo)).cameras,
    },
  );
}

export async function convert(path: string, out: string, flags: ConvertFlags): Promise<Result> {
  const writer = writerFor(out, flags);
  const { format: target } = writer;
  const { imageDir } = flags;
  const [folder, main] = namesFolder(out) ? [resolve(out)] : [resolve(dirname(out)), basename(out)];
  const imageDirs = [
    flags.photographs ?? [],
    imageDir === undefined ? [] : [resolve(folder, imageDir), imageDir],
  ].flat();
  const source = await sourceOf(path, out, writer);
  const scene = await loadWithFlags(source, { animation: target.isTrajectory, ...flags }, imageDirs);
  const photographs = findPhotographs(scene, scene.folder, imageDirs);

  const transform = flags.transform ?? trainedWorldFor(scene, target, folder, flags);
  const adjustment = await adjusted(scene, photographs, target, { ...flags, transform });
  const named = namedFor(adjustment.cameras, { scene, photographs, target, folder, main, imageDir });
  const saved = writeBeside({ ...adjustment, cameras: named.cameras }, writer, out, source.paths, flags);

  const warnings = [scene, adjustment, named, saved]
    .flatMap((step) => step.warnings)
    .filter((text) => !(transform && text.startsWith(TRAINED_WORLD)));
  if (transform && !flags.transform)
    warnings.push(`The path was moved into the trained model's world, by ${transform}.`);
  if (scene.format === 'ros' && (target.name !== 'ros' || flags.image === 'rectified'))
    warnings.push(`Only the ${flags.image ?? 'raw'} image's calibration was converted; --image chooses.`);
  const paths = printable(saved.paths.slice(0, 3).join(', ')) + (saved.paths.length > 3 ? ', ...' : '');
  const data = {
    from: scene.format,
    to: target.name,
    files: saved.paths,
    transform: adjustment.transform,
    alignment: adjustment.alignment,
    warnings,
  };
  return {
    text: [
      `Wrote ${counted(saved.paths.length, 'file')} as ${target.name}: ${paths}`,
      ...describeAdjustment(adjustment),
    ].join('\n'),
    data,
  };
}
