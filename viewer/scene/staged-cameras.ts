// Puts a camera file's cameras and points into a scene.
import { type Camera, convert, convertPoint, type Vec3 } from 'eyepoint';
import type { ReadResult } from 'eyepoint/formats';
import { Box3, BufferAttribute, Color, Group, SRGBColorSpace, Vector3 } from 'three';
import { drawnIn, rightHandedWorldOf } from './axes.js';
import type { Content } from './content.js';
import { asPinhole, createFrusta } from './frusta.js';
import { plainPoints } from './plain-look.js';
import { extentOf, geometryOf } from './survey.js';
import { uprightOf } from './upright.js';

/** Reconstructions have stray points far away. Framing leaves out this share at each end of each axis. */
const STRAYS = 0.04;
const MOST_SAMPLES = 20_000;

function sampleOf(positions: Float64Array): Vector3[] {
  const count = positions.length / 3;
  const stride = Math.ceil(count / MOST_SAMPLES);
  return Array.from({ length: Math.ceil(count / stride) || 0 }, (_, i) =>
    new Vector3().fromArray(positions, 3 * i * stride),
  );
}

function bulkAlong(axis: Vector3, points: Vector3[]): [least: number, most: number] {
  const sorted = Float64Array.from(points, (point) => point.dot(axis)).sort();
  const strays = Math.floor(STRAYS * sorted.length);
  return [sorted[strays] ?? Infinity, sorted.at(-1 - strays) ?? -Infinity];
}

function bulkOf(points: Vector3[]): Box3 {
  const ranges = [0, 1, 2].map((axis) => bulkAlong(new Vector3().setComponent(axis, 1), points));
  return new Box3(...[0, 1].map((end) => new Vector3(...ranges.map((range) => range[end]))));
}

function cloudOf(positions: Float64Array, bytes: Uint8Array) {
  const levels = Array.from({ length: 256 }, (_, i) => new Color().setRGB(i / 255, 0, 0, SRGBColorSpace).r);
  const colors = new Float32Array(bytes.length).map((_, i) => levels[bytes[i]]);
  return plainPoints(geometryOf(positions).setAttribute('color', new BufferAttribute(colors, 3)));
}

/** @param meshBounds Of the meshes that are shown with the cameras; empty if there are none. */
export function stageCameras({ format, cameras, points, warnings }: ReadResult, meshBounds: Box3): Content {
  const { convention } = cameras[0].camera;
  const world = rightHandedWorldOf(convention);
  const drawn = Object.freeze(drawnIn(world));
  const shown: Camera[] = cameras.map(({ camera }) => asPinhole(convert(camera, drawn)));
  const positions = points?.positions.slice() ?? new Float64Array();
  for (let i = 0; world !== convention.world && i < positions.length; i += 3)
    positions.set(convertPoint(positions.subarray(i, i + 3), convention, drawn), i);

  const sample = sampleOf(positions);
  const eyes = shown.map(({ position }) => new Vector3(...position));
  const focus = new Box3().setFromPoints(eyes).union(bulkOf(sample)).union(meshBounds);
  const size = Math.max(...focus.getSize(new Vector3()));
  const length = (0.16 * size) / cameras.length ** 0.3 || 1;
  const frusta = createFrusta(shown, length);
  // A lone camera should not fill the window.
  if (size === 0) focus.expandByScalar(length);
  const object = new Group().add(frusta);
  if (points && positions.length > 0) object.add(cloudOf(positions, points.colors));

  const up: Vec3 = format === 'gltf' || format === 'eyepoint' ? shown[0].worldUp : uprightOf(shown);
  const upward = new Vector3(...up);
  const lowestEye = eyes.reduce((lowest, eye) => Math.min(lowest, eye.dot(upward)), Infinity);
  return {
    object,
    up,
    focus: extentOf(focus.union(new Box3().setFromObject(frusta))),
    floorHeight: meshBounds.isEmpty()
      ? Math.min(bulkAlong(upward, sample)[0], lowestEye - length)
      : undefined,
    cameraSet: {
      format,
      cameras: cameras.map((named) => ({ ...named, camera: named.camera.toJSON() })),
      points,
      world,
      warnings,
    },
  };
}
