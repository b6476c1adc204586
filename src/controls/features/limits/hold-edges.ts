// Limits on the picture's edges. Unlike those on its centre, they move whenever the picture changes size.
import { type Camera, cloneOf } from '../../../camera/camera.js';
import { hasPerspective } from '../../../camera/lenses.js';
import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import { clamp, NOISE } from '../../../math/arithmetic.js';
import { leastShare } from '../../../math/search.js';
import { distanceBetween, lengthOf, minus, times } from '../../../math/tuples.js';
import type { Controls } from '../../controls.js';
import type { Dolly, FeatureContext, FeatureHooks } from '../../feature.js';
import type { Goal } from '../../goal.js';
import { translate, viewOf } from '../../goal-or-camera.js';
import { boxWithin, centred, fits, pitchWithin, type Screen, yawWithin } from './edges.js';
import { Gauge } from './gauge.js';
import type { Ranges } from './ranges.js';

/** Seconds in which edges take hold of a camera that was outside them, as when they are new or the mode is. */
const TAKING_HOLD = 0.5;
/** The most that one correction shrinks the picture by. */
const MOST_SHRINKING = 1e6;
/** A change of size that is only what a search has left over. */
const SLIVER = 1e-9;
const MOST_TRIES = 30;

class Edges {
  #gauge: Gauge;
  screen: Screen;

  constructor(
    readonly controls: Controls,
    readonly context: FeatureContext,
    readonly ranges: Ranges,
  ) {
    this.#gauge = new Gauge(controls, context);
    this.screen = this.#findScreen();
  }

  reconfigure(): void {
    this.#gauge = new Gauge(this.controls, this.context);
    this.screen = this.#findScreen();
  }

  #findScreen(): Screen {
    if (this.context.goal.isBody) return 'none';
    return this.controls.mode.drag === 'pan' ? 'ground' : 'facing';
  }

  readonly #fitsBox = (camera: ReadonlyCamera): boolean =>
    !this.ranges.box || boxWithin(camera, this.ranges.box, this.screen).every(fits);

  readonly #fitsAngles = (camera: ReadonlyCamera): boolean => fits(pitchWithin(camera, this.ranges));

  /** The share of a dolly or a zoom after which the ranges still fill the picture. */
  shareOf({ factor, zoom, movesTargetOnly }: Dolly, camera: ReadonlyCamera): number {
    if (movesTargetOnly || (factor <= 1 && zoom >= 1)) return 1;
    const isTooWide = (share: number) => {
      const trial = cloneOf(camera);
      if (hasPerspective(trial.lens)) trial.dolly(factor ** share);
      trial.zoom(zoom ** share);
      return (zoom < 1 && !this.#fitsAngles(trial)) || (factor / zoom > 1 + NOISE && !this.#fitsBox(trial));
    };
    if (!isTooWide(1)) return 1;
    const share = leastShare(isTooWide);
    return share < SLIVER ? 0 : share;
  }

  /** Brings a goal or a camera a share of the way to where its picture is within the ranges. Returns whether it was not. */
  bringWithin(subject: Goal | Camera, share = 1): boolean {
    const { ranges } = this;
    const camera = viewOf(subject);
    const steps = [
      this.#shrink(subject, 'zoom', this.#fitsAngles, share),
      this.#turn(subject, share),
      this.#shrink(subject, hasPerspective(camera.lens) ? 'dolly' : 'zoom', this.#fitsBox, share),
    ];
    if (!ranges.box) return steps.includes(true);
    const point = this.#gauge.pointOf(camera);
    const [x, y, z] = boxWithin(camera, ranges.box, this.screen).map((range, i) =>
      clamp(point[i], ...centred(range)),
    );
    const offset = minus([x, y, z], point);
    const isOutside = lengthOf(offset) > NOISE * (camera.distance + lengthOf(point));
    if (isOutside) translate(subject, times(offset, share));
    return isOutside || steps.includes(true);
  }

  /** Brings a camera all the way. On a globe each move tilts the ground, so that takes more than one. */
  settle(camera: Camera): void {
    let tries = MOST_TRIES;
    while (tries > 0 && this.bringWithin(camera)) tries--;
  }

  /** Closes in until the picture is small enough, or as far as the limits on distance and zoom allow. */
  #shrink(
    subject: Goal | Camera,
    by: 'dolly' | 'zoom',
    isSmall: (camera: ReadonlyCamera) => boolean,
    share: number,
  ): boolean {
    const camera = viewOf(subject);
    if (isSmall(camera)) return false;
    const { distance, zoom } = this.ranges;
    const room =
      by === 'zoom' ? zoom[1] / this.#gauge.zoomOf(camera) : camera.distance / Math.max(distance[0], 0);
    const most = clamp(room, 1, MOST_SHRINKING) ** (by === 'zoom' ? 1 : -1);
    const factor =
      most **
      leastShare((part) => {
        const trial = cloneOf(camera);
        trial[by](most ** part);
        return isSmall(trial);
      });
    const isTooLarge = Math.abs(factor - 1) > SLIVER;
    if (isTooLarge) subject[by](factor ** share);
    return isTooLarge;
  }

  #turn(subject: Goal | Camera, share: number): boolean {
    const camera = viewOf(subject);
    const { yaw, pitch } = camera.getAngles();
    const [turn, rise] = this.allowedTurn(camera, 0, 0);
    if (Math.hypot(turn, rise) < SLIVER) return false;
    const { target } = camera;
    subject.setAngles({ yaw: yaw + turn * share, pitch: pitch + rise * share });
    // A camera turns about its eye, where a goal orbits.
    if (subject === camera && this.screen !== 'none') translate(subject, minus(target, camera.target));
    return true;
  }

  /** As much of a yaw and a pitch as leaves the picture within the ranges. */
  allowedTurn(camera: ReadonlyCamera, yaw: number, pitch: number, from = camera.getAngles().pitch): number[] {
    const toPitch = clamp(from + pitch, ...centred(pitchWithin(camera, this.ranges)));
    const fromYaw = this.#gauge.yawOf(camera, this.ranges);
    const [least, most] = centred(yawWithin(camera, this.ranges, toPitch));
    return [clamp(yaw, least - fromYaw, most - fromYaw), toPitch - from];
  }
}

