// Rotations of the world as unit quaternions, in tuples. They mean the same in either handedness.
import { cross, dot, lengthOf, ORIGIN, plus, times } from './tuples.js';
import type { Quat, Vec3 } from './types.js';

export const NO_ROTATION: Quat = [0, 0, 0, 1];

const axisOf = ([x, y, z]: Quat): Vec3 => [x, y, z];

function normalized([x, y, z, w]: Quat): Quat {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / length, y / length, z / length, w / length];
}

/** The rotation `first`, and then `second`. */
export function after(second: Quat, first: Quat): Quat {
  const [a, b] = [axisOf(second), axisOf(first)];
  const [x, y, z] = plus(plus(times(b, second[3]), times(a, first[3])), cross(a, b));
  return normalized([x, y, z, second[3] * first[3] - dot(a, b)]);
}

/** The rotation that takes one orientation to another. */
export const rotationBetween = ([x, y, z, w]: Quat, to: Quat): Quat => after(to, [-x, -y, -z, w]);

export const inverseOf = (rotation: Quat): Quat => rotationBetween(rotation, NO_ROTATION);

export function rotated(v: Vec3, rotation: Quat): Vec3 {
  const axis = axisOf(rotation);
  const aside = times(cross(axis, v), 2);
  return plus(plus(v, times(aside, rotation[3])), cross(axis, aside));
}

/** Of the two quaternions for one rotation, the one nearer to `near`. By default that is the short way round. */
export function nearest(rotation: Quat, near = NO_ROTATION): Quat {
  const [x, y, z, w] = rotation;
  return dot([x, y, z], axisOf(near)) + w * near[3] < 0 ? [-x, -y, -z, -w] : rotation;
}

/** A rotation as a turn: a vector along its axis, whose length is its angle of up to 2π. */
export function turnOf(rotation: Quat): Vec3 {
  const sine = lengthOf(axisOf(rotation));
  return sine ? times(axisOf(rotation), (2 * Math.atan2(sine, rotation[3])) / sine) : ORIGIN;
}

export function rotationOf(turn: Vec3): Quat {
  const angle = lengthOf(turn);
  const [x, y, z] = times(turn, angle ? Math.sin(angle / 2) / angle : 0);
  return [x, y, z, Math.cos(angle / 2)];
}

/** The least rotation from one unit vector to another. If they are opposite, it is about `spareAxis`. */
export function arc(from: Vec3, to: Vec3, spareAxis: Vec3): Quat {
  const w = 1 + dot(from, to);
  return normalized(w > 1e-12 ? [...cross(from, to), w] : [...spareAxis, 0]);
}

/** The angle about a unit axis from a vector that is square to it, to any other. */
export const angleAbout = (axis: Vec3, from: Vec3, to: Vec3): number =>
  Math.atan2(dot(axis, cross(from, to)), dot(from, to));

/**
 * The part of a rotation that is about a unit axis.
 *
 * @returns Its angle, and how well that is defined: from 1, down to 0 where the axis is turned upside down.
 */
export function twistOf(rotation: Quat, axis: Vec3): [angle: number, certainty: number] {
  const [sine, cosine] = [dot(axisOf(rotation), axis), rotation[3]];
  return [2 * Math.atan2(sine, cosine), Math.hypot(sine, cosine)];
}

/** How far to trust a twist of some certainty, from 0 to 1. It is trusted in full up to 120 degrees of tilt. */
export const trustIn = (certainty: number): number => Math.min(2 * certainty, 1) ** 2;
