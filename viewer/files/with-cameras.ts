import { checkCameras } from 'eyepoint/formats';
import { Box3 } from 'three';
import { samplePoints } from '../scene/bulk.js';
import type { CameraSet, Content } from '../scene/content.js';
import { stageCameras } from '../scene/staged-cameras.js';
import { extentOf } from '../scene/survey.js';
import type { CamerasRead } from './camera-files.js';
import { readSecondSet } from './second-set.js';
import type { Shelf, Source } from './shelf.js';
import { photographsOn, sourcesOf } from './shelf-photographs.js';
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
  const loose = samplePoints(meshes.object);
  const { object, world, frustumLength, ...placing } = stageCameras(read, loose);
  const photographs = sourcesOf(shelf, file && photographsOn(shelf, read, file.path));
  shelf.noteUnused([...photographs.values()]);
  const positions = [...loose.ofMeshes, ...loose.ofClouds].flatMap((point) => point.toArray());
  const isJudgedByThem = file && !read.points?.positions.length && positions.length > 0;
  const check = checkCameras(read, {
    against: isJudgedByThem ? { positions } : undefined,
    photographs:
      photographs.size > 0 ? new Map([...photographs.keys()].map((name) => [name, undefined])) : undefined,
  });
  const second = request.second && (await readSecondSet(request, read, shelf, frustumLength));
  if (second) object.add(second.object);

  const { clouds: _, files: __, cameras, ...reading } = read;
  const cameraSet: CameraSet = {
    ...reading,
    cameras: cameras.map((named) => ({ ...named, camera: named.camera.toJSON() })),
    world,
    photographs: new Map([...photographs].map(([name, { data }]) => [name, data])),
    check,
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
