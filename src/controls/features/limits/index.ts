import type { Camera } from '../../../camera/camera.js';
import type { ReadonlyCamera } from '../../../camera/readonly-camera.js';
import { clamp, NOISE, shareWithin } from '../../../math/arithmetic.js';
import { flag } from '../../../math/checks.js';
import type { Vec2 } from '../../../math/types.js';
import type { Controls } from '../../controls.js';
import { defineFeature, withRecipe } from '../../define-feature.js';
import type { Feature, FeatureContext, FeatureHooks } from '../../feature.js';
import { bringWithin } from './bring-within.js';
import { Gauge } from './gauge.js';
import { shareWithinHeight, stopAtHeight } from './height.js';
import { holdEdges } from './hold-edges.js';
import { ANY, checkLimits, type Limits, type Ranges } from './ranges.js';

export type { Limits };

/** The distances along the gaze at which the target is in a box. */
function stretchInBox({ position, forward }: ReadonlyCamera, box: readonly Vec2[]): Vec2 {
  const stretches = box
    .map((sides, i) => sides.map((side) => (side - position[i]) / forward[i]))
    .filter((_, i) => Math.abs(forward[i]) > NOISE);
  return [
    Math.max(0, ...stretches.map((ends) => Math.min(...ends))),
    Math.min(...stretches.map((ends) => Math.max(...ends))),
  ];
}

function setUp(controls: Controls, context: FeatureContext, ranges: Ranges): FeatureHooks {
  let gauge = new Gauge(controls, context);
  const limitsAngles = [...ranges.pitch, ...ranges.yaw].some(Number.isFinite);
  const [lowest, highest] = ranges.pitch.map((pitch) => clamp(pitch, -Math.PI / 2, Math.PI / 2));

  let wasBody = context.goal.isBody;

  function holdWithin(lasting: Camera): void {
    // A camera that is outside the limits eases in, so it may be as far out as it last was.
    const allowed = gauge.widenTo(context.previous, ranges);
    if (gauge.isWithin(lasting, allowed)) return;
    const hold = () => bringWithin(lasting, allowed, gauge);
    if (gauge.isWithin(context.goal.camera, allowed)) context.divert(hold);
    else hold();
  }

  return {
    skipsIdle: true,
    limitTurn(turn, goal) {
      if (ranges.height !== ANY && !goal.isBody) stopAtHeight(turn, goal.camera, ranges.height, gauge);
      if (!limitsAngles) return;
      turn.pitch = clamp(turn.pitch, lowest - turn.fromPitch, highest - turn.fromPitch);
      if (ranges.yaw === ANY) return;
      const yaw = gauge.yawOf(goal.camera, ranges);
      turn.yaw = clamp(turn.yaw, ranges.yaw[0] - yaw, ranges.yaw[1] - yaw);
    },
    limitDolly(dolly, { camera, isBody }) {
      const { depth, factor, zoom, movesTargetOnly } = dolly;
      const staysInBox = ranges.box && movesTargetOnly && !isBody;
      return Math.min(
        shareWithin(depth, factor, ...ranges.distance),
        shareWithin(gauge.zoomOf(camera), zoom, ...ranges.zoom),
        ranges.height !== ANY && !movesTargetOnly
          ? shareWithinHeight(dolly, camera, ranges.height, gauge)
          : 1,
        staysInBox ? shareWithin(depth, factor, ...stretchInBox(camera, ranges.box)) : 1,
      );
    },
    constrain(goal) {
      // A body's target may be anywhere. Sliding it into the box along the gaze spares the eye a move.
      if (wasBody && !goal.isBody && ranges.box) {
        const [nearest, farthest] = stretchInBox(goal.camera, ranges.box);
        if (farthest > 0 && nearest <= farthest)
          goal.setDistance(clamp(goal.camera.distance, nearest, farthest));
      }
      wasBody = goal.isBody;
      if (!gauge.isWithin(goal.camera, ranges)) bringWithin(goal, ranges, gauge);
    },
    // The way between two allowed views can lead outside, as when the target swings on an arc.
    track(lasting) {
      if (!gauge.isWithin(lasting, ranges)) holdWithin(lasting);
    },
    reconfigure() {
      gauge = new Gauge(controls, context);
    },
  };
}

function setUpWithEdges(controls: Controls, context: FeatureContext, ranges: Ranges): FeatureHooks {
  const centre = setUp(controls, context, { ...ranges, pitch: ANY, rise: ANY, yaw: ANY, box: undefined });
  const both = [centre, holdEdges(controls, context, ranges)];
  return {
    // Other limits may change the picture's size, and with it where its edges are.
    stage: 'edges',
    skipsIdle: true,
    limitTurn: (turn, goal) => both.map((hooks) => hooks.limitTurn?.(turn, goal)),
    limitDolly: (dolly, goal) => Math.min(...both.map((hooks) => hooks.limitDolly?.(dolly, goal) ?? 1)),
    constrain: (goal) => both.map((hooks) => hooks.constrain?.(goal)),
    track: (lasting, seconds) => both.map((hooks) => hooks.track?.(lasting, seconds)).includes(true),
    interrupt: (cause, parts) => both.map((hooks) => hooks.interrupt?.(cause, parts)),
    reconfigure: () => both.map((hooks) => hooks.reconfigure?.()),
  };
}

/**
 * A feature that limits the camera's distance, zoom, angles, height or target. A camera that starts outside
 * the limits eases in. If your program puts the camera outside them directly, it stays there until the next
 * command, unless they are on the picture's `edges`.
 *
 * @throws RangeError or TypeError, naming the key, if a key is unknown or a range is not `[min, max]`.
 * @example
 * ```ts
 * controls.addFeature(limits({ distance: [2, 50], pitch: [-Math.PI / 2, 0] }));
 * ```
 */
export function limits(options: Limits): Feature {
  const ranges = checkLimits(options);
  const start = flag('edges', options.edges ?? false) ? setUpWithEdges : setUp;
  const feature = defineFeature('limits', (controls, context) => start(controls, context, ranges));
  return withRecipe(limits, options, feature);
}
