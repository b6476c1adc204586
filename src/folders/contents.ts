// What to show of some files and folders. The command and the viewer's page both ask here, so they cannot disagree.

import { folderOf, normalised } from '../formats/parsing/files.js';
import { readCameras } from '../formats/read.js';
import { recognise } from '../formats/recognise.js';
import { naturalOrder } from '../formats/scene/names.js';
import { listed } from '../formats/scene/warnings.js';
import type { CameraFile, FormatName, ReadOptions } from '../formats/types.js';
import { chooseCameraFiles, depthOf, type FolderEntry, mayHoldCameras } from './camera-sets.js';
import { companionsOf } from './companions.js';

export interface Entry extends FolderEntry {
  /** Whether the user named it, or it lies directly in a folder that they named. */
  readonly isChosen: boolean;
}

export interface Contents<T> {
  readonly meshes: T[];
  readonly cameraFiles: T[];
  /** What was passed over. */
  readonly notes: string[];
}

type Open<T> = (entry: T) => Promise<CameraFile>;

const TRAINED_CLOUD = /(^|\/)point_cloud\/iteration_\d+\/point_cloud\.ply$/;
const STARTING_CLOUD = /(^|\/)(input|points3D)\.ply$/i;

/** Point clouds and splats count too. */
export const isMeshName = (path: string): boolean =>
  /\.(obj|stl|ply|gltf|glb|3vn|splat|spz|sog)$/i.test(path);

export const shallowestFirst = <T extends FolderEntry>(entries: readonly T[]): T[] =>
  [...entries].sort((a, b) => depthOf(a) - depthOf(b) || naturalOrder(a.path, b.path));

const orNothing = <T>(attempt: () => Promise<T>) => attempt().catch(() => undefined);

/** Of files whose names say nothing, those of one format. Another program's JSON may look like one, and yet not read. */
async function byContent<T extends Entry>(entries: T[], open: Open<T>, options: ReadOptions): Promise<T[]> {
  const groups = new Map<FormatName, T[]>();
  for (const entry of entries) {
    const [format] = (await orNothing(async () => recognise([await open(entry)], undefined, () => {}))) ?? [];
    if (format && !groups.has(format.name)) groups.set(format.name, []);
    if (format) groups.get(format.name)?.push(entry);
  }
  for (const group of groups.size > 1 ? groups.values() : []) {
    const read = async () =>
      readCameras(await Promise.all(group.map(open)), { ...options, imageSize: [1, 1] });
    if (await orNothing(read)) return group;
  }
  return [...groups.values()][0] ?? [];
}

function meshesAmong<T extends Entry>(all: T[], hasCameras: boolean): T[] {
  const chosen = all.filter(({ isChosen }) => isChosen);
  // Gaussian splatting leaves its starting points on top, and its results under the number of their step.
  const trained = all.filter(({ path }) => TRAINED_CLOUD.test(path)).at(-1);
  if (trained)
    return [...chosen.filter((mesh) => mesh !== trained && !STARTING_CLOUD.test(mesh.path)), trained];
  if (chosen.length > 0 || hasCameras) return chosen;
  return all.filter(({ path }) => folderOf(path) === folderOf(all[0].path));
}

/** The meshes that were chosen, or else the uppermost ones, and one set of cameras. */
export async function contentsOf<T extends Entry>(
  given: readonly T[],
  open: Open<T>,
  options: ReadOptions,
): Promise<Contents<T>> {
  const entries = shallowestFirst(given);
  const loose = entries.filter(({ isChosen, path }) => isChosen && mayHoldCameras(path));
  const { files, warnings } = chooseCameraFiles(entries);
  // A point cloud that bears COLMAP's name is no set by itself.
  const isNamed = files.some(({ path }) => !isMeshName(path));
  const cameraFiles = isNamed ? files : await byContent(loose, open, options);

  const allMeshes = entries.filter(({ path }) => isMeshName(path));
  const meshes = meshesAmong(allMeshes, cameraFiles.length > 0);
  const first = cameraFiles[0] && (await orNothing(() => open(cameraFiles[0])));
  const companions = first
    ? companionsOf(first).map((path) => normalised(folderOf(cameraFiles[0].path) + path))
    : [];
  const taken = new Set([...meshes, ...cameraFiles]);
  const others = [...allMeshes, ...loose].filter(
    (entry) => !taken.has(entry) && !companions.includes(entry.path),
  );
  const notes = isNamed ? warnings : [];
  const unsaid = others.filter(({ path }) => folderOf(path) && !notes.some((note) => note.includes(path)));
  if (unsaid.length > 0) notes.push(`Passed over: ${listed(unsaid.map(({ path }) => path))}.`);
  return { meshes, cameraFiles, notes };
}
