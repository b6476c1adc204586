import type { Cast, Picker, Vec3 } from 'eyepoint';
import { Box3, type LineSegments, Vector3 } from 'three';
import type { Content, Extent } from './content.js';
import { frustaIn } from './frusta.js';
import { castOnSplats, castOnTriangles, nearestOf, pickOnPoints } from './ray-casts.js';
import type { Survey } from './survey.js';

/** Content that has been measured and can be picked. */
export interface Model extends Content {
  readonly name: string;
  readonly up: Vec3;
  /** Such as "1,234 triangles". */
  readonly count: string;
  /** The same with splats as points, which is how stored paths may know it. */
  readonly countAsPoints: string;
  readonly hasMeshes: boolean;
  /** What to frame. */
  readonly bounds: Box3;
  /** The length of the bounds' longest side. */
  readonly size: number;
  /** What holds all of it, stray points included. */
  readonly whole: Box3;
  /** What counts as a metre to a walker, in the model's units. */
  readonly metre: number;
  /** Those of its camera set. */
  readonly frusta?: LineSegments;
  readonly cast: Cast;
  readonly pick: Picker;
}

/** Metres. A walker treats a model of unknown scale, or one too small to enter, as this wide. */
const WALKABLE_SIZE = 12;

const boxOf = ({ min, max }: Extent) => new Box3(new Vector3(...min), new Vector3(...max));

const describe = (counts: Record<string, number>) =>
  Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`)
    .join(', ');

export function createModel(name: string, content: Content, survey: Survey): Model {
  const bounds = boxOf(content.focus ?? survey.bounds);
  const size = Math.max(...bounds.getSize(new Vector3())) || 1;
  const frusta = frustaIn(content.object);
  const whole = boxOf(survey.bounds).union(frusta ? new Box3().setFromObject(frusta) : bounds);
  const { splats = [], cameraSet } = content;
  const cast = nearestOf([castOnTriangles(survey), ...splats.map(castOnSplats)]);
  const counts = {
    triangle: survey.triangles.length / 9,
    splat: splats.reduce((sum, { built }) => sum + built.order.length, 0),
    camera: cameraSet?.cameras.length ?? 0,
    point: survey.points.length / 3,
  };
  const pickPoint = pickOnPoints(survey);
  return {
    ...content,
    name,
    up: content.up ?? [0, 1, 0],
    count: describe(counts),
    countAsPoints: describe({ ...counts, splat: 0, point: counts.point + counts.splat }),
    hasMeshes: survey.triangles.length > 0,
    bounds,
    size,
    whole,
    frusta,
    metre: content.isInMetres && size > WALKABLE_SIZE / 2 ? 1 : size / WALKABLE_SIZE,
    cast,
    pick: (ray) => cast(ray, Infinity)?.distance ?? pickPoint(ray),
  };
}
