// Gives cameras the names under which the target's tools will find their photographs.
import { isAbsolute, relative, resolve } from 'node:path';
import { isSplit } from '../../folders/camera-sets.js';
import { namesPhotographs, type Photographs } from '../../folders/photographs.js';
import type { Format, Named } from '../../formats/format.js';
import { sharedFolder } from '../../formats/image-paths.js';
import { withImagePaths } from '../../formats/index.js';
import { normalised } from '../../formats/parsing/files.js';
import { formatNamed } from '../../formats/registry.js';
import { ownExtras, unlisted } from '../../formats/scene/extras.js';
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

/** A frame's masks and depth maps stay where they are, so their paths must lead there from the new folder. */
function withPathsFrom(named: Named, { scene, folder }: Naming): Named {
  const extras = ownExtras(named, 'nerf');
  if (!extras || folder === scene.folder) return named;
  const moved = (path: string) =>
    isAbsolute(path) ? path : withSlashes(relative(folder, resolve(scene.folder, path)));
  const keys = Object.entries(extras.keys).map(([key, value]) => [
    key,
    key.endsWith('_path') && typeof value === 'string' ? moved(value) : value,
  ]);
  return { ...named, extras: unlisted({ ...extras, keys: Object.fromEntries(keys) }) };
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
  // A trainer looks for the photographs from the output's folder, and they are not copied there.
  const isThere = named.some((one) =>
    ['', '.png'].some((extension) => isFile(resolve(folder, one.name + extension))),
  );
  if (target.name === 'nerf' && photographs && !isThere) {
    // --image-dir takes the place of the folder that a transforms.json's paths share.
    const shared =
      scene.format === 'nerf' ? sharedFolder([...photographs.paths.values()].map(normalised)) : '';
    const way = relative(folder, resolve(photographs.folder, shared)) || '.';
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
  return { cameras: named.map((one) => withPathsFrom(one, naming)), warnings: list() };
}
