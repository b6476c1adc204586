import { cameraFromJSON } from 'eyepoint';
import {
  type CameraFile,
  chooseCameraFiles,
  type FormatName,
  type ReadOptions,
  type ReadResult,
  readCameras,
  withImagePaths,
  writeCameras,
} from 'eyepoint/formats';
import { zipSync } from 'fflate';
import type { CameraSet } from '../scene/content.js';
import { blaming, type Shelf, type Source } from './shelf.js';

/** That of the synthetic NeRF scenes, the commonest files to have none. */
const USUAL_SIZE = [800, 800];

const depthOf = ({ path }: Source) => path.split('/').length;

export const shallowestFirst = (sources: readonly Source[]): Source[] =>
  [...sources].sort(
    (a, b) => depthOf(a) - depthOf(b) || a.path.localeCompare(b.path, 'en', { numeric: true }),
  );

/** The files of one set of cameras. A project's folder may hold several. */
export function cameraFilesOn({ sources, notes }: Shelf): Source[] {
  const { files, warnings } = chooseCameraFiles(sources);
  const isLoose = ({ isChosen, path }: Source) =>
    isChosen && /\.(json|ya?ml|xml|csv|npy|log|tum|kitti)$/i.test(path);
  const loose = sources.filter(isLoose);
  // A point cloud that bears COLMAP's name is no set by itself.
  if (files.every(({ path }) => /\.ply$/i.test(path))) return loose;
  const other = warnings.length === 0 && loose.find((source) => !files.includes(source));
  notes.push(
    ...warnings,
    ...(other ? [`One set of cameras is shown at a time, so ${other.path} was passed over.`] : []),
  );
  return files;
}

export interface CamerasRead extends ReadResult {
  readonly assumedSize?: readonly number[];
  /** The point clouds that were read as part of them. */
  readonly clouds: Source[];
}

export async function readCameraFiles(
  sources: Source[],
  shelf: Shelf,
  options: ReadOptions,
): Promise<CamerasRead> {
  const open = async (source: Source): Promise<CameraFile> => ({
    name: source.path,
    bytes: new Uint8Array(await blaming(source.path, () => shelf.bytes(source))),
  });
  const files = await Promise.all(sources.map(open));
  const clouds = files.flatMap(({ name, bytes }, i) => {
    const [, path] =
      (/\.json$/i.test(name) && new TextDecoder().decode(bytes).match(/"ply_file_path"\s*:\s*"(.+?)"/)) || [];
    return (path && shelf.find(path, sources[i])) || [];
  });
  files.push(...(await Promise.all([...new Set(clouds)].map(open))));

  const taken = [...clouds, ...sources.filter(({ path }) => /\.ply$/i.test(path))];

  const { imageSize = USUAL_SIZE, ...others } = options;
  try {
    return { ...readCameras(files, others.intrinsics ? options : others), clouds: taken };
  } catch (error) {
    if (!/has no image size/.test(String(error))) throw error;
    const read = readCameras(files, { ...others, imageSize });
    if (!options.imageSize)
      read.warnings.unshift(`The file has no image size, so ${imageSize.join(' × ')} was assumed.`);
    return { ...read, clouds: taken, assumedSize: imageSize };
  }
}

/** One file to download: an archive, if the format has several. */
export function exportCameras(set: CameraSet, format: FormatName): { file: CameraFile; warnings: string[] } {
  const cameras = set.cameras.map((named) => ({ ...named, camera: cameraFromJSON(named.camera) }));
  const { files, warnings: lost } = writeCameras(
    withImagePaths(cameras, { from: set.format, to: format }),
    format,
    { points: set.points },
  );
  const warnings = [...set.warnings, ...lost];
  if (files.length === 1) return { file: files[0], warnings };
  const bytes = zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));
  return { file: { name: `${format}.zip`, bytes }, warnings };
}
