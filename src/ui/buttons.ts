import { ReadonlyCamera } from '../camera/readonly-camera.js';
import { type Controls, pipelineOf } from '../controls/controls.js';
import { allowedFor, allows } from '../dom/allow.js';
import { onlyKeys } from '../math/checks.js';
import { dot, minus } from '../math/tuples.js';
import type { Ray, Vec3 } from '../math/types.js';
import type { Destination } from '../motion/destination.js';
import { moveTo } from '../motion/move-to.js';
import { project } from '../queries/project.js';
import { addPath, addTo, checkLabels } from './elements.js';
import { goingTo } from './going.js';
import { Widget } from './overlay.js';
import { rehearsalAt } from './rehearsal.js';
import { findSurface } from './surface.js';
import { ACCENT, CARD } from './theme.js';

export interface ButtonsOptions {
  /** Where "Home" goes, or a function that is asked at each press. Default the view that the camera has now. */
  home?: Destination | (() => Destination);
  /** The name of the whole, and of each button. `steps` is the one that shows those for turning and panning. */
  labels?: Partial<
    Record<
      | 'buttons'
      | 'zoomIn'
      | 'zoomOut'
      | 'home'
      | 'compass'
      | 'steps'
      | `${'turn' | 'pan'}${'Left' | 'Right' | 'Up' | 'Down'}`,
      string
    >
  >;
}

const LABELS = {
  buttons: 'Camera',
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  home: 'Home',
  compass: 'Compass: face north',
  steps: 'More moves',
  turnLeft: 'Turn left',
  turnUp: 'Turn up',
  turnDown: 'Turn down',
  turnRight: 'Turn right',
  panLeft: 'Pan left',
  panUp: 'Pan up',
  panDown: 'Pan down',
  panRight: 'Pan right',
};

/** For one press: a factor on the distance, radians, and a share of the view's height. */
const [DOLLY, TURN, PAN] = [1.5, Math.PI / 12, 0.1];
const WAYS = { Left: [-1, 0], Up: [0, 1], Down: [0, -1], Right: [1, 0] };

const STYLE = `
.buttons{display:flex;flex-direction:row-reverse;align-items:flex-end;gap:6px;margin-top:auto}
.buttons div{${CARD};display:grid;border-radius:8px;overflow:hidden}
.buttons .steps{grid:repeat(4,auto)/auto-flow}
@container(max-height:320px){.buttons{flex-direction:column-reverse}.buttons div{grid-auto-flow:column}.buttons .steps{grid:auto-flow/repeat(4,auto)}}
.buttons button{display:grid;place-items:center;width:var(--size);height:var(--size);border:0;border-radius:7px;color:inherit;background:none}
.buttons svg{width:50%;fill:none;stroke:currentcolor;stroke-width:1.6;stroke-linecap:round;stroke-linejoin:round;overflow:visible}
.buttons [aria-expanded=true]{color:${ACCENT}}
@media(hover:hover){.buttons button:hover{background:#8883}}
.buttons [aria-disabled=true]{opacity:.35;cursor:default}`;

/** Whether a dolly would move the camera, or is at a limit. `surface` is what lies in the middle of the view. */
function mayDolly(controls: Controls, factor: number, surface?: Vec3): boolean {
  const pick = surface && (({ origin, direction }: Ray) => dot(minus(surface, origin), direction));
  const goal = rehearsalAt(controls, controls.pipeline.destination, pick);
  const { mode } = controls;
  if (mode.dolly) mode.dolly(goal, factor);
  else goal.dolly(factor);
  const { shift, heightFactor } = goal.pending.remaining;
  return Math.hypot(...shift) / goal.camera.distance + Math.abs(heightFactor - 1) > 1e-4;
}

/**
 * Shows buttons that zoom in and out and go home, and in map mode a compass. One more opens steps that turn and
 * pan, for those who cannot drag. Zooming is disabled at a limit, and what `attach` does not allow is left out.
 *
 * @param container A positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that removes them.
 * @throws RangeError or TypeError, naming it, for a bad container or option.
 * @example
 * ```ts
 * attachButtons(controls, container, { home: { position: [4, 3, 4], target: [0, 1, 0] } });
 * ```
 */
