import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Controls } from '../controls/controls.js';
import type { FeatureContext, FeatureHooks } from '../controls/feature.js';
import type { Mode } from '../controls/mode.js';
import { closedShare } from '../controls/smoothing.js';
import { fail, onlyKeys, readVec3 } from '../math/checks.js';
import { across, dot, lengthOf, minus, times } from '../math/tuples.js';
import type { Vec3, Vec3Like } from '../math/types.js';
import { checkControls, isReduced, type Outcome, runFeature, type TimedOptions } from './outcome.js';
import { facingOf } from './tracking/recentering.js';

/** `essential` makes the walker turn to face its way even under reduced motion. It walks in any case. */
export type WalkOptions = TimedOptions;

type Walking = Mode & Required<Pick<Mode, 'eyeHeight' | 'speed'>>;
type Ending = Outcome | 'blocked';

/** The share of the eye's height within which the walker has arrived. */
const ARRIVED = 1e-3;
/** A walker is blocked if in so many seconds, beyond what damping takes, it gains less than `STRIDE` seconds' way. */
const [PATIENCE, STRIDE] = [0.3, 0.05];
/** The half-life in seconds of the turn to face the way, and its top speed in radians a second. */
const [TURN_LAG, TURN_SPEED] = [0.2, 3];

export const isWalking = (mode: Mode): mode is Walking => !!(mode.eyeHeight && mode.speed);

/** From a camera to a point, over the ground. */
const wayOf = ({ position, worldUp }: ReadonlyCamera, point: Vec3) => across(minus(point, position), worldUp);

/** How much of an angle is turned in some seconds: at the top speed, until easing out is slower. */
function turnIn(angle: number, seconds: number): number {
  const steady = Math.min(
    Math.max(Math.abs(angle) - (TURN_SPEED * TURN_LAG) / Math.LN2, 0),
    TURN_SPEED * seconds,
  );
  const eased = (Math.abs(angle) - steady) * closedShare(seconds - steady / TURN_SPEED, TURN_LAG);
  return Math.sign(angle) * (steady + eased);
}

function setUp(
  controls: Controls,
  { smoothed, goal: { camera } }: FeatureContext,
  point: Vec3,
  turns: boolean,
  end: (ending: Ending) => void,
): FeatureHooks {
  const way = wayOf(camera, point);
  // A step or two is not worth a turn.
  const isFar = lengthOf(way) > (controls.mode.eyeHeight ?? 0) / 2;
  let yawLeft = turns && isFar ? Math.atan2(dot(way, camera.right), dot(way, facingOf(camera))) : 0;
  let nearest = lengthOf(wayOf(smoothed, point));
  let stalledSeconds = 0;

  /** A point on another storey is straight above or below, and has not been reached. */
  function isOnThisFloor({ ground, eyeHeight }: Walking): boolean {
    const height = dot(minus(point, smoothed.position), smoothed.worldUp) / eyeHeight;
    return !ground || (height > -1.5 && height < 0.5);
  }

  return {
    advance(goal, seconds) {
      const { mode, smoothing } = controls;
      if (!isWalking(mode)) return end('interrupted');
      const left = lengthOf(wayOf(smoothed, point));
      if (left < ARRIVED * mode.eyeHeight) return end(isOnThisFloor(mode) ? 'finished' : 'blocked');
      stalledSeconds += seconds;
      if (left < nearest - Math.min(STRIDE * mode.speed, nearest / 4)) [nearest, stalledSeconds] = [left, 0];
      if (stalledSeconds > PATIENCE + 2 * smoothing) return end('blocked');

      const yaw = turnIn(yawLeft, seconds);
      yawLeft -= yaw;
      goal.lookAround(yaw, 0);
      const ahead = wayOf(goal.camera, point);
      goal.translate(times(ahead, Math.min((mode.speed * seconds) / lengthOf(ahead), 1) || 0));
      return true;
    },
    interrupt(cause, { position }) {
      if (cause === 'write' && !position) yawLeft = 0;
      else if (cause !== 'cut') end('interrupted');
    },
  };
}

/**
 * Walks to a point on foot, at the mode's speed, and turns to face the way. With `ground` and `collisions` the
 * walker goes over steps and slides along walls. It heads straight for the point, and finds no route.
 *
 * @param point Where to stand. Any height from the floor to the eye will do.
 * @returns A promise of `'finished'`; of `'blocked'` if the walker can get no nearer, or the point is on another
 * storey; or of `'interrupted'` by input, another move, a change of mode, `controls.stop()` or the signal.
 * @throws TypeError unless the controls are in walk mode; RangeError if the point is not finite.
 * @example
 * ```ts
 * controls.setMode(walkMode());
 * if ((await walkTo(controls, [4, 0, -2])) === 'blocked') console.log('There is a wall in the way');
 * ```
 */
export function walkTo(
  controls: Controls,
  point: Vec3Like,
  options: WalkOptions = {},
): Promise<Outcome | 'blocked'> {
  checkControls(controls);
  const place = readVec3('point', point);
  const turns = !isReduced(controls, onlyKeys('options', options, ['signal', 'essential']));
  if (!isWalking(controls.mode))
    fail('controls.mode', 'a mode that walks, such as walkMode()', controls.mode.drag, TypeError);
  // An empty command ends a timed move, or an earlier walk.
  if (!options.signal?.aborted) controls.move(() => {});
  let ending: Ending | undefined;
  return runFeature(controls, 'walkTo', options.signal, (context, finish) =>
    setUp(controls, context, place, turns, (how) => {
      ending = how;
      finish();
    }),
  ).then((outcome) => ending ?? outcome);
}
