import type { Cast, Picker } from 'eyepoint';
import { Box3, type Material, Mesh, type Object3D, Points, Texture, Vector3 } from 'three';
import { castOnTriangles, pickOnPoints } from './ray-casts.js';
import { worldPrimitives } from './world-primitives.js';

export const UP_AXES = {
  '+Y': [0, 1, 0],
  '+Z': [0, 0, 1],
  '+X': [1, 0, 0],
  '−Y': [0, -1, 0],
  '−Z': [0, 0, -1],
  '−X': [-1, 0, 0],
} as const;

export type UpAxis = keyof typeof UP_AXES;

/** What a file holds. */
export interface Content {
  readonly object: Object3D;
  /** Default `'+Y'`. */
  readonly up?: UpAxis;
  readonly isInMetres?: boolean;
  /** What could not be shown, although the rest can. */
  readonly warning?: string;
}

/** Content that has been measured and can be picked. */
export interface Model extends Content {
  readonly name: string;
  /** Such as "1,234 triangles". */
  readonly count: string;
  readonly bounds: Box3;
  /** The length of the bounds' longest side. */
  readonly size: number;
  /** What counts as a metre to a walker, in the model's units. */
  readonly metre: number;
  readonly cast: Cast;
  readonly pick: Picker;
}

/** Metres. A walker treats a model of unknown scale, or one too small to enter, as this wide. */
const WALKABLE_SIZE = 12;

const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

/** @throws Error if there is nothing to show, or a vertex is not finite. */
export function createModel(name: string, content: Content): Model {
  const { origin, triangles, points } = worldPrimitives(content.object);
  const [triangleCount, pointCount] = [triangles.length / 9, points.length / 3];
  if (triangleCount + pointCount === 0) throw new Error('it holds no triangles and no points');
  const bounds = new Box3().setFromArray(triangles).union(new Box3().setFromArray(points)).translate(origin);
  const size = Math.max(...bounds.getSize(new Vector3()));

  const cast = castOnTriangles(triangles, origin);
  const pickPoint = pickOnPoints(points, origin);
  return {
    ...content,
    name,
    count: [triangleCount && counted(triangleCount, 'triangle'), pointCount && counted(pointCount, 'point')]
      .filter(Boolean)
      .join(', '),
    bounds,
    size: size || 1,
    metre: content.isInMetres && size > WALKABLE_SIZE / 2 ? 1 : (size || 1) / WALKABLE_SIZE,
    cast,
    pick: (ray) => cast(ray, Infinity)?.distance ?? pickPoint(ray),
  };
}

/** Frees what an object holds on the GPU. */
export function disposeObject(object: Object3D): void {
  object.traverse((part) => {
    if (!(part instanceof Mesh || part instanceof Points || 'isLine' in part)) return;
    const { geometry, material } = part as Mesh;
    geometry.dispose();
    for (const used of [material].flat() as Material[]) {
      for (const value of Object.values(used)) if (value instanceof Texture) value.dispose();
      used.dispose();
    }
  });
}
