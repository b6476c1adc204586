// The tree of nodes, and where each is in the world.
import * as z from 'zod';
import {
  composeMatrix,
  type Matrix,
  matrix,
  multiplyMatrices,
  quaternion,
} from '../../../math/arithmetic.js';
import { readUnit } from '../../../math/checks.js';
import { cross, dot, lengthOf } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { Document } from '../../parsing/document.js';
import { FormatError } from '../../parsing/files.js';
import { inRows } from '../../scene/pose-matrix.js';

export const numbers = (length: number) => z.array(z.number()).length(length).optional();
export const listOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape)).default([]);
export const index = z.int().nonnegative();

export const nodeSchema = z.object({
  name: z.string().optional(),
  camera: index.optional(),
  children: z.array(index).optional(),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
});
export type Node = z.infer<typeof nodeSchema>;

/** A node's world matrix, and the same with all scale left out, which is what turns a camera. */
export type Placement = Record<'whole' | 'unscaled', Matrix>;

function composed({ translation = [0, 0, 0], rotation = [0, 0, 0, 1] }: Node, scale = [1, 1, 1]): Matrix {
  const local = matrix();
  const turn = readUnit('rotation', rotation, quaternion());
  composeMatrix(local, turn, Float64Array.from(translation), Float64Array.from(scale));
  return local;
}

/** A mirror is taken to be in x, as three.js does. */
function withoutScale(given: number[]): Matrix {
  const [x, y, z] = inRows(given).map((column) => column.slice(0, 3) as unknown as Vec3);
  const lengths = [lengthOf(x) * (Math.sign(dot(cross(x, y), z)) || 1), lengthOf(y), lengthOf(z), 1];
  return Float64Array.from(given, (value, i) => value / (lengths[i >> 2] || 1));
}

/** A node's place in the world, from its own and its parent's. */
export function placementOf(node: Node, parent?: Placement): Placement {
  const whole = node.matrix ? Float64Array.from(node.matrix) : composed(node, node.scale);
  const unscaled = node.matrix ? withoutScale(node.matrix) : composed(node);
  if (parent) multiplyMatrices(whole, parent.whole, whole);
  if (parent) multiplyMatrices(unscaled, parent.unscaled, unscaled);
  return { whole, unscaled };
}

export const rowsAt = ({ whole, unscaled }: Placement): number[][] =>
  [0, 1, 2].map((i) => [unscaled[i], unscaled[4 + i], unscaled[8 + i], whole[12 + i]]);

/** Whether its scale is more than a change of unit. */
export function isDistorted({ whole, unscaled }: Placement): boolean {
  const scale = Math.hypot(whole[0], whole[1], whole[2]);
  return whole.subarray(0, 12).some((value, i) => Math.abs(value - scale * unscaled[i]) > 1e-3 * scale);
}

export function parentsOf(document: Document, nodes: Node[]): Map<number, number> {
  const parents = new Map<number, number>();
  nodes.forEach((node, i) => {
    for (const child of node.children ?? []) {
      const fault = !nodes[child] ? 'does not exist' : parents.has(child) && 'has two parents';
      if (fault) throw new FormatError(document.place(['nodes', i, 'children']), `node ${child} ${fault}`);
      parents.set(child, i);
    }
  });
  return parents;
}

/** From the roots down, without recursion. A node that this does not reach is in a cycle. */
export function placementsOf(
  document: Document,
  nodes: Node[],
  parents: Map<number, number>,
): Map<number, Placement> {
  const place = (i: number, parent?: Placement) =>
    document.at(['nodes', i], () => placementOf(nodes[i], parent));
  const placements = new Map([...nodes.keys()].filter((i) => !parents.has(i)).map((i) => [i, place(i)]));
  for (const [parent, placement] of placements)
    for (const child of nodes[parent].children ?? []) placements.set(child, place(child, placement));
  return placements;
}
