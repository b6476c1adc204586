import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { chooseCameraFiles } from '../folders/camera-sets.js';
import { cloudNamedBy } from '../folders/cloud.js';
import { isColmapName } from '../formats/codecs/colmap/file-names.js';
import { TIMES_FILE } from '../formats/codecs/kitti.js';
import { type CameraFile, type ReadOptions, type ReadResult, readCameras } from '../formats/index.js';
import { MOST_YAML } from '../formats/parsing/document.js';
import { checkSize, MOST_TEXT } from '../formats/parsing/files.js';

/** Under a project's folder, where tools leave their models. */
const MODEL_FOLDER = /^(sparse\w*|colmap|dense|distorted|\d+)$/i;
const DEEPEST = 4;

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

const entriesIn = (folder: string, isWanted: (name: string) => boolean): string[] =>
  readdirSync(folder)
    .filter(isWanted)
    .sort()
    .map((name) => join(folder, name));

const filesIn = (folder: string, isWanted: (name: string) => boolean): string[] =>
  entriesIn(folder, isWanted).filter(isFile);

function modelFilesUnder(folder: string, depth = 0): string[] {
  const inner = depth < DEEPEST ? entriesIn(folder, (name) => MODEL_FOLDER.test(name)).filter(isFolder) : [];
  const own = filesIn(folder, (name) => isColmapName(name) || name.endsWith('.json'));
  return [...own, ...inner.flatMap((one) => modelFilesUnder(one, depth + 1))];
}

/** A binary model or a .glb may be of any size. */
const mostBytesOf = (path: string) =>
  /\.(bin|glb|ply)$/i.test(path) ? Infinity : /\.ya?ml$/i.test(path) ? MOST_YAML : MOST_TEXT;

/** A file with the rest of its COLMAP model, or the files of a folder that may hold cameras. */
export function cameraPathsOf(path: string): { paths: string[]; warnings: string[] } {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file or folder`);
  if (!isFolder(path)) {
    const isSibling = (name: string) =>
      isColmapName(name) && [path.slice(-3), 'ply'].includes(name.slice(-3));
    return {
      paths:
        isColmapName(basename(path)) && !path.endsWith('ply') ? filesIn(dirname(path), isSibling) : [path],
      warnings: [],
    };
  }
  const entries = modelFilesUnder(path).map((file) => ({
    file,
    path: file.replaceAll(sep, '/'),
    size: statSync(file).size,
  }));
  const { files, warnings } = chooseCameraFiles(entries);
  if (files.length > 0) return { paths: files.map(({ file }) => file), warnings };
  const others = filesIn(path, (name) => /^[^.].*\.(xml|csv|npy|txt|log|tum|kitti)$/i.test(name));
  const isSmall = (file: string) => statSync(file).size <= mostBytesOf(file);
  return {
    paths: [
      ...filesIn(path, (name) => /^[^.].*\.(json|gltf|glb|ya?ml)$/i.test(name)),
      ...others.filter(isSmall),
    ],
    warnings: others
      .filter((file) => !isSmall(file))
      .map((file) => `${file} is too large to hold cameras, and was passed over.`),
  };
}

/** The point cloud that a transforms.json names. A name of any other kind of file is not followed. */
export const plyNamedBy = (file: CameraFile): string[] =>
  [cloudNamedBy(file) ?? ''].filter((path) => path.endsWith('.ply'));

function buffersNamedBy({ name, bytes }: CameraFile): string[] {
  if (!name.endsWith('.gltf')) return [];
  const uris = new TextDecoder().decode(bytes).matchAll(/"uri"\s*:\s*"([^":]+\.bin)"/g);
  return [...uris].map(([, uri]) => percentDecoded(uri));
}

/** The files that another needs. They must lie in or under the same folder. */
function companionsOf(file: CameraFile, { animation }: ReadOptions): string[] {
  const buffers = animation ? buffersNamedBy(file) : [];
  const times = /\.(txt|kitti)$/i.test(file.name) && !isColmapName(file.name) ? [TIMES_FILE] : [];
  return [...plyNamedBy(file), ...buffers, ...times]
    .filter((name) => !name.includes('..'))
    .map((name) => join(dirname(file.name), name))
    .filter(isFile);
}

/** A file that is too large is refused unread. */
export function open(name: string): CameraFile {
  checkSize(name, statSync(name).size, mostBytesOf(name));
  return { name, bytes: readFileSync(name) };
}

/** Reads a camera file with what belongs to it, or the camera files of a folder. Also gives the folder that they are in. */
export function load(path: string, options: ReadOptions): ReadResult & { folder: string } {
  const { paths, warnings } = cameraPathsOf(path);
  const files = paths.map(open);
  if (files.length === 0) throw new Error(`${path}: the folder holds no camera files`);
  const companions = [...new Set(files.flatMap((file) => companionsOf(file, options)))].filter(
    (name) => !paths.includes(name),
  );
  const scene = readCameras([...files, ...companions.map(open)], options);
  return { ...scene, warnings: [...warnings, ...scene.warnings], folder: dirname(resolve(paths[0])) };
}
