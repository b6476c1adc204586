// Decides which files `eyepoint view` may serve.

import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { projectOf } from '../../folders/camera-sets.js';
import { contentsOf } from '../../folders/contents.js';
import {
  isImageName,
  pathIn,
  photographsToShow,
  smallerCopiesOf,
  usualFolders,
} from '../../folders/photographs.js';
import { colmapFileOf } from '../../formats/codecs/colmap/file-names.js';
import { type ReadOptions, readCameras } from '../../formats/index.js';
import { percentDecoded } from '../../formats/parsing/files.js';
import { listed } from '../../formats/scene/warnings.js';
import { isFile, isFolder, namesIn, open, withSlashes } from '../disk.js';
import { cameraPathsOf } from '../load.js';
import { referencesIn, type Spellings } from './references.js';
import { filesUnder, isReallyWithin, isWithin } from './walk.js';

export interface GivenFile {
  /** Where it is on disk, with no link on the way. */
  readonly location: string;
  /** What the page knows it as: with forward slashes, from a folder that holds all that was given. */
  readonly path: string;
  /** False if it is only referred to. */
  readonly isChosen: boolean;
}

/** What a path stands for. Of a folder, that is what the viewer would show, and no link that leads out of it. */
async function chosenBy(path: string, options: ReadOptions, notes: string[]): Promise<string[]> {
  if (!isFolder(path)) return cameraPathsOf(path).paths;
  const folder = resolve(path);
  const entries = filesUnder(folder).map((location) => ({
    location,
    path: withSlashes(relative(dirname(folder), location)),
    size: statSync(location).size,
    isChosen: dirname(location) === folder,
  }));
  const contents = await contentsOf(entries, async ({ location }) => open(location), options);
  notes.push(...contents.notes);
  const shown = [...contents.meshes, ...contents.cameraFiles].map(({ location }) => location);
  // A folder of images is named so that they may be served.
  if (shown.length === 0 && !entries.some((entry) => isImageName(entry.path)))
    throw new Error(`${path}: the folder holds no meshes and no camera files`);
  const outside = shown.filter((location) => !isReallyWithin(folder, location));
  for (const link of outside)
    notes.push(`${relative(folder, link)} leads outside its folder; name it too, to have it served.`);
  return shown.filter((location) => !outside.includes(location));
}

/** A file's place, in the capitals that it has on disk: models made on Windows often differ in them. */
function onDisk(path: string): string | undefined {
  if (isFile(path)) return path;
  const folder = dirname(path);
  try {
    const name = readdirSync(folder).find((name) => name.toLowerCase() === basename(path).toLowerCase());
    return name && isFile(join(folder, name)) ? join(folder, name) : undefined;
  } catch {
    return undefined;
  }
}

/** Where a reference may lead. Its path may be one on its author's machine, so its bare name is tried too. */
function placesOf(spellings: Spellings, from: string): string[] {
  const paths = [...spellings, ...spellings.map(percentDecoded)].map((spelling) =>
    spelling.replaceAll('\\', '/'),
  );
  return [...paths, ...paths.map((path) => basename(path))].flatMap(
    (path) => onDisk(resolve(dirname(from), path)) ?? [],
  );
}

/** The photographs of the cameras that the page will show, within the given folders or where the format's own tools keep them. */
async function photographsOf(
  chosen: string[],
  homes: string[],
  options: ReadOptions,
  notes: string[],
): Promise<string[]> {
  const entries = chosen.map((path) => ({
    path: withSlashes(path),
    size: statSync(path).size,
    isChosen: true,
  }));
  try {
    const { cameraFiles } = await contentsOf(entries, async ({ path }) => open(path), options);
    const paths = cameraFiles
      .map(({ path }) => path)
      .filter((path) => colmapFileOf(path)?.part !== 'points3D');
    const scene = readCameras(paths.map(open), { ...options, imageSize: [1, 1] });
    const own = dirname(paths[0]);
    const named = homes.flatMap((home) => (isFolder(home) ? filesUnder(resolve(home)) : [resolve(home)]));
    const others = new Set(named.filter(isImageName).map((path) => withSlashes(dirname(path))));
    const photographs = photographsToShow(scene, own, [...others], namesIn);
    const found = [...(photographs?.paths.values() ?? [])]
      .map((path) => pathIn(photographs?.folder ?? '', path))
      .filter(isImageName);
    const usual = usualFolders(scene.format, withSlashes(realpathSync(own)));
    const allowed = [...homes.map((home) => realpathSync(home)), ...usual, ...usual.flatMap(smallerCopiesOf)];
    const isAllowed = (path: string) => allowed.some((home) => isWithin(home, realpathSync(path)));
    const outside = found.filter((path) => !isAllowed(path)).map((path) => dirname(realpathSync(path)));
    if (outside.length > 0)
      notes.push(`Photographs lie in ${listed([...new Set(outside)])}; name that too, to have them served.`);
    return found.filter(isAllowed);
  } catch {
    // The viewer says what is wrong with the files.
    return [];
  }
}

/**
 * The given files, what they refer to in or under their own folders, and their photographs.
 *
 * @throws Error for a path with nothing to show.
 */
export async function gather(
  paths: string[],
  options: ReadOptions,
): Promise<{ files: GivenFile[]; notes: string[] }> {
  const notes: string[] = [];
  const lists = await Promise.all(paths.map((path) => chosenBy(path, options, notes)));
  const chosen = lists.flat().map((path) => resolve(path));
  const locations = new Set(chosen);

  function follow(from: string, home: string): void {
    for (const spellings of referencesIn(from)) {
      const places = placesOf(spellings, from);
      if (places.some((place) => locations.has(place))) continue;
      const place = places.find((place) => isWithin(home, place) && isReallyWithin(home, place));
      if (place) {
        locations.add(place);
        follow(place, home);
      } else if (places.length > 0) {
        notes.push(
          `${basename(from)} refers to ${places[0]}, which lies outside its folder; name that too, to have it served.`,
        );
      }
    }
  }
  // EuRoC keeps a trajectory's lens in the next folder.
  for (const path of chosen) follow(path, path.endsWith('.csv') ? dirname(dirname(path)) : dirname(path));
  for (const path of await photographsOf(chosen, paths, options, notes)) locations.add(path);

  // From above the project, so that the page can name a model that lies in sparse/0.
  const parents = paths.map((path) =>
    dirname(isFolder(path) ? resolve(projectOf(`${withSlashes(resolve(path))}/`) || path) : resolve(path)),
  );
  let root = parents[0];
  while (parents.some((parent) => !isWithin(root, parent)) && root !== dirname(root)) root = dirname(root);
  const files = [...locations].map((location) => ({
    location: realpathSync(location),
    path: withSlashes(relative(root, location)),
    isChosen: chosen.includes(location),
  }));
  return { files, notes };
}
