// Rays in the world, cast into a tree of splats that has a place of its own.
import type { Cast } from '../controls/features/collisions/probe.js';
import type { ImmediatePicker } from '../controls/picking.js';
import { invertMatrix, type Matrix, matrix } from '../math/arithmetic.js';
import { fail, read, readVec3 } from '../math/checks.js';
import { dot, lengthOf, plus, times, unitOf } from '../math/tuples.js';
import type { Ray, Vec3 } from '../math/types.js';
import { gather } from './gather.js';
import { normalAt } from './normal.js';
import type { SplatTree } from './tree.js';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const columnOf = (m: Matrix, i: number): Vec3 => [m[4 * i], m[4 * i + 1], m[4 * i + 2]];
const turned = (m: Matrix, [x, y, z]: Vec3): Vec3 =>
  plus(plus(times(columnOf(m, 0), x), times(columnOf(m, 1), y)), times(columnOf(m, 2), z));
export const placed = (m: Matrix, point: Vec3): Vec3 => plus(turned(m, point), columnOf(m, 3));

export const placeOf = ({ splats }: SplatTree): Matrix => read('matrix', splats.matrix ?? IDENTITY, matrix());

export function castsOn(tree: SplatTree): { pick: ImmediatePicker; cast: Cast } {
  const toLocal = matrix();
  if (!invertMatrix(toLocal, placeOf(tree))) fail('matrix', 'one that can be inverted', tree.splats.matrix);

  function trace(ray: Ray, reach: number) {
    const origin = placed(toLocal, readVec3('ray.origin', ray.origin));
    const way = turned(toLocal, readVec3('ray.direction', ray.direction));
    const [scale, direction] = [lengthOf(way), unitOf(way)];
    const crossings = scale > 0 ? gather(tree, origin, direction, reach * scale) : undefined;
    const { distance = 0 } = crossings?.at(-1) ?? {};
    return (
      crossings && { crossings, distance: distance / scale, point: plus(origin, times(direction, distance)) }
    );
  }

  return {
    pick: (ray) => trace(ray, Infinity)?.distance,
    cast(ray, reach = Infinity) {
      const hit = trace(ray, reach);
      if (!hit) return undefined;
      const local = normalAt(tree, hit.point, Math.min(...hit.crossings.map(({ size }) => size)));
      if (!local)
        return { distance: hit.distance, normal: times(readVec3('ray.direction', ray.direction), -1) };
      // A normal goes by the inverse, transposed.
      const [x, y, z] = [0, 1, 2].map((i) => dot(columnOf(toLocal, i), local));
      return { distance: hit.distance, normal: unitOf([x, y, z]) };
    },
  };
}
