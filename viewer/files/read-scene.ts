// Works out which of the files are meshes and which are cameras, and makes one scene of them.
import type { ReadOptions } from 'eyepoint/formats';
import { Box3, Group } from 'three';
import type { Content } from '../scene/content.js';
import { stageCameras } from '../scene/staged-cameras.js';
import { type Survey, surveyOf } from '../scene/survey.js';
import { type CamerasRead, cameraFilesOn, readCameraFiles, shallowestFirst } from './camera-files.js';
import { isMesh, isUnnamed3vn, readMesh } from './read-mesh.js';
import { blaming, folderOf, nameOf, type Shelf, type Source } from './shelf.js';

export interface Scene extends Content {
  readonly name: string;
  readonly survey: Survey;
}

const UNKNOWN =
  'it is neither a mesh (OBJ, STL, PLY, glTF, 3VN) nor a camera file (COLMAP, NeRF, Gaussian splatting, ROS, OpenCV, Metashape, RealityCapture, Kalibr, LLFF, a trajectory, Eyepoint)';

async function sortOut(shelf: Shelf): Promise<{ meshes: Source[]; cameraFiles: Source[] }> {
  const cameraFiles = cameraFilesOn(shelf);
  const all = shallowestFirst(shelf.sources.filter(isMesh));
  const meshes = all.filter(({ isChosen }) => isChosen);
  for (const source of shelf.sources) {
    const mayBe3vn = source.isChosen && /\.txt$/i.test(source.path) && !cameraFiles.includes(source);
    if (mayBe3vn && (await isUnnamed3vn(source, shelf).catch(() => false))) meshes.push(source);
  }
  if (meshes.length + cameraFiles.length > 0) return { meshes, cameraFiles };
  if (all.length > 0)
    return { meshes: all.filter((mesh) => folderOf(mesh) === folderOf(all[0])), cameraFiles };
  // With no name to go by, the content decides.
  const [first] = shallowestFirst(shelf.sources);
  if (/\.zip$/i.test(first.path)) throw new Error(`${nameOf(first)}: it is an archive; unzip it first`);
  const is3vn = await blaming(nameOf(first), () => isUnnamed3vn(first, shelf));
  return is3vn ? { meshes: [first], cameraFiles } : { meshes, cameraFiles: [first] };
}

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

function titleOf(meshes: Source[], [first, second]: Source[]): string {
  const names = meshes.map(nameOf);
  if (first) names.push((second && folderOf(first).slice(0, -1)) || nameOf(first));
  return names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(', ');
}

function withCameras(meshes: Content, read: CamerasRead, areItsOwn: boolean): Content {
  const meshBounds = new Box3().setFromObject(meshes.object);
  const { object, cameraSet, ...placing } = stageCameras(read, meshBounds);
  return {
    ...meshes,
    // A model's own cameras often stand far off, and it is the model that one came to see.
    ...(areItsOwn && !meshBounds.isEmpty() ? {} : placing),
    object: meshes.object.add(object),
    cameraSet: cameraSet && { ...cameraSet, assumedSize: read.assumedSize },
  };
}

/** @throws Error with a file's name and the cause. */
export async function readScene(shelf: Shelf, options: ReadOptions): Promise<Scene> {
  const { cameraFiles, meshes: candidates } = await sortOut(shelf);
  const cameras = await readAnyCameras(cameraFiles, candidates, shelf, options);
  const meshes = candidates.filter((mesh) => !cameras?.clouds.includes(mesh));
  const parts = await readMeshes(meshes, shelf, cameras !== undefined);
  const name = titleOf([...parts.keys()], cameras ? cameraFiles : []) || titleOf(meshes, []);

  let content: Content = { ...[...parts.values()][0], object: new Group() };
  for (const { object } of parts.values()) content.object.add(object);

  return blaming(name, () => {
    if (cameras) content = withCameras(content, cameras, cameraFiles.length === 0);
    if (cameras && cameraFiles.length > 0) shelf.notes.push(...cameras.warnings);
    const survey = surveyOf(content.object, (share) => shelf.progress('Preparing for picking', share));
    if (!cameras && survey.triangles.length + survey.points.length === 0)
      throw new Error('it holds no triangles and no points');
    shelf.noteUnused();
    return { ...content, name, survey };
  });
}
