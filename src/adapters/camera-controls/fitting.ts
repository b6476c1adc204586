// How camera-controls frames a box and a sphere. `viewToFit` frames more tightly, and from any side.
import { Box3, type Mesh, type Object3D, type PerspectiveCamera, Sphere, Vector3 } from 'three';
import { cross, dot, plus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { DEGREES } from '../engine-camera.js';
import type { Orbit } from './orbit.js';

export interface FitToOptions {
  /** Whether the box fills the picture, rather than fitting inside it. Default false. */
  cover: boolean;
  /** World units. Each is 0 by default. */
  paddingLeft: number;
  paddingRight: number;
  paddingBottom: number;
  paddingTop: number;
}

/** The tangent of half the vertical field of view. */
export const tangentOf = (camera: PerspectiveCamera): number =>
  Math.tan(camera.getEffectiveFOV() / DEGREES / 2);

/** A box's padded width, height and depth as the orbit's end sees it, and the middle of that. */
export function extentOf(
  box: Box3,
  orbit: Orbit,
  options: Partial<FitToOptions>,
): { size: Vec3; center: Vec3 } {
  const { paddingLeft = 0, paddingRight = 0, paddingBottom = 0, paddingTop = 0 } = options;
  const { azimuth, polar } = orbit.at('end');
  const back = orbit.backAt(azimuth, polar);
  const right = orbit.backAt(azimuth + Math.PI / 2, Math.PI / 2);
  const up = cross(back, right);
  const sides = box.getSize(new Vector3()).toArray();
  const along = ([x, y, z]: Vec3) => dot([Math.abs(x), Math.abs(y), Math.abs(z)], sides);
  const shift = plus(
    times(right, (paddingRight - paddingLeft) / 2),
    times(up, (paddingTop - paddingBottom) / 2),
  );
  return {
    size: [along(right) + paddingLeft + paddingRight, along(up) + paddingBottom + paddingTop, along(back)],
    center: plus(box.getCenter(new Vector3()).toArray(), shift),
  };
}

export function distanceToFitBox(
  camera: PerspectiveCamera,
  [width, height, depth]: Vec3,
  cover: boolean,
): number {
  const tall = (cover ? Math.min : Math.max)(height, width / camera.aspect);
  return (tall / tangentOf(camera) + depth) / 2;
}

export const distanceToFitSphere = (camera: PerspectiveCamera, radius: number): number =>
  radius / Math.sin(Math.atan(tangentOf(camera) * Math.min(camera.aspect, 1)));

/** The sphere round the vertices of an object's visible meshes, about the middle of their box. */
export function sphereAround(object: Object3D, out = new Sphere()): Sphere {
  const meshes: Mesh[] = [];
  object.traverseVisible((part) => (part as Mesh).isMesh && meshes.push(part as Mesh));
  meshes.reduce((box, mesh) => box.expandByObject(mesh), new Box3()).getCenter(out.center);
  const vertex = new Vector3();
  out.radius = 0;
  for (const { geometry, matrixWorld } of meshes) {
    const { position } = geometry.attributes;
    for (let i = 0; i < (position?.count ?? 0); i++) {
      vertex.fromBufferAttribute(position, i).applyMatrix4(matrixWorld);
      out.radius = Math.max(out.radius, vertex.distanceTo(out.center));
    }
  }
  return out;
}