export function holdEdges(controls: Controls, context: FeatureContext, ranges: Ranges): FeatureHooks {
  const edges = new Edges(controls, context, ranges);
  const { smoothed, initialView, goal } = context;
  /** Whether the picture is new, as at the start or after a resize or a write. Then there is nothing to ease from. */
  let isNew = distanceBetween(smoothed.position, initialView.position) === 0;
  let secondsLeft = 0;
  /** Whether the camera has been outside since edges began to take hold. A wall may keep it there, and they try once. */
  let wasOutside = false;
  let hasTracked = false;
  const isOutside = (camera: ReadonlyCamera) => edges.bringWithin(cloneOf(camera));

  return {
    limitTurn(turn, { camera }) {
      [turn.yaw, turn.pitch] = edges.allowedTurn(camera, turn.yaw, turn.pitch, turn.fromPitch);
    },
    limitDolly: (dolly, { camera }) => edges.shareOf(dolly, camera),
    constrain(goal) {
      // An adapter's features are set before its element is measured.
      if (hasTracked || goal.camera.viewport[1] > 1) edges.bringWithin(goal);
    },
    track(lasting, seconds) {
      hasTracked = true;
      const isInside = !isOutside(lasting);
      const startsOutside = !isInside && isOutside(context.previous);
      if (isInside || isNew || context.isCut) secondsLeft = 0;
      else if (secondsLeft === 0 && startsOutside && !wasOutside) secondsLeft = TAKING_HOLD;
      wasOutside = startsOutside && (wasOutside || secondsLeft > 0);
      isNew = false;
      if (isInside) return false;
      const share = seconds >= secondsLeft ? 1 : seconds / secondsLeft;
      secondsLeft = Math.max(secondsLeft - seconds, 0);
      const hold = () => (share < 1 ? edges.bringWithin(lasting, share) : edges.settle(lasting));
      // A timed move sets the pose anew on each update, so no way back to it is kept.
      if (context.playing || isOutside(goal.camera)) hold();
      else context.divert(hold);
      return share < 1;
    },
    interrupt(cause) {
      isNew ||= cause === 'write' && secondsLeft === 0;
    },
    reconfigure() {
      const { screen } = edges;
      edges.reconfigure();
      isNew = edges.screen === screen ? isNew || secondsLeft === 0 : !hasTracked && isNew;
    },
  };
}