export function attachButtons(
  controls: Controls,
  container: HTMLElement,
  options: ButtonsOptions = {},
): () => void {
  const pipeline = pipelineOf(controls);
  const { home = controls.goalView } = onlyKeys('options', options, ['home', 'labels']);
  const labels = checkLabels(LABELS, options.labels);
  const goHome = goingTo(controls, 'home', home);
  const widget = new Widget(controls, container, STYLE);
  const group = widget.add('right', 'buttons', { role: 'group', 'aria-label': labels.buttons });
  const [bar, steps] = ['bar', 'steps'].map((name) => addTo(group, 'div', { class: name }));
  const { camera } = controls;
  const isAllowed = (action: 'dolly' | 'orbit' | 'pan') =>
    allows(allowedFor.get(controls), action, controls.mode.drag);
  const refreshes: (() => void)[] = [];
  let surface: Vec3 | undefined;

  /** One that is disabled keeps the focus, or a keyboard user would lose their place at each limit. */
  function add(
    parent: Element,
    name: keyof typeof LABELS,
    icon: string,
    command: () => unknown,
    isShown = () => true,
    mayRun = () => true,
  ) {
    const button = addTo(parent, 'button', {
      type: 'button',
      'aria-label': labels[name],
      title: labels[name],
    });
    addPath(button, { viewBox: '-8 -8 16 16' }, icon);
    button.onclick = () => widget.press(command);
    refreshes.push(() => {
      button.hidden = !isShown();
      button.ariaDisabled = String(!controls.enabled || !mayRun());
    });
    return button;
  }
  const turnIcon = (button: Element, angle: number) => {
    (button.firstChild as SVGElement).style.rotate = `${angle}rad`;
  };

  const compass = add(
    bar,
    'compass',
    'M0-8l4 8-4 8-4-8zM-3 0h6L0-6l-2 5h4L0-4v3',
    () => moveTo(controls, { yaw: 0 }),
    () => controls.mode.drag === 'pan' && isAllowed('orbit'),
  );
  for (const [name, icon, factor] of [
    ['zoomIn', 'M-6 0H6M0-6V6', 1 / DOLLY],
    ['zoomOut', 'M-6 0H6', DOLLY],
  ] as const)
    add(
      bar,
      name,
      icon,
      () => controls.dolly(factor),
      () => isAllowed('dolly'),
      () => mayDolly(controls, factor, surface),
    );
  add(bar, 'home', 'M-7 0l7-7 7 7M-5-2v9h3V2h4v5h3v-9', goHome);
  const opener = add(
    bar,
    'steps',
    'M-2-5l2-2 2 2M-2 5l2 2 2-2M-5-2l-2 2 2 2M5-2l2 2-2 2M0 0v.1',
    () => {},
    () => isAllowed('orbit') || isAllowed('pan'),
  );
  opener.onclick = () => {
    steps.hidden = !steps.hidden;
    opener.ariaExpanded = String(!steps.hidden);
  };
  [steps.hidden, opener.ariaExpanded] = [true, 'false'];

  const ways = Object.entries(WAYS) as [keyof typeof WAYS, number[]][];
  for (const [way, [x, y]] of ways) {
    const turn = () => controls.orbit(x * TURN, y * TURN);
    turnIcon(
      add(steps, `turn${way}`, 'M-7 3Q0-4 7 3M7-2v5H2', turn, () => isAllowed('orbit')),
      Math.atan2(-y, x),
    );
  }
  for (const [way, [x, y]] of ways) {
    const pan = () => controls.pan(-x * PAN * camera.viewport[1], y * PAN * camera.viewport[1]);
    turnIcon(
      add(steps, `pan${way}`, 'M-6 0H6M2-4l4 4-4 4', pan, () => isAllowed('pan')),
      Math.atan2(-y, x),
    );
  }

  const redraw = widget.draws(() => {
    for (const refresh of refreshes) refresh();
    turnIcon(compass, -camera.getAngles().yaw);
  });
  // A limit on distance stops a dolly short of the surface that it approaches.
  function feelAhead(): void {
    const [x, y] = project(camera, new ReadonlyCamera(pipeline.destination).target);
    redraw();
    if (!controls.pick || !pipeline.features) return;
    findSurface(controls, [x, y], (point) => {
      surface = point;
      redraw();
    });
  }
  widget.onClose(controls.on('rest', feelAhead));
  widget.onClose(
    controls.on('wake', () => {
      surface = undefined;
    }),
  );
  return widget.close;
}
