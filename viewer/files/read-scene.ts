// Makes one scene of some files.
import type { ReadOptions } from 'eyepoint/formats';
import { Group } from 'three';
import { projectOf } from '../../src/folders/camera-sets.js';
import { folderOf } from '../../src/formats/parsing/files.js';
import { bulkOf, samplePoints } from '../scene/bulk.js';
import type { Content } from '../scene/content.js';
import { extentOf, type Survey, surveyOf } from '../scene/survey.js';
import { unzipped } from './archives.js';
import { readCameraFiles } from './camera-files.js';
import { readMesh } from './read-mesh.js';
import { blaming, nameOf, type Progress, Shelf, type Source } from './shelf.js';
import { sortOut } from './sort-out.js';
import type { Request } from './sources.js';
import { withCameras } from './with-cameras.js';

export interface Scene extends Content {
  readonly name: string;
  readonly survey: Survey;
  readonly notes: string[];
}

const UNKNOWN =
  'it is neither a mesh (OBJ, STL, PLY, glTF, 3VN), splats (PLY, SPLAT, SPZ, SOG) nor a camera file (COLMAP, NeRF, Gaussian splatting, ROS, OpenCV, Metashape, RealityCapture, Meshroom, OpenSfM, Polycam, Record3D, Kalibr, LLFF, a trajectory, Eyepoint)';

/** Other programs' meshes and clouds. Those of bare numbers would be blamed for being bad poses, or a bad 3VN. */
const FOREIGN = /\.(xyz\w*|pts|pcd|asc|la[sz]|e57|off|fbx|dae|3mf|3ds|usd[acz]?|ste?p|blend|ksplat)$/i;

/** Beside a mesh, cameras that cannot be read are worth a note, and not the loss of the mesh. */
async function readAnyCameras(files: Source[], meshes: Source[], shelf: Shelf, options: ReadOptions) {
  const sources = files.length > 0 ? files : meshes.filter(({ path }) => /\.(glb|gltf)$/i.test(path));
  if (sources.length === 0) return undefined;
  try {
    return await readCameraFiles(sources, shelf, options);
  } catch (error) {
    const { message } = error as Error;
    if (meshes.length === 0)
      throw new Error(message.replace(/(no cameras were recognised|it is neither UTF-8).*/, UNKNOWN));
    if (files.length > 0) shelf.notes.push(`No cameras were read from ${message}.`);
    return undefined;
  }
}

/** A mesh that cannot be read is worth only a note, if there is something else to show. */
async function readMeshes(
  meshes: Source[],
  shelf: Shelf,
  hasCameras: boolean,
): Promise<Map<Source, Content>> {
  const parts = new Map<Source, Content>();
  const errors: Error[] = [];
  for (const mesh of meshes) {
    await blaming(nameOf(mesh), () => readMesh(mesh, shelf)).then(
      (part) => parts.set(mesh, part),
      (error) => errors.push(error),
    );
  }
  if (parts.size === 0 && !hasCameras) throw errors[0];
  const lead = parts.size === 0 ? 'Only the cameras are shown. ' : '';
  shelf.notes.push(...errors.map(({ message }) => `${lead}Could not open ${message}.`));
  return parts;
}

/** A set of several files is called after its project. */
function titleOf(meshes: Source[], [first, second]: Source[], folder = projectOf(first?.path ?? '')): string {
  const names = meshes.map(nameOf);
  if (first) names.push((second && (folder || folderOf(first.path)).replace(/\/$/, '')) || nameOf(first));
  return names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(', ');
}

/** The titles that it has in links and stored paths which go by the set's own folder, from wherever that was opened. */
function aliasesOf(meshes: Source[], cameraFiles: Source[]): string[] {
  const steps = folderOf(cameraFiles[0]?.path ?? '')
    .split('/')
    .slice(0, -1);
  return steps.map((_, i) => titleOf(meshes, cameraFiles, steps.slice(i).join('/')));
}

/** A cloud is framed without its strays. */
function withoutStrays(content: Content): Content {
  const loose = samplePoints(content);
  return loose.ofClouds.length > 0 ? { ...content, focus: extentOf(bulkOf(loose)) } : content;
}

async function readShelf(shelf: Shelf, given: Request): Promise<Scene> {
  const { cameraFiles, meshes: candidates, rival } = await sortOut(shelf, given.options);
  const request = { ...given, second: given.second ?? rival };
  const cameras = await readAnyCameras(cameraFiles, candidates, shelf, request.options);
  const meshes = candidates.filter((mesh) => !cameras?.clouds.includes(mesh));
  const parts = await readMeshes(meshes, shelf, cameras !== undefined);
  const name = titleOf([...parts.keys()], cameras ? cameraFiles : []) || titleOf(meshes, []);

  const models: Content = {
    ...[...parts.values()][0],
    object: new Group(),
    splats: [...parts.values()].flatMap(({ splats = [] }) => splats),
  };
  for (const { object } of parts.values()) models.object.add(object);
  if (cameras && cameraFiles.length > 0) shelf.notes.push(...cameras.warnings);
  if (!cameras) shelf.noteUnused();
  const content = cameras
    ? await withCameras(models, cameras, cameraFiles[0], request, shelf)
    : withoutStrays(models);

  return blaming(name, () => {
    const survey = surveyOf(content.object, (share) => shelf.progress('Preparing for picking', share));
    if (!cameras && !models.splats?.length && survey.triangles.length + survey.points.length === 0)
      throw new Error('it holds no triangles and no points');
    return {
      ...content,
      name,
      aliases: aliasesOf([...parts.keys()], cameraFiles),
      survey,
      notes: [...new Set(shelf.notes)],
    };
  });
}

/** @throws Error with a file's name and the cause. */
export async function readScene(request: Request, progress: Progress): Promise<Scene> {
  const shelf = await unzipped(new Shelf(request.sources, progress, [...(request.notes ?? [])]));
  return readShelf(shelf, request).catch((error) => {
    const foreign = shelf.sources.find(
      (source) => FOREIGN.test(source.path) && error.message.includes(nameOf(source)),
    );
    const [extension] = foreign?.path.match(FOREIGN) ?? [];
    if (!foreign) throw error;
    throw new Error(
      `${nameOf(foreign)}: the viewer does not read ${extension} files; save it as PLY, OBJ, STL or glTF`,
    );
  });
}
