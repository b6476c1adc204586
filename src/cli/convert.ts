import { basename, dirname, relative, resolve } from 'node:path';
import { conventions } from '../camera/conventions.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Format } from '../formats/format.js';
import {
  type AdjustOptions,
  adjustCameras,
  type FormatName,
  type NamedCamera,
  withImagePaths,
  writeCameras,
} from '../formats/index.js';
import { formatNamed, WRITERS } from '../formats/registry.js';
import { WRITABLE } from '../formats/write.js';
import { counted, describeAdjustment, printable } from './describe.js';
import { loadWithFlags, type ReadFlags, type Result } from './flags.js';
import { load } from './load.js';
import { findPhotographs } from './photographs.js';
import { namesFolder, save } from './save.js';

export interface ConvertFlags extends ReadFlags, Omit<AdjustOptions, 'world' | 'alignTo'> {
  to?: FormatName;
  world?: keyof typeof conventions;
  alignTo?: string;
  imageDir?: string;
  force?: boolean;
}

type Loaded = ReturnType<typeof load>;

function targetOf(out: string, { to }: ConvertFlags): Format {
  const format = to
    ? formatNamed(to)
    : WRITABLE.find(({ name }) => WRITERS[name]?.fileName?.test(basename(out)));
  if (!format)
    throw new Error(`required option '--to <format>' not specified, and the name ${out} does not tell it`);
  return format;
}

function adjusted(scene: Loaded, target: Format, flags: ConvertFlags) {
  const { crop, downscale, upright, center, scale } = flags;
  // Upright means as the target's tools have it.
  const world = flags.world ? conventions[flags.world] : upright ? target.convention : undefined;
  // Only the centres count, so any size of image will do.
  const alignTo =
    flags.alignTo === undefined
      ? undefined
      : load(flags.alignTo, { imageSize: flags.imageSize ?? [1, 1], animation: true }).cameras;
  return adjustCameras(scene, { crop, downscale, world, upright, center, scale, alignTo });
}

/** A trainer looks for the photographs from the output's folder, and they are not copied there. */
function photographWarnings(scene: Loaded, cameras: NamedCamera<ReadonlyCamera>[], folder: string): string[] {
  const written = { ...scene, format: 'nerf', cameras } as Loaded;
  const [original] = findPhotographs(written, folder)?.size
    ? []
    : (findPhotographs(scene, scene.folder)?.values() ?? []);
  const advice =
    original && `link or copy them there, or give --image-dir ${relative(folder, dirname(original)) || '.'}`;
  const hasNoExtension = scene.format !== 'nerf' && !/\.\w{2,4}$/.test(cameras[0].name);
  return [
    ...(advice
      ? [
          `Trainers will look for ${resolve(folder, cameras[0].name)}, and the photographs are not there; ${advice}.`,
        ]
      : []),
    ...(hasNoExtension
      ? [`Names such as ${JSON.stringify(cameras[0].name)} have no extension, and nerfstudio guesses none.`]
      : []),
  ];
}

export function convert(path: string, out: string, flags: ConvertFlags): Result {
  const target = targetOf(out, flags);
  const to = target.name;
  const scene = loadWithFlags(path, { animation: target.isTrajectory, ...flags });
  const adjustment = adjusted(scene, target, flags);
  const { points, transform, alignment } = adjustment;
  const cameras = withImagePaths(adjustment.cameras, { from: scene.format, to, imageDir: flags.imageDir });
  const written = writeCameras(cameras, to, {
    points,
    binary: /\.(glb|npy)$/i.test(out),
    joinSplits: !namesFolder(out),
  });
  const saved = save(written.files, out, to, flags.force === true);

  const warnings = [scene, adjustment, written, saved].flatMap((step) => step.warnings);
  if (scene.format === 'ros' && (to !== 'ros' || flags.image === 'rectified'))
    warnings.push(`Only the ${flags.image ?? 'raw'} image's calibration was converted; --image chooses.`);
  if (to === 'nerf') warnings.push(...photographWarnings(scene, cameras, dirname(resolve(saved.paths[0]))));
  const paths = printable(saved.paths.slice(0, 3).join(', ')) + (saved.paths.length > 3 ? ', ...' : '');
  const data = { from: scene.format, to, files: saved.paths, transform, alignment, warnings };
  return {
    text: [
      `Wrote ${counted(saved.paths.length, 'file')} as ${to}: ${paths}`,
      ...describeAdjustment(adjustment),
    ].join('\n'),
    data,
  };
}
