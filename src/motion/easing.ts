import { smoothStep } from '../math/arithmetic.js';
import { oneOf, within } from '../math/checks.js';

const EASINGS = {
  linear: (t: number) => t,
  easeIn: (t: number) => t ** 3,
  easeOut: (t: number) => 1 - (1 - t) ** 3,
  easeInOut: smoothStep,
};

/**
 * An easing curve: a name, or a function from elapsed time (0 to 1) to progress (0 to 1). The progress may
 * overshoot either end by up to 1.
 */
export type Easing = keyof typeof EASINGS | ((time: number) => number);

export function checkEasing(easing: Easing): (time: number) => number {
  if (typeof easing !== 'function') return EASINGS[oneOf('easing', easing, Object.keys(EASINGS) as never[])];
  const checked = (time: number) => within("easing's result", easing(time), -1, 2);
  checked(0.5);
  return checked;
}
