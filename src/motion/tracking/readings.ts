import { readVec3 } from '../../math/checks.js';
import type { Vec3, Vec3Like } from '../../math/types.js';

/** A vector that is read on each update, such as a mesh's position, or a function that gives one. */
export type Live = Vec3Like | (() => Vec3Like);

/** @throws RangeError or TypeError, with the name, unless it is three finite numbers. */
export const readLive = (name: string, live: Live): Vec3 =>
  readVec3(name, typeof live === 'function' ? live() : live);

/**
 * Wraps a reading so that a run of failures throws once, and then gives nothing. An error on every
 * update would leave the user unable to move the camera.
 */
export function reportingOnce<T>(take: () => T): () => T | undefined {
  let isFailing = false;
  return () => {
    try {
      const reading = take();
      isFailing = false;
      return reading;
    } catch (error) {
      if (isFailing) return undefined;
      isFailing = true;
      throw error;
    }
  };
}
