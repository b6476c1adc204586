// Decides which files `eyepoint view` may serve.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isColmapName } from '../../formats/colmap/index.js';
import { readCameras } from '../../formats/index.js';
import { cameraPathsOf, filesIn, isFile } from '../load.js';
import { referencesIn, type Spellings } from './references.js';

export interface GivenFile {
  /** Where it is on disk. */
  readonly location: string;
  /** What the page knows it as: with forward slashes, from a folder that holds all that was given. */
  readonly path: string;
  /** False if it is only referred to. */
  readonly isChosen: boolean;
}

const isMeshName = (name: string) => /^[^.].*\.(obj|stl|ply|gltf|glb|3vn)$/i.test(name);

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A folder's other JSON and YAML files are nobody's business. */
function holdsCameras(path: string): boolean {
  if (isColmapName(path) || /^(transforms.*|cameras)\.json$/i.test(basename(path))) return true;
  try {
    return (
      !isMeshName(basename(path)) &&
      !!readCameras([{ name: path, bytes: readFileSync(path) }], { imageSize: [1, 1] })
    );
  } catch {
    return false;
  }
}

function chosenBy(path: string, warnings: string[]): string[] {
  const { paths: cameraPaths, warnings: passedOver } = cameraPathsOf(path);
  warnings.push(...passedOver);
  if (!statSync(path).isDirectory()) return cameraPaths;
  const found = [...filesIn(path, isMeshName), ...cameraPaths.filter(holdsCameras)];
  if (found.length === 0)
    throw new Error(`${path}: the folder holds no meshes and no camera files, except perhaps in subfolders`);
  return found;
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
  const paths = spellings.map((spelling) => spelling.replaceAll('\\', '/'));
  return [...paths, ...paths.map((path) => basename(path))].flatMap(
    (path) => onDisk(resolve(dirname(from), path)) ?? [],
  );
}

/**
 * The given files, and those that they refer to in or under their own folders.
 *
 * @throws Error for a path with nothing to show.
 */
export function gather(paths: string[]): { files: GivenFile[]; warnings: string[] } {
  const warnings: string[] = [];
  const chosen = paths.flatMap((path) => chosenBy(path, warnings)).map((path) => resolve(path));
  const locations = new Set(chosen);

  function follow(from: string, home: string): void {
    for (const spellings of referencesIn(from)) {
      const places = placesOf(spellings, from);
      if (places.some((place) => locations.has(place))) continue;
      // A link must not lead out either.
      const place = places.find(
        (place) => isWithin(home, place) && isWithin(realpathSync(home), realpathSync(place)),
      );
      if (place) {
        locations.add(place);
        follow(place, home);
      } else if (places.length > 0) {
        warnings.push(
          `${basename(from)} refers to ${places[0]}, which lies outside its folder; name that too, to have it served.`,
        );
      }
    }
  }
  for (const path of chosen) follow(path, dirname(path));

  const parents = paths.map((path) => dirname(resolve(path)));
  let root = parents[0];
  while (parents.some((parent) => !isWithin(root, parent)) && root !== dirname(root)) root = dirname(root);
  const files = [...locations].map((location) => ({
    location,
    path: relative(root, location).replaceAll(sep, '/'),
    isChosen: chosen.includes(location),
  }));
  return { files, warnings };
}
