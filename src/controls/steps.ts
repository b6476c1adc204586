import { rescale } from '../camera/moves.js';
import { swingAbout, turnInEyeSpace, turnInWorld } from '../camera/pose.js';
import type { CameraState } from '../camera/state.js';
import { add, copy, isZero, set, type Vector, vector } from '../math/arithmetic.js';

/** How far from the origin input may lead, so that what is derived from there is still far from overflow. */
const FARTHEST = 1e30;

const turn = vector();
const factors = vector();

/**
 * A move about a pivot, in parts that commute. So any share of it can be made now and the rest
 * later, and the camera follows one path however time is cut up.
 */
export class Steps {
  /** Radians about the world's up. It is never wrapped, so a fast spin does not turn back. */
  yaw = 0;
  /** Radians of roll to take out, to level the horizon. It comes before `turn`, and has a pace of its own. */
  levelling = 0;
  /** A rotation vector in eye space: (-pitch, yaw, -roll) for small turns. */
  readonly turn = vector();
  /** How far the pivot moves in the world. */
  readonly shift = vector();
  /** Factors on the distance to the target, and on the height that is seen there. */
  distanceFactor = 1;
  heightFactor = 1;

  get turns(): boolean {
    return this.yaw !== 0 || this.levelling !== 0 || !isZero(this.turn);
  }

  get scales(): boolean {
    return this.distanceFactor !== 1 || this.heightFactor !== 1;
  }

  get isNone(): boolean {
    return !this.turns && !this.scales && isZero(this.shift);
  }

  copyFrom(source: Steps): void {
    this.yaw = source.yaw;
    this.levelling = source.levelling;
    copy(this.turn, source.turn);
    copy(this.shift, source.shift);
    this.distanceFactor = source.distanceFactor;
    this.heightFactor = source.heightFactor;
  }

  /** Rewrites `turn` for axes that are rolled by an angle, as when some levelling moves ahead of it. */
  rollAxes(angle: number): void {
    const [x, y, z] = this.turn;
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    set(this.turn, x * cosine + y * sine, y * cosine - x * sine, z);
  }

  /** Makes the move. `arm` is the pivot in eye space, and is scaled in place. */
  applyTo(state: CameraState, arm: Vector): void {
    if (this.turns) this.#turn(state, arm);
    if (this.scales) {
      set(factors, this.distanceFactor, this.heightFactor, 0);
      rescale(state, factors, arm);
    }
    add(state.position, state.position, this.shift);
    state.stayWithin(FARTHEST);
  }

  #turn(state: CameraState, arm: Vector): void {
    if (this.levelling !== 0) {
      set(turn, 0, 0, this.levelling);
      turnInEyeSpace(state, turn);
    }
    turnInEyeSpace(state, this.turn);
    const { up } = state.level;
    for (let i = 0; i < 3; i++) turn[i] = up[i] * this.yaw;
    turnInWorld(state, turn);
    swingAbout(state, arm);
  }
}

export const NO_STEPS = new Steps();
