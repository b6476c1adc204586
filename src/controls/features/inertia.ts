import { onlyKeys, positive } from '../../math/checks.js';
import type { Feature } from '../feature.js';
import type { DragCommand, Hooks } from '../hooks.js';
import { ORIENTATION } from '../pending.js';
import type { Drag } from '../picking.js';
import type { Rig } from '../rig.js';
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

function install(rig: Rig, halfLife: number): Hooks {
  let flick: { command: DragCommand; drag: Drag; step: number[]; speed: number[]; still: number } | undefined;

  function measure(seconds: number): void {
    if (!flick) return;
    const { step, speed } = flick;
    flick.still = step.some(Boolean) ? 0 : flick.still + seconds;
    for (let i = 0; i < 2; i++) speed[i] += (step[i] / seconds - speed[i]) * closedShare(seconds, MEMORY);
    step.fill(0);
    if (flick.still > PAUSE) flick = undefined;
  }

  function coast(seconds: number): void {
    if (!flick) return;
    const { command, drag, speed } = flick;
    const lost = closedShare(seconds, halfLife);
    const step = Float64Array.from(speed, (part) => (part * lost * halfLife) / Math.LN2);
    // The coast keeps the drag's pivot and depth.
    rig.goal.drag = drag;
    try {
      rig.step(command, step);
    } finally {
      rig.goal.drag = undefined;
    }
    for (let i = 0; i < 2; i++) speed[i] *= 1 - lost;
    if (Math.hypot(...speed) * (command === 'pan' ? 1 : 1000) < CRAWL) flick = undefined;
  }

  return {
    dragged(command, x, y) {
      const { drag } = rig.goal;
      if (!drag || rig.reducedMotion) return;
      // Two fingers pan and tilt at once; the first of them is the one that coasts.
      if (flick?.drag !== drag) flick = { command, drag, step: [0, 0], speed: [0, 0], still: 0 };
      if (flick.command !== command) return;
      flick.step[0] += x;
      flick.step[1] += y;
    },
    interrupt(parts, cause) {
      const isOwnDrag = cause !== 'stop' && flick?.drag === rig.goal.drag;
      const isUntouched = cause === 'write' && flick?.command === 'lookAround' && !(parts & ORIENTATION);
      if (!isOwnDrag && !isUntouched) flick = undefined;
    },
    feed(seconds) {
      if (rig.reducedMotion) flick = undefined;
      if (seconds === 0) return;
      if (rig.goal.drag || flick?.step.some(Boolean)) measure(seconds);
      else coast(seconds);
    },
    isBusy: () => flick !== undefined,
  };
}

/**
 * Lets an orbit, a look or a pan coast on after a flick. It is off while `controls.reducedMotion` is set.
 *
 * @throws RangeError if `halfLife` is not positive.
 */
export function inertia(options: InertiaOptions = {}): Feature {
  const { halfLife = 0.2 } = onlyKeys('options', options, ['halfLife']);
  positive('halfLife', halfLife);
  return { feature: 'inertia', install: (rig) => install(rig, halfLife) };
}
