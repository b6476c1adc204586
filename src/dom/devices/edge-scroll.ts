import { NO_INSETS } from '../../camera/insets.js';
import type { Controls } from '../../controls/controls.js';
import { checkRates } from '../../controls/held-rates.js';
import { clamp } from '../../math/arithmetic.js';
import { onlyKeys, positive } from '../../math/checks.js';
import { allowedFor } from '../allow.js';
import { linkTo, type RemoteControls } from '../input.js';
import { hasPointerLock, Scope, windowOf } from '../scope.js';

export interface EdgeScrollOptions {
  /** How many CSS pixels from an edge the panning begins. It is fastest at the edge. Default 24. */
  margin?: number;
}

/**
 * Edge scrolling, as in strategy games: a mouse near an edge of the view, or of a panel that the insets tell of,
 * pans that way as a held key does. It stops while a button is down, and when the mouse leaves. In walk and flight
 * modes it does nothing. Use it together with `attach`.
 *
 * @returns A function that detaches. It is safe to call twice.
 * @throws RangeError if `margin` is not positive.
 * @example
 * ```ts
 * attachEdgeScroll(controls, canvas, { margin: 40 });
 * ```
 */
export function attachEdgeScroll(
  controls: Controls | RemoteControls,
  element: HTMLElement,
  options: EdgeScrollOptions = {},
): () => void {
  const margin = positive('margin', onlyKeys('options', options, ['margin']).margin ?? 24);
  const window = windowOf(element);
  const link = linkTo(controls);
  const scope = new Scope(link);
  let isDriving = false;

  function drive(right = 0, up = 0): void {
    const { enabled, drag } = link.status();
    const isOn =
      (right !== 0 || up !== 0) && enabled && drag !== 'look' && allowedFor.get(controls)?.pan !== false;
    // A corner is no faster than an edge.
    const over = Math.max(Math.hypot(right, up), 1);
    const rates = checkRates({ right: right / over, [drag === 'pan' ? 'forward' : 'up']: up / over });
    if (isOn || isDriving) link.input.drive('edge', isOn ? rates : undefined);
    isDriving = isOn;
  }

  /** From -1 at the start of a stretch to 1 at its end, and 0 in between. Outside it there is none. */
  const pushAt = (at: number, start: number, end: number) =>
    at < start || at > end
      ? Number.NaN
      : clamp((at - end) / margin + 1, 0, 1) - clamp((start - at) / margin + 1, 0, 1);

  function follow({ pointerType, buttons, clientX, clientY }: PointerEvent): void {
    const { x, y, width, height } = element.getBoundingClientRect();
    const [left, top, across, down] = link.status().region ?? [0, 0, 1, 1];
    const insets = 'camera' in controls ? controls.camera.insets : NO_INSETS;
    const right = pushAt(clientX - x, left * width + insets.left, (left + across) * width - insets.right);
    const up = -pushAt(clientY - y, top * height + insets.top, (top + down) * height - insets.bottom);
    const isFree = pointerType === 'mouse' && !buttons && !hasPointerLock(element);
    if (isFree && !Number.isNaN(right + up)) drive(right, up);
    else drive();
  }

  for (const type of ['pointermove', 'pointerdown', 'pointerup']) scope.listen(element, type, follow);
  scope.listen(element, 'pointerleave', () => drive());
  scope.listen(window, 'blur', () => drive());
  // A new mode, or controls that are disabled, wait for the mouse to move again.
  scope.onClose(link.watch(() => drive()));
  scope.onClose(() => drive());
  return scope.close;
}
