import { cloneOf } from '../../camera/camera.js';
import type { ReadonlyCamera } from '../../camera/readonly-camera.js';
import type { Controls } from '../../controls/controls.js';
import { easeAway, ViewGap } from '../../controls/ease-away.js';
import type { FeatureContext, FeatureHooks } from '../../controls/feature.js';
import { nonNegative, onlyKeys } from '../../math/checks.js';
import type { Vec2, Vec3, Vec3Like } from '../../math/types.js';
import { checkControls } from '../outcome.js';
import { Aimer } from './aimer.js';
import { checkFractions, MIDDLE, noteComposition } from './composition.js';
import { checkDeadZone } from './dead-zone.js';
import { ExclusiveRole } from './hold.js';
import { readLive, reportingOnce } from './readings.js';

export interface AimOptions {
  /** Damping: the seconds in which the aim closes half of its gap to the subject. 0 is rigid. Default 0.1. */
  lag?: number;
  /**
   * `[width, height]`, as fractions of the view from 0 to 1. The subject can move within this area round
   * `screenPosition` without turning the camera. Default none.
   */
  deadZone?: Vec2 | readonly number[];
  /** Where the subject rests: `[x, y]` as fractions of the view, less its insets, from the top left. Default the middle. */
  screenPosition?: Vec2 | readonly number[];
}

const aimRole = /* @__PURE__ */ new ExclusiveRole();

function setUp(
  controls: Controls,
  context: FeatureContext,
  aimerFrom: (start: ReadonlyCamera) => Aimer,
  locate: () => Vec3,
): FeatureHooks {
  const read = reportingOnce(locate);
  // It starts from the camera at its own stage, since the one on screen may be shaking.
  let aimer: Aimer | undefined;
  const aimed = cloneOf(context.smoothed);
  let hasAimed = false;

  return {
    stage: 'aim',
    adjust(camera, seconds) {
      aimer ??= aimerFrom(camera);
      const subject = read();
      aimer.aim(camera, subject, seconds);
      noteComposition(context.goal, 'aim', subject && { subject, ...aimer.settings });
      aimed.setView(camera.getView());
      hasAimed = true;
      return true;
    },
    interrupt(cause) {
      if (cause !== 'cut') return;
      aimer ??= aimerFrom(context.smoothed);
      aimer.cut();
    },
    dispose() {
      noteComposition(context.goal, 'aim');
      if (!hasAimed) return;
      easeAway(controls, 'aim', (camera) => {
        aimed.setPosition(camera.position);
        return new ViewGap(camera, aimed, 'eye');
      });
    },
  };
}

/**
 * Keeps the camera looking at a moving subject, with a level horizon. It only turns what is shown: a path,
 * `moveTo`, `follow` or the user may still move the eye, and the gaze eases back when the aiming stops.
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
  const {
    lag = 0.1,
    deadZone = [0, 0],
    screenPosition = MIDDLE,
  } = onlyKeys('options', options, ['lag', 'deadZone', 'screenPosition']);
  const settings = {
    lag: nonNegative('lag', lag),
    deadZone: checkDeadZone(deadZone),
    screenPosition: checkFractions('screenPosition', screenPosition),
  };
  const locate = () => readLive("aimAt's subject", subject);
  const place = locate();
  return aimRole.take(controls, 'aimAt', (context) =>
    setUp(controls, context, (start) => new Aimer(start, place, settings), locate),
  );
}
