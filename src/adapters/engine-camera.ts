import type { Convention } from '../camera/convention.js';
import type { Optics } from '../camera/optics.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Vec2, Vec3Like } from '../math/types.js';

/** An engine camera's own fields, grouped by what it means when the program changes one. */
type Fields = Record<'position' | 'rotation' | 'lens' | 'clipRange', readonly unknown[]>;

/** All that differs between engines. */
export interface EngineCamera {
  readonly convention: Convention;
  readonly worldUp?: Vec3Like;
  /** To its target, if the engine keeps one. */
  readonly distance?: number;
  fields(): Fields;
  /** Its parent's world matrix, if it has a parent. */
  parentMatrix(): ArrayLike<number> | undefined;
  /** The size that it draws at, or failing that a height of 1 and its aspect. */
  viewport(): Vec2;
  /** In world space. The directions need not be unit. */
  readPose(): { position: Vec3Like; forward: Vec3Like; up: Vec3Like };
  readOptics(): Optics;
  /** Given a camera in its parent's space. */
  writePose(local: ReadonlyCamera): void;
  /** Sets the engine's own fields where they can express the optics, and otherwise its matrix. */
  writeOptics(optics: Optics): void;
  /** Gives back to the engine what `writeOptics` or `writePose` took over. */
  release(): void;
}

/** Optics from a window: at depth 1 in perspective. */
export function opticsFrom(
  isPerspective: boolean,
  [halfWidth, halfHeight, centerX = 0, centerY = 0]: number[],
  near: number,
  far: number,
): Optics {
  return {
    a: isPerspective ? 0 : 1,
    b: isPerspective ? 1 : 0,
    centerX,
    centerY,
    halfWidth,
    halfHeight,
    near,
    far,
  };
}

/** Whether optics have an aspect, but for the rounding of a canvas to whole pixels. */
export const hasAspect = ({ halfWidth, halfHeight }: Optics, aspect: number): boolean =>
  Math.abs(halfWidth / halfHeight / aspect - 1) < 2e-3;
