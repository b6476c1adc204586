import type { Controls } from '../controls/controls.js';
import { fail, onlyKeys } from '../math/checks.js';
import { viewWidth } from '../queries/measures.js';
import { checkLabels } from './elements.js';
import { Widget } from './overlay.js';
import { BACKGROUND } from './theme.js';

export interface ScaleBarOptions {
  /** What one world unit is called, such as `'mm'` or `'ft'`. Default `'m'`, which alone also becomes km and mm. */
  unit?: string;
  /** What a screen reader says before the length. */
  labels?: { scale?: string };
}

/** Pixels. The bar is from two fifths of this to the whole. */
const LONGEST = 120;

const STYLE = `.scale{order:2;padding:2px 0;border:2px solid;border-top:0;background:${BACKGROUND};text-align:center;white-space:nowrap}`;

/** The greatest 1, 2 or 5 times a power of ten that is no more than a length. */
function roundedDown(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([5, 2].find((digit) => digit * power <= length) ?? 1);
}

function textOf(length: number, unit: string): string {
  if (unit === 'm' && length > 999) return textOf(length / 1000, 'km');
  if (unit === 'm' && length < 0.009) return textOf(length * 1000, 'mm');
  return `${length.toLocaleString(undefined, { maximumSignificantDigits: 1 })} ${unit}`.trim();
}

/**
 * Shows a scale bar: a round length, as it looks across the view at the target's depth.
 *
 * @param container A positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that removes it.
 * @throws RangeError or TypeError, naming it, for a bad container or option.
 * @example
 * ```ts
 * attachScaleBar(controls, container, { unit: 'mm' });
 * ```
 */
export function attachScaleBar(
  controls: Controls,
  container: HTMLElement,
  options: ScaleBarOptions = {},
): () => void {
  const { unit = 'm' } = onlyKeys('options', options, ['unit', 'labels']);
  if (typeof unit !== 'string') fail('unit', 'a string', unit, TypeError);
  const labels = checkLabels({ scale: 'Scale' }, options.labels);
  const widget = new Widget(controls, container, STYLE);
  const bar = widget.add('left', 'scale', { role: 'img' });
  const { camera } = controls;
  let shown = 0;
  widget.draws(() => {
    const perPixel = viewWidth(camera, camera.distance) / (camera.viewport[0] || 1);
    const length = roundedDown(LONGEST * perPixel);
    bar.style.width = `${length / perPixel}px`;
    if (length === shown) return;
    shown = length;
    bar.textContent = textOf(length, unit);
    bar.ariaLabel = `${labels.scale}: ${bar.textContent}`;
  });
  return widget.close;
}
