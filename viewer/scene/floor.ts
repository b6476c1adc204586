import type { Ray, Vec3 } from 'eyepoint';
import {
  type Box3,
  BufferGeometry,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from 'three';
import type { Model } from './model.js';

/** The level plane that a model stands on. */
export interface Floor {
  readonly grid: LineSegments;
  /** What holds the model and the grid. */
  readonly bounds: Box3;
  /** How far down a ray's origin is from it; negative from underneath. */
  dropFrom(ray: Pick<Ray, 'origin'>): number;
}

/** How far the grid reaches, in sizes of the model. */
const REACH = 1.3;
/** Stray points beyond this many sizes may be clipped, or they would push the near plane out. */
const MOST_REACH = 20;

/** A round grid in the XZ plane that fades toward its rim. */
function gridOf(radius: number, spacing: number): LineSegments {
  const count = Math.ceil(radius / spacing);
  const positions: number[] = [];
  const colors: number[] = [];
  for (let line = -count; line <= count; line++) {
    for (let cell = -count; cell < count; cell++) {
      for (const [x, z] of [
        [line, cell],
        [line, cell + 1],
        [cell, line],
        [cell + 1, line],
      ]) {
        positions.push(x * spacing, 0, z * spacing);
        colors.push(0.22, 0.25, 0.3, 0.4 * Math.max(1 - Math.hypot(x, z) / count, 0));
      }
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 4));
  return new LineSegments(
    geometry,
    new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  );
}

export function floorUnder(model: Model, worldUp: Vec3): Floor {
  const { bounds, size, whole } = model;
  const up = new Vector3(...worldUp);
  const center = bounds.getCenter(new Vector3());
  const drop = bounds.getSize(new Vector3()).dot(new Vector3(...worldUp.map(Math.abs))) / 2;
  const isOwnUp = up.angleTo(new Vector3(...model.up)) < 1e-6;
  const height = (isOwnUp ? model.floorHeight : undefined) ?? center.dot(up) - drop;
  const spacing = [5, 2, 1]
    .map((step) => step * 10 ** Math.floor(Math.log10(size / 8)))
    .find((step) => step <= size / 8);
  const grid = gridOf(REACH * size, spacing ?? size / 8);
  grid.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), up);
  // A little below, or it would flicker through a model's base.
  grid.position.copy(center).addScaledVector(up, height - center.dot(up) - size * 2e-3);
  const kept = bounds
    .clone()
    .expandByScalar(MOST_REACH * size)
    .intersect(whole);
  return {
    grid,
    bounds: kept.expandByObject(grid, true),
    dropFrom: ({ origin }) => new Vector3(...origin).dot(up) - height,
  };
}
