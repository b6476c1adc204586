// Gives cameras the names under which the target's tools will find their photographs.
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path';
import { namesPhotographs, type Photographs } from '../../folders/photographs.js';
import type { Format, Named } from '../../formats/format.js';
import { withImagePaths } from '../../formats/index.js';
import { formatNamed } from '../../formats/registry.js';
import { collectWarnings } from '../../formats/scene/warnings.js';
import { isFile, withSlashes } from '../disk.js';
import type { Loaded } from '../load.js';

export interface Naming {
  readonly scene: Loaded;
  readonly photographs?: Photographs;
  readonly target: Format;
  /** The output's folder, and its name if it is one file. */
  readonly folder: string;
  readonly main?: string;
  readonly imageDir?: string;
}

const isSplit = (path: string) => /^transforms_\w+\.json$/.test(basename(path));

/** With the extension, the capitals and, for bare poses, the whole name that each photograph has on disk. */
function asOnDisk(
  cameras: readonly Named[],
  { scene, photographs, target, main }: Naming,
  warn: (text: string, name?: string) => void,
): Named[] {
  // The loaders of the synthetic scenes' splits add .png themselves.
  const staysSynthetic =
    scene.format === 'nerf' &&
    target.name === 'nerf' &&
    isSplit(scene.files[0].name) &&
    main !== 'transforms.json';
  if (!photographs || !namesPhotographs(target) || staysSynthetic) return [...cameras];
  if (photographs.isByOrder)
    warn(`The frames were paired with the photographs in ${photographs.folder} by their order`);
  const isBare = !namesPhotographs(formatNamed(scene.format));
  return cameras.flatMap((named) => {
    const name = photographs.paths.get(named.name);
    if (!name && isBare) warn('Frames with no photograph were left out', named.name);
    return name || !isBare ? { ...named, name: name ?? named.name } : [];
  });
}

/** The way from a transforms.json to photographs that lie under its folder, and not in `images`. */
function wayTo({ scene, photographs, target, folder }: Naming): string | undefined {
  if (!photographs || target.name !== 'nerf' || scene.format === 'nerf') return undefined;
  const way = relative(folder, photographs.folder);
  return way.startsWith('..') || isAbsolute(way) ? undefined : withSlashes(way);
}

export function namedFor(
  cameras: readonly Named[],
  naming: Naming,
): { cameras: Named[]; warnings: string[] } {
  const { scene, photographs, target, folder } = naming;
  const { warn, list } = collectWarnings();
  const imageDir = naming.imageDir ?? wayTo(naming);
  const named = withImagePaths(asOnDisk(cameras, naming, warn), {
    from: scene.format,
    to: target.name,
    imageDir,
  });
  const [{ name }] = named;
  const [found] = photographs?.paths.values() ?? [];
  // A trainer looks for the photographs from the output's folder, and they are not copied there.
  const isThere = named.some((one) =>
    ['', '.png'].some((extension) => isFile(resolve(folder, one.name + extension))),
  );
  if (target.name === 'nerf' && photographs && !isThere) {
    const way =
      relative(
        folder,
        scene.format === 'nerf' ? dirname(resolve(photographs.folder, found)) : photographs.folder,
      ) || '.';
    warn(
      `Trainers will look for ${resolve(folder, name)}, and the photographs are not there; link or copy them there, or give --image-dir ${way}`,
    );
  }
  if (
    namesPhotographs(target) &&
    target.name !== 'splat' &&
    scene.format !== 'nerf' &&
    !/\.[a-z]\w{1,3}$/i.test(name)
  )
    warn(
      `Names such as ${JSON.stringify(name)} have no extension, and no photographs were found to give them one; trainers guess none`,
    );
  return { cameras: named, warnings: list() };
}
