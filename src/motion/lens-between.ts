import type { Lens } from '../camera/lens-types.js';
import { lensOf, limitWidening, type Optics, opticsOf, widenLens, withClipRange } from '../camera/optics.js';
import { clamp } from '../math/arithmetic.js';
import { HUGE } from '../math/checks.js';
import type { Vec2 } from '../math/types.js';
import {
  CENTER_X,
  CENTER_Y,
  LOG_ASPECT,
  LOG_DISTANCE,
  LOG_SIZE,
  PERSPECTIVE,
  type ViewNumbers,
} from './view-numbers.js';

/** A relative difference that is only rounding. */
const SAME = 1e-9;

/** The optics that a view describes, between clip planes that cut nothing which either lens shows. */
function opticsOfView(view: ViewNumbers, from: Lens, to: Lens, reach: number): Optics {
  const distance = Math.exp(view[LOG_DISTANCE]);
  const share = clamp(view[PERSPECTIVE], 0, 1);
  const b = share < SAME ? 0 : share > 1 - SAME ? 1 : share / (share + (1 - share) * distance);
  const a = 1 - b;
  const halfHeight = clamp(Math.exp(view[LOG_SIZE]) / (a + b * distance), 1e-30, a ? 1e30 : 1e6);

  const nears = [from.near, to.near];
  // Only a perspective lens can reach to infinity.
  const far = reach * Math.max(...[from.far, to.far].filter((far) => far <= HUGE || !a), -HUGE);
  // An orthographic near plane may lie behind the point where the rays now meet.
  const clearance = Math.min(...nears.filter((near) => near > 0), distance / 2);
  const near = Math.max(Math.min(...nears), b ? clearance - a / b : -Infinity);
  return {
    a,
    b,
    centerX: view[CENTER_X] * halfHeight,
    centerY: view[CENTER_Y] * halfHeight,
    halfWidth: Math.exp(view[LOG_ASPECT]) * halfHeight,
    halfHeight,
    near,
    far: far > near ? far : 2 * Math.max(near, distance),
  };
}

/** The factor by which a lens's window must widen to be the one wanted; nothing if its shape differs. */
function wideningTo(wanted: Optics, optics: Optics): number | undefined {
  const factor = wanted.halfHeight / optics.halfHeight;
  const fits = (key: 'centerX' | 'centerY' | 'halfWidth') =>
    Math.abs(optics[key] * factor - wanted[key]) < SAME * wanted.halfHeight;
  const isAlike = wanted.b === optics.b && fits('centerX') && fits('centerY') && fits('halfWidth');
  return isAlike ? (Math.abs(factor - 1) < SAME ? 1 : limitWidening(optics, factor)) : undefined;
}

/**
 * The lens of a view on the way from one lens to another. It is of `from`'s kind where that can express it.
 *
 * @param reach A factor on the far plane, for a camera that has pulled back.
 */
export function lensBetween(view: ViewNumbers, from: Lens, to: Lens, size: Vec2, reach = 1): Lens {
  const optics = opticsOfView(view, from, to, reach);
  const { near, far } = optics;
  const widening = wideningTo(optics, opticsOf(from, size[0], size[1]));
  if (widening) return withClipRange(widenLens(from, widening), near, far);

  return lensOf(optics, size);
}
