import { nonNegative, onlyKeys } from '../math/checks.js';
import type { Vec2 } from '../math/types.js';
import type { Optics } from './optics.js';

/** How many CSS pixels of the viewport are covered on each side, as by a panel or a sidebar. */
export interface Insets {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const SIDES = ['left', 'right', 'top', 'bottom'] as const;
export const NO_INSETS: Insets = { left: 0, right: 0, top: 0, bottom: 0 };

/** A checked copy; or `present` itself if that is equal, so that insets can be compared by identity. */
export function checkInsets(insets: Partial<Insets>, present = NO_INSETS): Insets {
  const checked = { ...NO_INSETS };
  onlyKeys('insets', insets, SIDES);
  for (const side of SIDES) checked[side] = nonNegative(`insets.${side}`, insets[side] ?? 0);
  return (
    [NO_INSETS, present].find((known) => SIDES.every((side) => known[side] === checked[side])) ?? checked
  );
}

/** From the centre of the viewport to the centre of what is uncovered, in pixels with y down. */
export const shiftOf = ({ left, right, top, bottom }: Insets): Vec2 => [
  (left - right) / 2,
  (top - bottom) / 2,
];

/** Optics whose picture has moved by pixels, at the same scale. */
export const shifted = (optics: Optics, [dx, dy]: Vec2, [width, height]: Vec2): Optics => ({
  ...optics,
  centerX: optics.centerX - (2 * optics.halfWidth * dx) / width,
  centerY: optics.centerY + (2 * optics.halfHeight * dy) / height,
});
