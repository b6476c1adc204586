import { add, copy, type Vector } from '../math/arithmetic.js';
import { type Frame, flatten, frame, fromFrame, thirdAxis, toFrame } from '../math/frame.js';
import type { Spaces } from './convention.js';

/** What the ground needs to know of a camera. */
export interface Pose extends Frame {
  readonly position: Vector;
  readonly distance: number;
}

/**
 * The shape of the world: what "level", "over the ground" and "the way between two views" mean.
 * Nothing else in the library assumes that up is the same everywhere. A ground never changes.
 */
export interface Ground {
  /** The axes of a level camera at yaw 0, where a pose is. */
  levelAt(pose: Pose): Frame;
  /** Moves a pose by a world-space offset, and keeps its angles to the ground. */
  move(pose: Pose, offset: Vector): void;
  /** A point's place on a map, as (east, up, north). Timed moves and paths go straight on that map. */
  placeOf(out: Vector, point: Vector): void;
  pointAt(out: Vector, place: Vector): void;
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

  placeOf(out: Vector, point: Vector): void {
    toFrame(out, this.axes, point);
  }

  pointAt(out: Vector, place: Vector): void {
    fromFrame(out, this.axes, place);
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
