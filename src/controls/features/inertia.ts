import { onlyKeys, positive } from '../../math/checks.js';
import type { Vec2 } from '../../math/types.js';
import type { Controls } from '../controls.js';
import { defineFeature, withRecipe } from '../define-feature.js';
import type { Feature, FeatureContext, FeatureHooks } from '../feature.js';
import type { Drag } from '../picking.js';
import { closedShare } from '../smoothing.js';

export interface InertiaOptions {
  /** The seconds in which a flick loses half its speed. Default 0.2. */
  halfLife?: number;
}

/** The half-life, in seconds, of the average that measures the hand's speed. */
const MEMORY = 0.025;
/** A hand that has been still for this many seconds has put the scene down, not thrown it. */
const PAUSE = 0.08;
/** The speed at which a coast ends, in pixels or in thousandths of a radian a second. */
const CRAWL = 1;

/** A drag as it is measured, and then coasts. Its numbers are in the units of its command. */
interface Flick {
  readonly drag: Drag;
  /** The drag's total when it was last measured. */
  total: Vec2;
  readonly speed: number[];
  stillSeconds: number;
}

/** Returns whether the hand may still throw the scene. */
function measure(flick: Flick, seconds: number): boolean {
  const { drag, speed } = flick;
  const step = drag.total.map((total, i) => total - flick.total[i]);
  flick.stillSeconds = step.some(Boolean) ? 0 : flick.stillSeconds + seconds;
  for (let i = 0; i < 2; i++) speed[i] += (step[i] / seconds - speed[i]) * closedShare(seconds, MEMORY);
  flick.total = drag.total;
  return flick.stillSeconds <= PAUSE;
}

function setUp(controls: Controls, context: FeatureContext, halfLife: number): FeatureHooks {
  const { goal } = context;
  let flick: Flick | undefined;

  /** Returns whether there is speed left. */
  function coast({ drag, speed }: Flick, seconds: number): boolean {
    const { command } = drag;
    if (!command) return false;
    const lost = closedShare(seconds, halfLife);
    const travel = (lost * halfLife) / Math.LN2;
    context.coast(drag, command, speed[0] * travel, speed[1] * travel);
    for (let i = 0; i < 2; i++) speed[i] *= 1 - lost;
    return Math.hypot(...speed) * (command === 'pan' ? 1 : 1000) >= CRAWL;
  }

  return {
    advance(_, seconds) {
      if (flick && seconds > 0) {
        const isHeld = goal.drag || flick.total !== flick.drag.total;
        if (!(isHeld ? measure(flick, seconds) : coast(flick, seconds))) flick = undefined;
      }
      return flick !== undefined;
    },
    interrupt(cause, parts) {
      const isOwnDrag = cause !== 'stop' && flick?.drag === goal.drag;
      const isUntouched = cause === 'write' && flick?.drag.command === 'lookAround' && !parts.orientation;
      if (!isOwnDrag && !isUntouched) flick = undefined;
      const { drag } = goal;
      if (cause === 'command' && drag && !controls.reducedMotion)
        flick ??= { drag, total: drag.total, speed: [0, 0], stillSeconds: 0 };
      return flick !== undefined;
    },
    reconfigure() {
      // A drag that is cut short ends without a fling.
      if (controls.reducedMotion || (!controls.enabled && goal.drag)) flick = undefined;
    },
  };
}

/**
 * A feature that adds momentum: an orbit, a look or a pan coasts on after a flick. It is off while
 * `controls.reducedMotion` is set.
 *
 * @throws RangeError if `halfLife` is not positive.
 * @example
 * ```ts
 * controls.addFeature(inertia({ halfLife: 0.3 }));
 * ```
 */
export function inertia(options: InertiaOptions = {}): Feature {
  const { halfLife = 0.2 } = onlyKeys('options', options, ['halfLife']);
  positive('halfLife', halfLife);
  const feature = defineFeature('inertia', (controls, context) => setUp(controls, context, halfLife));
  return withRecipe(inertia, options, feature);
}
