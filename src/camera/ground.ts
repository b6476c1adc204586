import { add, copy, type Vector } from '../math/arithmetic.js';
import { type Frame, flatten, frame, thirdAxis } from '../math/frame.js';
import type { Ray, Vec3 } from '../math/types.js';
import type { Spaces } from './convention.js';

/** What the ground needs to know of a camera. */
export interface Pose extends Frame {
  readonly position: Vector;
  readonly distance: number;
}

/** The point of a view that goes straight while the camera turns about it. */
export type ShotPivot = 'eye' | 'target';

/** A curved ground laid out flat. Both ways, a pose keeps the height of its pivot and its angles to the ground. */
export interface GroundMap {
  /** That of the ground's curve, in world units. */
  readonly radius: number;
  flatten(pose: Pose): void;
  bend(pose: Pose): void;
}

/** The surface of a curved ground. */
export interface Surface {
  readonly radius: number;
  siteOf(point: Vec3): { readonly height: number };
  /** How far along a ray's line it comes down to a height, by default 0. That is negative if it is behind the origin. */
  descent(ray: Record<keyof Ray, Vec3>, height?: number): number | undefined;
}

/** The shape of the world: what "level", "over the ground" and "the way between two views" mean. It never changes. */
export interface Ground {
  /** The axes of a level camera at yaw 0, where a pose is. */
  levelAt(pose: Pose): Frame;
  /** Moves a pose by a world-space offset, and keeps its angles to the ground. */
  move(pose: Pose, offset: Vector): void;

  // Only a curved ground has these.
  /** The `Globe` that it is. */
  readonly globe?: object;
  readonly shape?: Surface;
  /** Where it takes up: at a body's eye, or else at the target. */
  readonly pivot?: ShotPivot;
  /** Levels a pose that has just been turned to a target, where up may be another. */
  level?(pose: Pose): void;
  /** One map for each of a row of poses, on which the way to the next is straight. They fit together at the poses. */
  mapsAlong?(poses: readonly Pose[], pivot: ShotPivot): GroundMap[];
}

/** A plane, with one up everywhere. */
export class FlatGround implements Ground {
  constructor(readonly axes: Frame) {}

  levelAt(): Frame {
    return this.axes;
  }

  move({ position }: Pose, offset: Vector): void {
    add(position, position, offset);
  }
}

/** The plane across a unit `up`, with yaw 0 as near to the world's forward as that allows. */
export function groundAcross(up: Vector, { world, handedness }: Spaces): Ground {
  const axes = frame();
  copy(axes.up, up);
  if (!thirdAxis(axes.right, handedness, up, world.forward)) copy(axes.right, world.right);
  flatten(axes.right, axes.right, up);
  thirdAxis(axes.forward, handedness, axes.right, up);
  return new FlatGround(axes);
}
