import { checkInsets, type Insets, SIDES } from '../camera/insets.js';

/** Seconds, about as long as a page's panels take. */
const DURATION = 0.3;

/** The way from some insets to others. */
export const slideOf = (from: Insets, to: Insets) => ({
  duration: SIDES.some((side) => from[side] !== to[side]) ? DURATION : 0,
  at(share: number): Insets {
    // An easing may overshoot.
    const sides = SIDES.map((side) => [side, Math.max(from[side] * (1 - share) + to[side] * share, 0)]);
    return checkInsets(Object.fromEntries(sides));
  },
});
