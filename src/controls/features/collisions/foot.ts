import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import { lengthOf, minus, ORIGIN, plus, times } from '../../../math/tuples.js';
import type { Vec3 } from '../../../math/types.js';
import type { Subject } from '../../feature.js';
import { closedShare } from '../../smoothing.js';
import { skinOf } from './arm.js';
import type { Probe } from './probe.js';

/** The half-life, in seconds, with which the foot goes over to a subject or back to the target. */
const HALF_LIFE = 0.15;
/** The share of the distance beyond which a subject has leapt away from the target. */
const LEAP = 0.25;

/** The point that a boom stands on and keeps in sight: the subject that is being followed, or else the target. */
export class Foot {
  position = ORIGIN;
  /** Whether it has gone through a surface, as in a pan into the floor. Then there is nothing to keep in sight. */
  isBuried = false;
  /** From the target to the subject, and what is left of that vector's jumps. */
  #toSubject?: Vec3;
  #slack = ORIGIN;
  /** Where it last was, just off any surface that it lies on. */
  #lifted?: Vec3;

  constructor(readonly probe: Probe) {}

  get isMoving(): boolean {
    return this.#slack !== ORIGIN;
  }

  /** Whether it is on its way between the target and a subject, and so is at no point that matters. */
  get isBetween(): boolean {
    return lengthOf(this.#slack) >= skinOf(this.probe.radius);
  }

  /** @param seconds Infinite for a cut. */
  place({ target, distance }: ReadonlyCamera, subject: Subject | undefined, seconds: number): void {
    const toSubject = subject && minus(subject.position, target);
    const step = minus(toSubject ?? ORIGIN, this.#toSubject ?? ORIGIN);
    const hasJumped = !toSubject !== !this.#toSubject || lengthOf(step) > LEAP * distance;
    const slack = times(minus(this.#slack, hasJumped ? step : ORIGIN), 1 - closedShare(seconds, HALF_LIFE));
    this.#slack = lengthOf(slack) > 1e-6 * distance ? slack : ORIGIN;
    this.#toSubject = toSubject;
    this.position = plus(subject?.position ?? target, this.#slack);
  }

  /** Finds out whether it has gone through a surface, or has come into the eye's sight again. */
  checkCover(outward: Vec3, eye: Vec3): void {
    const { probe } = this;
    const skin = skinOf(probe.radius);
    const [last, lifted] = [this.#lifted, plus(this.position, times(outward, skin))];
    this.#lifted = lifted;
    if (this.#toSubject && !this.isBetween) this.isBuried = false;
    else if (this.isBuried || (last && !probe.isClear(last, lifted)))
      this.isBuried = !probe.isClear(eye, lifted);
  }
}
