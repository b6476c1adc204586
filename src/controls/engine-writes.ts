// An engine's camera holds the shown pose, and cannot say whether the program set it or added to it.
import { type Camera, uncorrected } from '../camera/camera.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import { wrapAngle } from '../math/arithmetic.js';
import { nearest, rotationBetween, turnOf } from '../math/rotations.js';
import { distanceBetween, dot, lengthOf, minus, ORIGIN } from '../math/tuples.js';
import type { Quat, Vec3 } from '../math/types.js';
import { LEAP } from './pipeline.js';

/** Seconds of updates. Writes that come closer together are a run, as from a program's frame loop. */
const RUN = 0.25;
/** How many times steadier a run must look by one reading than by the other, to be judged anew. */
const CLEARLY = 10;
/** A relative difference that is only rounding, which in an engine may be that of float32. */
const ROUNDING = 1e-6;

/** Judges the writes to one part of the pose. A program that sets it, or adds to it, does so steadily. */
class Habit<Value> {
  #last?: { readonly value: Value; readonly added: Vec3; readonly step: Vec3; readonly time: number };
  #isSetting = false;

  /** @param stepOf The way from one value to another. */
  constructor(readonly stepOf: (from: Value, to: Value) => Vec3) {}

  /** @param leap The size beyond which a lone write is taken to set the value. */
  isSet(value: Value, shown: Value, lasting: Value, leap: number, time: number): boolean {
    const last = this.#last && time - this.#last.time <= RUN ? this.#last : undefined;
    const [added, step] = [this.stepOf(shown, value), this.stepOf(last?.value ?? lasting, value)];
    const asAdded = distanceBetween(added, last?.added ?? ORIGIN);
    const asSet = distanceBetween(step, last?.step ?? ORIGIN);
    this.#last = { value, added, step, time };
    if (CLEARLY * asSet < asAdded) this.#isSetting = true;
    else if (CLEARLY * asAdded < asSet) this.#isSetting = false;
    else if (!last || asAdded > leap) this.#isSetting = lengthOf(added) > leap;
    return this.#isSetting;
  }
}

const turnBetween = (from: Quat, to: Quat): Vec3 => turnOf(nearest(rotationBetween(from, to)));

const inAxesOf = ({ right, up, forward }: ReadonlyCamera, v: Vec3): Vec3 => [
  dot(v, right),
  dot(v, up),
  dot(v, forward),
];

const isAlongAnAxis = (v: Vec3, noise: number) => v.filter((part) => Math.abs(part) > noise).length === 1;

/** Makes a program's writes to an engine's camera on ours, so that no correction adds up or stays. */
export class EngineWrites {
  /** Seconds of updates. */
  time = 0;
  readonly #position = new Habit<Vec3>((from, to) => minus(to, from));
  #lastStep = { local: ORIGIN, isSlide: false };
  readonly #orientation = new Habit(turnBetween);

  constructor(readonly camera: Camera) {}

  /** A write to both the position and the orientation. If either leaps, the program has put the camera in a new pose. */
  place(written: ReadonlyCamera): void {
    const { camera } = this;
    const step = minus(written.position, camera.position);
    const isSlide = isAlongAnAxis(inAxesOf(camera, step), ROUNDING * lengthOf(step));
    const turn = lengthOf(turnBetween(camera.orientation, written.orientation));
    if (!isSlide && Math.max(lengthOf(step) / uncorrected(camera).distance, turn) > LEAP)
      camera.setPose(written.position, written.orientation);
    else {
      this.move(written.position);
      this.turn(written);
    }
  }

  move(position: Vec3): void {
    const { camera } = this;
    const lasting = uncorrected(camera);
    const [shown, own] = [camera.position, lasting.position];
    const step = minus(position, shown);
    const noise = ROUNDING * lengthOf(step) + 1e-14 * lengthOf(shown);
    if (lengthOf(step) <= noise && lasting !== camera) return;
    const isSet = this.#position.isSet(position, shown, own, LEAP * lasting.distance, this.time);
    const local = inAxesOf(camera, step);
    // Moves such as `translateZ`.
    const isOwnAxis = isAlongAnAxis(local, noise);
    // What is as it was shown has not been written.
    const [x, y, z] = position.map((part, i) => (Math.abs(step[i]) > noise ? part : own[i]));
    const isWhole = distanceBetween([x, y, z], position) === 0;
    // The second of two equal steps from a shot that stands still only seems to put the eye where it is.
    const isRepeat = distanceBetween(local, this.#lastStep.local) <= noise;
    const isSlide = (isRepeat && this.#lastStep.isSlide) || (isOwnAxis && !isAlongAnAxis(step, noise));
    const isOwn = lasting === camera || (distanceBetween(position, own) <= noise && !isRepeat);
    this.#lastStep = { local: isOwnAxis && (lasting === camera || !isOwn) ? local : ORIGIN, isSlide };
    if (isOwn) camera.setPosition(position);
    else if (isSlide) camera.slide(...local);
    else if (isSet && isWhole) camera.setPosition(position);
    else camera.shift(isSet && !isOwnAxis ? minus([x, y, z], own) : step);
  }

  /** @param written A camera with the orientation that the program has written. */
  turn(written: ReadonlyCamera): void {
    const { camera } = this;
    const lasting = uncorrected(camera);
    const { orientation } = written;
    const turn = turnBetween(camera.orientation, orientation);
    const noise = ROUNDING * lengthOf(turn) + 1e-14;
    if (lengthOf(turn) <= noise && lasting !== camera) return;
    const isSet = this.#orientation.isSet(
      orientation,
      camera.orientation,
      lasting.orientation,
      LEAP,
      this.time,
    );
    const [from, to] = [camera.getAngles(), written.getAngles()];
    const keepsRoll = Math.abs(to.roll - from.roll) <= noise;
    // A level horizon, where the shown one had none, comes from `lookAt` or from angles of the program's own.
    const isLevelled = Math.abs(to.roll) <= noise && !keepsRoll;
    const isOwnAxis = isAlongAnAxis(inAxesOf(camera, turn), noise);
    const isRolledTurn = keepsRoll && Math.abs(from.roll) > noise;
    if (lasting === camera || isLevelled || (isSet && !isOwnAxis && !isRolledTurn))
      camera.setOrientation(orientation);
    else if (keepsRoll && !isOwnAxis) camera.lookAround(wrapAngle(to.yaw - from.yaw), to.pitch - from.pitch);
    else camera.turn(inAxesOf(camera, turn));
  }
}
