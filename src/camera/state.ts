import { add, clamp, copySixteen, equalEight, matrix, subtract, type Vector } from '../math/arithmetic.js';
import { type Frame, fromFrame, toFrame } from '../math/frame.js';
import type { Vec2, Vec3 } from '../math/types.js';
import { eyeToClip } from './clip-space.js';
import type { Spaces } from './convention.js';
import { FlatGround, type Ground, type ShotPivot } from './ground.js';
import { type Insets, NO_INSETS, shifted, shiftOf } from './insets.js';
import type { Lens } from './lens-types.js';
import { perspective } from './lenses.js';
import { type Optics, opticsOf, spreadAt } from './optics.js';

/**
 * What a camera's `walk`, `strafe`, `fly`, `pitch`, `yaw` and `roll` do. With `'aircraft'` they use the
 * camera's own axes, as in free flight. With `'land'` they use the ground plane, as in a first-person game.
 */
export type Movement = 'aircraft' | 'land';

const ONE_PIXEL: Vec2 = [1, 1];

/**
 * A camera's numbers, with no checks and no events. It is a {@link Frame}: its axes are the camera's.
 * *Eye space* is that frame with its origin at the eye.
 */
export class CameraState implements Frame {
  /** Position, orientation, right, up and forward in one array, which the hottest code reads by index. */
  readonly pose = new Float64Array(16);
  readonly position = this.pose.subarray(0, 3);
  readonly orientation = this.pose.subarray(3, 7);
  distance = 1;
  lens!: Lens;
  movement: Movement = 'aircraft';
  /** The viewport as it was set, which may be empty. */
  viewport: Vec2 = ONE_PIXEL;
  /** The last viewport that was not empty. All pixel arithmetic uses this. */
  size: Vec2 = ONE_PIXEL;
  insets = NO_INSETS;
  ground: Ground;

  // Derived from the above.
  readonly right = this.pose.subarray(7, 10);
  readonly up = this.pose.subarray(10, 13);
  readonly forward = this.pose.subarray(13);
  readonly eyeToClip = matrix();
  /** The lens's own optics, and those of the picture, which insets shift. */
  lensOptics!: Optics;
  optics!: Optics;

  /** @param source The state to copy. By default it is at the origin, with the default lens. */
  constructor(
    readonly spaces: Spaces,
    source?: CameraState,
  ) {
    this.ground = source?.ground ?? new FlatGround(spaces.world);
    if (source) this.copyFrom(source);
    else this.setLens(perspective());
  }

  /** The axes that a level camera at yaw 0 would have here. `level.up` is this pose's world up. */
  get level(): Frame {
    return this.ground.levelAt(this);
  }

  /** Half of the height that is seen at the target, in world units. */
  get halfSize(): number {
    return this.optics.halfHeight * spreadAt(this.optics, this.distance);
  }

  /** Where the eye or the target is. */
  pointOf(pivot: ShotPivot): Vec3 {
    const { position, forward } = this;
    const arm = pivot === 'eye' ? 0 : this.distance;
    return [position[0] + forward[0] * arm, position[1] + forward[1] * arm, position[2] + forward[2] * arm];
  }

  setLens(lens: Lens): void {
    this.lens = lens;
    this.optics = this.lensOptics = opticsOf(lens, this.size[0], this.size[1]);
    if (this.insets !== NO_INSETS) this.optics = shifted(this.optics, shiftOf(this.insets), this.size);
    eyeToClip(this.eyeToClip, this.optics, this.spaces.convention);
  }

  setInsets(insets: Insets): void {
    this.insets = insets;
    this.setLens(this.lens);
  }

  setViewport(width: number, height: number): void {
    this.viewport = [width, height];
    // A millionth of a pixel is as empty as none, and its aspect could overflow.
    if (Math.min(width, height) < 1e-6) return;
    this.size = this.viewport;
    this.setLens(this.lens);
  }

  /** Brings the eye back to within `bound` of the origin along each axis. */
  stayWithin(bound: number): void {
    const { position } = this;
    if (Math.abs(position[0]) + Math.abs(position[1]) + Math.abs(position[2]) < bound) return;
    for (let i = 0; i < 3; i++) position[i] = clamp(position[i], -bound, bound);
  }

  toEyeSpace(out: Vector, point: Vector): void {
    subtract(out, point, this.position);
    toFrame(out, this, out);
  }

  fromEyeSpace(out: Vector, point: Vector): void {
    fromFrame(out, this, point);
    add(out, out, this.position);
  }

  clone(): CameraState {
    return new CameraState(this.spaces, this);
  }

  /** Whether another state has the same position, orientation, distance, lens and insets. */
  hasViewOf({ pose, distance, lens, insets }: CameraState): boolean {
    return (
      equalEight(this.pose, pose) &&
      this.distance === distance &&
      this.lens === lens &&
      this.insets === insets
    );
  }

  /** Takes another state's viewport, insets, ground and movement. */
  copySettings({ viewport, size, insets, ground, movement }: CameraState): void {
    this.viewport = viewport;
    this.ground = ground;
    this.movement = movement;
    if (size === this.size && insets === this.insets) return;
    this.size = size;
    this.setInsets(insets);
  }

  /** Becomes equal to a state of the same convention. */
  copyFrom(source: CameraState): void {
    copySixteen(this.pose, source.pose);
    this.distance = source.distance;
    this.ground = source.ground;
    this.movement = source.movement;
    this.viewport = source.viewport;
    if (this.optics === source.optics) return;
    this.size = source.size;
    this.insets = source.insets;
    this.lens = source.lens;
    this.lensOptics = source.lensOptics;
    this.optics = source.optics;
    this.eyeToClip.set(source.eyeToClip);
  }
}
