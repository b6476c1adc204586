import type { Controls } from '../controls/controls.js';
import { checkRates } from '../controls/held-rates.js';
import type { Rates } from '../controls/mode.js';
import { allowedFor, allows } from '../dom/allow.js';
import { callback, onlyKeys } from '../math/checks.js';
import { addTo, checkLabels } from './elements.js';
import { Widget } from './overlay.js';
import { ACCENT, BACKGROUND, CARD } from './theme.js';

export interface JoystickOptions {
  /**
   * Takes the stick in place of the camera, as for your hero. It is called at each change, with rates from -1 to 1
   * that are together no longer than 1, and with zeros when the stick is let go.
   */
  onMove?: (rates: Pick<Rates, 'right' | 'forward'>) => void;
  /** Its name for a screen reader. */
  labels?: { joystick?: string };
}

/** The share of its travel in which a resting thumb moves nothing. */
const DEAD_ZONE = 0.1;
/** The share of the base's radius at which the stick is at its end. */
const TRAVEL = 0.7;
const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const STYLE = `
.joystick{${CARD};order:1;flex:none;width:calc(2.75*var(--size));aspect-ratio:1;padding:calc(.75*var(--size));border-radius:50%;background:color-mix(in srgb,${BACKGROUND} 65%,#0000);pointer-events:auto;touch-action:none;cursor:grab}
.joystick div{height:100%;border:1px solid #0000;border-radius:50%;background:${ACCENT}}`;

/**
 * Shows a stick for touch screens. It drives the camera as W, A, S and D do, while another finger looks round. The
 * mouse can drag it too, and the arrow keys lean it while it has the focus.
 *
 * @param container A positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that lets go of the stick and removes it.
 * @throws RangeError or TypeError, naming it, for a bad container or option.
 * @example
 * ```ts
 * if (matchMedia('(any-pointer: coarse)').matches) attachJoystick(controls, container);
 * ```
 */
export function attachJoystick(
  controls: Controls,
  container: HTMLElement,
  options: JoystickOptions = {},
): () => void {
  const { onMove } = onlyKeys('options', options, ['onMove', 'labels']);
  if (onMove !== undefined) callback('onMove', onMove);
  const labels = checkLabels({ joystick: 'Joystick. The arrow keys move.' }, options.labels);
  const widget = new Widget(controls, container, STYLE);
  const base = widget.add('left', 'joystick', {
    role: 'application',
    tabindex: '0',
    'aria-label': labels.joystick,
  });
  const knob = addTo(base, 'div');
  const keys = new Set<string>();
  let pointer: number | undefined;
  let [right, forward] = [0, 0];

  function drive(): void {
    const rateOf = (axis: 'right' | 'forward', rate: number) =>
      controls.enabled && allows(allowedFor.get(controls), axis, controls.mode.drag) ? rate : 0;
    const rates = checkRates({ right: rateOf('right', right), forward: rateOf('forward', forward) });
    controls.pipeline.drive(base, right || forward ? rates : undefined);
  }

  function lean(x: number, y: number): void {
    const reach = Math.hypot(x, y) || 1;
    const shown = Math.min(reach, 1);
    const rate = Math.max(shown - DEAD_ZONE, 0) / (1 - DEAD_ZONE);
    knob.style.translate = `${(60 * shown * x) / reach}% ${(-60 * shown * y) / reach}%`;
    const before = [right, forward];
    [right, forward] = [x, y].map((part) => (rate * part) / reach + 0);
    if (right === before[0] && forward === before[1]) return;
    if (onMove) onMove({ right, forward });
    else drive();
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent): void {
    if (pointerId !== pointer) return;
    const { x, y, width } = base.getBoundingClientRect();
    lean(((2 * (clientX - x)) / width - 1) / TRAVEL, (1 - (2 * (clientY - y)) / width) / TRAVEL);
  }

  function letGo(): void {
    pointer = undefined;
    keys.clear();
    lean(0, 0);
  }

  base.onpointerdown = (event) => {
    if (pointer !== undefined || event.button) return;
    // The view keeps the focus, and so the keys.
    event.preventDefault();
    pointer = event.pointerId;
    follow(event);
    if (event.isTrusted) base.setPointerCapture(pointer);
  };
  base.onpointermove = follow;
  base.onpointerup = base.onpointercancel = ({ pointerId }) => pointerId === pointer && letGo();
  base.onkeydown = base.onkeyup = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    keys[event.type === 'keydown' ? 'add' : 'delete'](event.key);
    const [x, y] = [0, 1].map((i) => [...keys].reduce((sum, key) => sum + ARROWS[key][i], 0));
    lean(x, y);
  };
  base.onblur = () => keys.size > 0 && letGo();
  widget.listen(container.ownerDocument.defaultView as Window, 'blur', letGo);
  // The controls may be disabled, or change mode, under a held stick.
  widget.onClose(controls.pipeline.settingsWatch.add(() => !onMove && (right || forward) && drive()));
  widget.onClose(letGo);
  return widget.close;
}
