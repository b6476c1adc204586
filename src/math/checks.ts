// Argument checks. Each throws an error that names the argument and its value.
import { type Quaternion, ROUNDING, toVec3, type Vector, vector } from './arithmetic.js';
import type { NumberArray, QuatLike, Vec3, Vec3Like } from './types.js';

/** The largest and smallest sizes in use. Products of a few such numbers cannot overflow into NaN. */
export const HUGE = 1e50;
export const TINY = 1e-50;

function show(value: unknown, depth = 0): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return `the function ${value.name}`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth > 1) return '...';
  const isList = 'length' in value;
  // An engine's camera or mesh has dozens of fields, and its class says more.
  const kind = value.constructor?.name;
  if (!isList && kind && kind !== 'Object' && !('x' in value)) return `an instance of ${kind}`;
  const items = Object.entries(value)
    .slice(0, 24)
    .map(([key, item]) => (isList ? '' : `${key}: `) + show(item, depth + 1))
    .join(', ');
  return isList ? `[${items}]` : `{ ${items} }`;
}

export function fail(name: string, requirement: string, value: unknown, Kind = RangeError): never {
  throw new Kind(`${name} must be ${requirement}, got ${show(value)}`);
}

function failNumber(name: string, value: unknown): never {
  const requirement = Number.isFinite(value) ? `within ±${HUGE}` : 'a finite number';
  fail(name, requirement, value, typeof value === 'number' ? RangeError : TypeError);
}

export function finite(name: string, value: unknown): number {
  return typeof value === 'number' && Math.abs(value) <= HUGE ? value : failNumber(name, value);
}

export function positive(name: string, value: unknown): number {
  const number = finite(name, value);
  return number >= TINY ? number : fail(name, number > 0 ? `at least ${TINY}` : 'greater than 0', value);
}

export function nonNegative(name: string, value: unknown): number {
  const number = finite(name, value);
  return number >= 0 ? number : fail(name, '0 or more', value);
}

export function within(name: string, value: unknown, min: number, max: number): number {
  const number = finite(name, value);
  return number >= min && number <= max ? number : fail(name, `from ${min} to ${max}`, value);
}

export const flag = (name: string, value: boolean): boolean => oneOf(name, value, [true, false]);

export function oneOf<T>(name: string, value: T, options: readonly T[]): T {
  return options.includes(value) ? value : fail(name, `one of ${show(options)}`, value);
}

export function object<T>(name: string, value: T): T {
  return typeof value === 'object' && value !== null ? value : fail(name, 'an object', value, TypeError);
}

export function callback<T>(name: string, value: T): T {
  return typeof value === 'function' ? value : fail(name, 'a function', value, TypeError);
}

/** Refuses a misspelt key, which would otherwise be ignored in silence. */
export function onlyKeys<T extends object>(name: string, value: T, keys: readonly string[]): T {
  for (const key of Object.keys(object(name, value))) oneOf(`each key of ${name}`, key, keys);
  return value;
}

/** An `out` argument. A plain array grows as needed; a typed one must have the room. */
export function checkLength<T extends NumberArray>(out: T, length: number): T {
  if (Array.isArray(out) || out?.length >= length) return out;
  return fail('out', `an array of ${length} numbers`, out, TypeError);
}

/** Copies as many finite numbers as `out` holds, from an array or from `x`, `y`, `z` and `w`. */
export function read(name: string, input: unknown, out: Float64Array): Float64Array {
  const list = (input ?? 0) as ArrayLike<unknown>;
  const named = list as { x?: unknown; y?: unknown; z?: unknown; w?: unknown };
  const isList = list.length === out.length;
  for (let i = 0; i < out.length; i++) {
    let isNumber: boolean;
    // Two stores, since one value that may come from either kind of source would be boxed.
    if (isList) {
      isNumber = typeof list[i] === 'number';
      if (isNumber) out[i] = list[i] as number;
    } else {
      const value = i === 0 ? named.x : i === 1 ? named.y : i === 2 ? named.z : named.w;
      isNumber = typeof value === 'number';
      if (isNumber) out[i] = value as number;
    }
    if (!isNumber) fail(name, `${out.length} numbers`, input, TypeError);
    if (!(Math.abs(out[i]) <= HUGE)) fail(name, `finite and within ±${HUGE}`, input);
  }
  return out;
}

/** As {@link read}, into a new tuple. */
export const readVec3 = (name: string, input: unknown): Vec3 => toVec3(read(name, input, vector()));

/** Reads a direction or a quaternion, and scales it to unit length. */
export function readUnit(name: string, input: Vec3Like | QuatLike, out: Vector | Quaternion): Float64Array {
  read(name, input, out);
  let squared = 0;
  for (let i = 0; i < out.length; i++) squared += out[i] * out[i];
  if (squared < TINY * TINY) fail(name, 'non-zero', input);
  // What is unit to rounding stays as it is, so that saved data comes back bit for bit.
  if (Math.abs(squared - 1) > ROUNDING) for (let i = 0; i < out.length; i++) out[i] /= Math.sqrt(squared);
  return out;
}
