import type { Camera } from '../../camera/camera.js';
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
import { Post, targetPost } from './hold.js';
import { readLive, reportingOnce } from './readings.js';

export interface AimOptions {
  /** The half-life, in seconds, with which the gaze trails the subject; 0 is rigid. Default 0.1. */
  lag?: number;
  /** `[width, height]`, from 0 to 1: the share of the view in which the subject moves alone. Default none. */
  deadZone?: Vec2 | readonly number[];
}

/** Seconds in which the gaze goes back to what is being followed. */
const RETURN_TIME = 0.5;

const gazePost = /* @__PURE__ */ new Post();

const turnTo = (camera: Camera, orientation: Quat) => camera.setPose(camera.position, orientation);

/** Eases away the rotation that aiming added. */
function lookBack(controls: Controls, rotation: Quat): void {
  const turn = turnOf(nearest(rotation));
  const share = new Glide([1], [0], RETURN_TIME);
  runFeature(controls, 'aimAt', undefined, (_, finish) => ({
    stage: 'aim',
    adjust(camera, seconds) {
      share.advance(seconds);
      if (share.isOver) return finish();
      turnTo(camera, after(rotationOf(times(turn, share.gap[0])), camera.orientation));
      return true;
    },
  }));
}

function setUp(controls: Controls, context: FeatureContext, aimer: Aimer, locate: () => Vec3): FeatureHooks {
  const read = reportingOnce(locate);
  // Following needs its target where it put it, so then the aim is only shown.
  const isFollowing = () => targetPost.isTaken(controls) && !context.goal.isBody;
  let last: { readonly unaimed: Quat; readonly aimed: Quat; readonly distance: number } | undefined;
  return {
    stage: 'aim',
    adjust(camera, seconds) {
      const unaimed = camera.orientation;
      aimer.aim(camera, read(), seconds);
      const { orientation, distance } = camera;
      last = { unaimed, aimed: orientation, distance };
      // The distance is left, or limits and a boom would move the eye after the subject.
      if (!isFollowing()) context.carry((smoothed) => turnTo(smoothed, orientation));
      return true;
    },
    interrupt(cause) {
      if (cause === 'cut') aimer.cut();
    },
    dispose() {
      if (!last) return;
      const { unaimed, aimed, distance } = last;
      if (isFollowing()) return lookBack(controls, rotationBetween(unaimed, aimed));
      context.carry((smoothed) => {
        turnTo(smoothed, aimed);
        smoothed.setDistance(distance);
      });
    },
  };
}

/**
 * Keeps the gaze on a moving subject, with a level horizon. It does not move the eye, which stays, or goes on
 * with a path, a move, `follow` or the user.
 *
 * @param subject A position that is read on each update, such as a mesh's, or a function that gives one.
 * @returns Its stop. `controls.stop()` or another `aimAt` ends it too.
 * @throws RangeError or TypeError for a bad subject or option. If the subject goes bad later, one `update`
 * throws, and the gaze waits where it is until the subject is good again.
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
  return gazePost.take(controls, 'aimAt', (context) =>
    setUp(controls, context, new Aimer(context.goal.shown, place, settings), locate),
  );
}
