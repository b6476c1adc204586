import { add, dot, magnitude, scale, subtract, type Vector, vector } from '../math/arithmetic.js';
import { fail, finite, object, read } from '../math/checks.js';
import type { Bounds, Box, Sphere, Vec3Like } from '../math/types.js';

/** A box or a sphere in one form: a box's half sizes and a sphere's radius, of which one is zero. */
export interface Solid {
  readonly center: Vector;
  readonly halfSize: Vector;
  radius: number;
}

export const solid = (): Solid => ({ center: vector(), halfSize: vector(), radius: 0 });

const min = vector();
const max = vector();

/** One coordinate, unchecked, since bounds may hold infinities. */
export const coordinate = (v: Vec3Like, i: 0 | 1 | 2): number => {
  const source = v as Record<string | number, number> | undefined;
  return source?.[i] ?? (source?.['xyz'[i]] as number);
};

/** Returns false for an empty box: one whose `min` is past its `max`, as engines make them with infinities. */
export function readBox(out: Solid, name: string, box: Box): boolean {
  const isPast = (i: 0 | 1 | 2) => coordinate(box.min, i) > coordinate(box.max, i);
  if (object(name, box) && (isPast(0) || isPast(1) || isPast(2))) return false;
  read(`${name}.min`, box.min, min);
  read(`${name}.max`, box.max, max);
  add(out.center, min, max);
  scale(out.center, out.center, 0.5);
  subtract(out.halfSize, max, out.center);
  out.radius = 0;
  return true;
}

/** Returns false for an empty sphere: one with a negative radius. */
export function readSphere(out: Solid, name: string, sphere: Sphere): boolean {
  read(`${name}.center`, object(name, sphere).center, out.center);
  out.halfSize.fill(0);
  out.radius = finite(`${name}.radius`, sphere.radius);
  return out.radius >= 0;
}

/** Returns false for empty bounds. */
export function readBounds(out: Solid, name: string, bounds: Bounds): boolean {
  object(name, bounds);
  if ('min' in bounds) return readBox(out, name, bounds);
  if ('radius' in bounds) return readSphere(out, name, bounds);
  return fail(name, '{ min, max } or { center, radius }', bounds, TypeError);
}

/** The most that `direction · (point - center)` comes to over the solid. */
export function reach({ halfSize, radius }: Solid, direction: Vector): number {
  let sum = radius * magnitude(direction);
  for (let i = 0; i < 3; i++) sum += halfSize[i] * Math.abs(direction[i]);
  return sum;
}

/** The depths at which a solid starts and ends, seen from an eye along a unit direction. */
export function depthRange(shape: Solid, eye: Vector, forward: Vector): [nearest: number, farthest: number] {
  subtract(min, shape.center, eye);
  const middle = dot(min, forward);
  const half = reach(shape, forward);
  return [middle - half, middle + half];
}

/** How far a point is from a solid; 0 or less inside it. */
export function gapTo({ center, halfSize, radius }: Solid, point: Vector): number {
  for (let i = 0; i < 3; i++) min[i] = Math.max(Math.abs(point[i] - center[i]) - halfSize[i], 0);
  return magnitude(min) - radius;
}

/** The radius of the sphere round a solid. */
export const outerRadius = ({ halfSize, radius }: Solid): number => radius + magnitude(halfSize);

/** The most that `direction · (point - origin)` comes to over several solids. */
export function reachFrom(origin: Vector, shapes: readonly Solid[], direction: Vector): number {
  return shapes.reduce((most, shape) => {
    subtract(min, shape.center, origin);
    return Math.max(most, dot(min, direction) + reach(shape, direction));
  }, -Infinity);
}

/** One solid as it is, or the box round several. */
export function hullOf(shapes: readonly Solid[]): Solid {
  if (shapes.length === 1) return shapes[0];
  const hull = solid();
  for (let i = 0; i < 3; i++) {
    const [below, above] = [-1, 1].map((side) => reachFrom(vector(), shapes, vector().fill(side, i, i + 1)));
    hull.center[i] = (above - below) / 2;
    hull.halfSize[i] = (above + below) / 2;
  }
  return hull;
}
