import type { Camera } from '../../camera/camera.js';
import type { ReadonlyCamera, View } from '../../camera/readonly-camera.js';
import type { Controls } from '../../controls/controls.js';
import type { FeatureContext, FeatureHooks } from '../../controls/feature.js';
import { nonNegative, onlyKeys } from '../../math/checks.js';
import { after, nearest, rotationBetween, rotationOf, turnOf } from '../../math/rotations.js';
import { times } from '../../math/tuples.js';
import type { Quat, Vec2, Vec3, Vec3Like } from '../../math/types.js';
import { checkControls, runFeature } from '../outcome.js';
import { Aimer } from './aimer.js';
import { checkDeadZone } from './dead-zone.js';
import { Glide } from './glide.js';
import { ExclusiveRole, targetRole } from './hold.js';
import { readLive, reportingOnce } from './readings.js';

export interface AimOptions {
  /** Damping: the seconds in which the aim closes half of its gap to the subject. 0 is rigid. Default 0.1. */
  lag?: number;
  /**
   * `[width, height]`, as fractions of the view from 0 to 1. The subject can move within this central area
   * without turning the camera. Default none.
   */
  deadZone?: Vec2 | readonly number[];
}

/** Seconds in which the gaze goes back to what is being followed, or to a move's own. */
const RETURN_TIME = 0.5;

const aimRole = /* @__PURE__ */ new ExclusiveRole();

const turnTo = (camera: Camera, orientation: Quat) => camera.setPose(camera.position, orientation);

type Gaze = Pick<View, 'orientation' | 'distance'>;

const gazeOf = ({ orientation, distance }: Camera): Gaze => ({ orientation, distance });

/** Eases away what aiming added. */
function lookBack(controls: Controls, unaimed: Gaze, aimed: Gaze): void {
  const turn = turnOf(nearest(rotationBetween(unaimed.orientation, aimed.orientation)));
  const share = new Glide([1], [0], RETURN_TIME);
  runFeature(controls, 'aimAt', undefined, (_, finish) => ({
    stage: 'aim',
    adjust(camera, seconds) {
      share.advance(seconds);
      if (share.isOver) return finish();
      turnTo(camera, after(rotationOf(times(turn, share.gap[0])), camera.orientation));
      camera.setDistance(camera.distance * (aimed.distance / unaimed.distance) ** share.gap[0]);
      return true;
    },
  }));
}

function setUp(
  controls: Controls,
  context: FeatureContext,
  aimerFrom: (start: ReadonlyCamera) => Aimer,
  locate: () => Vec3,
): FeatureHooks {
  const read = reportingOnce(locate);
  // It starts from the camera at its own stage, since the one on screen may be shaking.
  let aimer: Aimer | undefined;
  let last: Record<'unaimed' | 'aimed', Gaze> | undefined;

  /** Following needs its target where it put it, so then the aim is only shown. A body is followed by its eye. */
  function isTargetHeld(): boolean {
    const holder = targetRole.holderFor(controls);
    return holder === 'follow' ? !context.goal.isBody : holder !== undefined;
  }

  /** Makes the aim the user's own view. That waits for a command, or limits and a boom would move the eye. */
  function adopt({ orientation, distance }: Gaze): void {
    context.carry((smoothed) => {
      turnTo(smoothed, orientation);
      smoothed.setDistance(distance);
    });
    last = undefined;
    // That has limits take the new view as it is, and ease in from there.
    controls.setMode(controls.mode);
  }

  return {
    stage: 'aim',
    adjust(camera, seconds) {
      const unaimed = gazeOf(camera);
      aimer ??= aimerFrom(camera);
      aimer.aim(camera, read(), seconds);
      last = { unaimed, aimed: gazeOf(camera) };
      if (context.goal.isBody && !isTargetHeld())
        context.carry((smoothed) => turnTo(smoothed, camera.orientation));
      return true;
    },
    interrupt(cause) {
      if (cause === 'cut') {
        aimer ??= aimerFrom(context.smoothed);
        aimer.cut();
      }
      if (cause === 'command' && last && !isTargetHeld()) adopt(last.aimed);
    },
    dispose() {
      if (!last) return;
      if (isTargetHeld() || context.playing?.orientation) lookBack(controls, last.unaimed, last.aimed);
      else adopt(last.aimed);
    },
  };
}

/**
 * Keeps the camera looking at a moving subject, with a level horizon. It only turns the camera: a path,
 * `moveTo`, `follow` or the user may still move the eye.
 *
 * @param subject A position that is read on each update, such as `mesh.position`, or a function that returns
 * one.
 * @returns A function that stops the aiming. `controls.stop()` or another `aimAt` stops it too.
 * @throws RangeError or TypeError for a bad subject or option. If the subject becomes invalid later, such as
 * NaN, one `update` throws, and the camera holds its aim until the subject is valid again.
 * @example
 * ```ts
 * aimAt(controls, player.position, { lag: 0.2, deadZone: [0.2, 0.2] });
 * ```
 */
export function aimAt(
  controls: Controls,
  subject: Vec3Like | (() => Vec3Like),
  options: AimOptions = {},
): () => void {
  checkControls(controls);
  const { lag = 0.1, deadZone = [0, 0] } = onlyKeys('options', options, ['lag', 'deadZone']);
  const settings = { lag: nonNegative('lag', lag), deadZone: checkDeadZone(deadZone) };
  const locate = () => readLive("aimAt's subject", subject);
  const place = locate();
  return aimRole.take(controls, 'aimAt', (context) =>
    setUp(controls, context, (start) => new Aimer(start, place, settings), locate),
  );
}
