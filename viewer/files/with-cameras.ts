import { Box3 } from 'three';
import { checkProject, withTrainer } from '../../src/folders/check-project.js';
import { namesPhotographs } from '../../src/folders/photographs.js';
import { TRAINERS } from '../../src/folders/trainers.js';
import { formatNamed } from '../../src/formats/registry.js';
import { samplePoints } from '../scene/bulk.js';
import type { CameraSet, Content } from '../scene/content.js';
import { stageCameras } from '../scene/staged-cameras.js';
import { extentOf } from '../scene/survey.js';
import type { CamerasRead } from './camera-files.js';
import { readSecondSet } from './second-set.js';
import type { Shelf, Source } from './shelf.js';
import { photographsInPlace, photographsOn, sourcesOf } from './shelf-photographs.js';
import type { Request } from './sources.js';

/**
 * Adds cameras to some meshes, with their photographs and what can be found wrong with them.
 *
 * @param file The first that they were read from, unless they are the model's own.
 */
export async function withCameras(
  meshes: Content,
  read: CamerasRead,
  file: Source | undefined,
  request: Request,
  shelf: Shelf,
): Promise<Content> {
  const loose = samplePoints(meshes);
  const { object, world, frustumLength, ...placing } = stageCameras(read, loose);
  const photographs = sourcesOf(shelf, file && photographsOn(shelf, read, file.path));
  const inPlace = file && photographsInPlace(shelf, read, file.path);
  const isNamed = namesPhotographs(formatNamed(read.format));
  if (isNamed && photographs.size === 0 && file?.path.includes('/'))
    shelf.notes.push('No photographs were found for the cameras.');
  const positions = [...loose.ofMeshes, ...loose.ofClouds].flatMap((point) => point.toArray());
  const isJudgedByThem = file && !read.points?.positions.length && positions.length > 0;
  const project = { scene: read, files: read.files };
  const general = checkProject(project, {
    against: isJudgedByThem ? { positions } : undefined,
    photographs: inPlace,
    sizes:
      isNamed && photographs.size > 0
        ? new Map([...photographs.keys()].map((name) => [name, undefined]))
        : undefined,
  });
  // A photograph's size is checked when it is looked at.
  const check = {
    ...general,
    findings: general.findings.filter(({ code }) => code !== 'unread-photographs'),
  };
  const checkFor = Object.fromEntries(
    TRAINERS.map((trainer) => [trainer, withTrainer(check, trainer, project, inPlace)]),
  );
  const second = request.second?.length
    ? await readSecondSet(request, read, shelf, frustumLength)
    : undefined;
  shelf.noteUnused([...photographs.values(), ...(request.second ?? [])]);
  if (second) object.add(second.object);

  const { clouds: _, files: __, cameras, ...reading } = read;
  const cameraSet: CameraSet = {
    ...reading,
    cameras: cameras.map((named) => ({ ...named, camera: named.camera.toJSON() })),
    world,
    photographs: new Map([...photographs].map(([name, { data }]) => [name, data])),
    namesOnDisk: isNamed ? inPlace?.paths : undefined,
    check,
    checkFor: checkFor as CameraSet['checkFor'],
    comparison: second?.comparison,
  };
  const focus = placing.focus.union(second ? new Box3().setFromObject(second.object) : new Box3());
  // A model's own cameras often stand far off, and it is the model that one came to see.
  const areItsOwn = !file && positions.length > 0;
  return {
    ...meshes,
    ...(!areItsOwn && { ...placing, focus: extentOf(focus) }),
    object: meshes.object.add(object),
    cameraSet,
  };
}
