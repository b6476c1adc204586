// Puts a camera file's cameras and points into a scene.
import { type Axes, convertPoint, type Vec3 } from 'eyepoint';
import type { ReadResult } from 'eyepoint/formats';
import { Box3, Group, Vector3 } from 'three';
import { upOf } from '../../src/formats/analysis/upright.js';
import { asShown } from './axes.js';
import { bulkAlong, bulkOf, type Sample, samplePoints } from './bulk.js';
import { drawPoints } from './clouds.js';
import { drawnCount, drawSet } from './frusta.js';

interface Staged {
  readonly object: Group;
  readonly world: Axes;
  readonly up: Vec3;
  readonly focus: Box3;
  readonly floorHeight?: number;
  readonly frustumLength: number;
}

/** @param loose Of the meshes and clouds that are shown with the cameras. */
export function stageCameras(
  { format, cameras, points, isTrajectory }: ReadResult & { isTrajectory: boolean },
  loose: Sample,
): Staged {
  const shown = cameras.map(({ camera }) => asShown(camera));
  const [own, drawn] = [cameras[0].camera.convention, shown[0].convention];
  const positions = points?.positions.slice() ?? new Float64Array();
  for (let i = 0; drawn.world !== own.world && i < positions.length; i += 3)
    positions.set(convertPoint(positions.subarray(i, i + 3), own, drawn), i);
  const object = new Group();
  if (points && positions.length > 0) object.add(drawPoints(positions, points.colors));

  const ofClouds = [...loose.ofClouds, ...samplePoints({ object }).ofClouds];
  const eyes = shown.map(({ position }) => new Vector3(...position));
  const focus = new Box3().setFromPoints(eyes).union(bulkOf({ ...loose, ofClouds }));
  const size = Math.max(...focus.getSize(new Vector3()));
  const frustumLength = (0.16 * size) / drawnCount({ cameras: shown, isTrajectory }) ** 0.3 || 1;
  const set = drawSet({ cameras: shown, isTrajectory }, frustumLength);
  // A lone camera should not fill the window.
  if (size === 0) focus.expandByScalar(frustumLength);

  const up = upOf(shown, format);
  const upward = new Vector3(...up);
  const lowestEye = eyes.reduce((lowest, eye) => Math.min(lowest, eye.dot(upward)), Infinity);
  const lowest = Math.min(bulkAlong(upward, ofClouds)[0], lowestEye - frustumLength);
  return {
    object: object.add(set),
    world: drawn.world,
    up,
    focus: focus.expandByObject(set),
    floorHeight: loose.meshBounds.isEmpty() ? lowest : undefined,
    frustumLength,
  };
}
