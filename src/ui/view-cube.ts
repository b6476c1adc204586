import { ReadonlyCamera, stateOf } from '../camera/readonly-camera.js';
import { type Controls, pipelineOf } from '../controls/controls.js';
import { allowedFor, allows } from '../dom/allow.js';
import { clamp, toVec3, vector } from '../math/arithmetic.js';
import { onlyKeys } from '../math/checks.js';
import { toFrame } from '../math/frame.js';
import { dot, plus, times } from '../math/tuples.js';
import type { Bounds, Vec3 } from '../math/types.js';
import { cameraAt } from '../motion/destination.js';
import { moveTo } from '../motion/move-to.js';
import { readBounds, solid } from '../queries/bounds.js';
import { pictureOf } from '../queries/picture.js';
import { viewToFit } from '../queries/view-to-fit.js';
import { addTo, checkLabels } from './elements.js';
import { Widget } from './overlay.js';
import { rehearsalAt } from './rehearsal.js';
import { ACCENT, CARD } from './theme.js';

export interface ViewCubeOptions {
  /** What to zoom to fit from each side. It is read at each press. By default the camera keeps its target and distance. */
  bounds?: Bounds | (() => Bounds);
  /** The name of the whole, and of each face. */
  labels?: Partial<Record<'cube' | 'front' | 'back' | 'left' | 'right' | 'top' | 'bottom', string>>;
}

// biome-ignore format: one line
const LABELS = { cube: 'View cube', front: 'Front', back: 'Back', left: 'Left', right: 'Right', top: 'Top', bottom: 'Bottom' };

/** A face's normal and the right and up of its label, each as (right, up, forward) of a level camera at yaw 0. */
type Face = Record<'normal' | 'right' | 'up', Vec3>;

const FACES: Record<Exclude<keyof typeof LABELS, 'cube'>, Face> = {
  front: { normal: [0, 0, -1], right: [1, 0, 0], up: [0, 1, 0] },
  back: { normal: [0, 0, 1], right: [-1, 0, 0], up: [0, 1, 0] },
  left: { normal: [-1, 0, 0], right: [0, 0, -1], up: [0, 1, 0] },
  right: { normal: [1, 0, 0], right: [0, 0, 1], up: [0, 1, 0] },
  top: { normal: [0, 1, 0], right: [1, 0, 0], up: [0, 0, 1] },
  bottom: { normal: [0, -1, 0], right: [1, 0, 0], up: [0, 0, -1] },
};

/** The share of a face, from each side, that belongs to an edge. */
const EDGE = 0.22;
/** What a fit leaves free, as a share of the view's shorter side. */
const MARGIN = 0.05;
/** Pixels that a click may stray, and radians for a pixel of a drag. */
const [CLICK_SLOP, DRAG_SPEED] = [5, 0.02];
const ARROWS: Record<string, number[]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

// A face that looks away stays within reach of the keyboard, and comes to the front while it has the focus.
const STYLE = `
.cube{order:-1;position:relative;flex:none;isolation:isolate;width:calc(2.75*var(--size));aspect-ratio:1;touch-action:none}
.cube button{${CARD};box-shadow:none;position:absolute;inset:21%;overflow:hidden;border-radius:3px;touch-action:none}
.cube button::before{content:'';position:absolute;inset:var(--lit,50%);background:${ACCENT};opacity:.35}
.cube .away{opacity:0;pointer-events:none}
.cube .away:focus-visible{opacity:1;z-index:1;inset:36% 15%}`;

/** Looks from a direction, as far as the mode and the limits allow. */
function lookFrom(controls: Controls, [right, up, forward]: Vec3, bounds: ViewCubeOptions['bounds']): void {
  const { destination, held } = controls.pipeline;
  const angles = {
    yaw: Math.atan2(0 - right, 0 - forward),
    pitch: -Math.atan2(up, Math.hypot(right, forward)),
    roll: 0,
  };
  const goal = rehearsalAt(controls, stateOf(cameraAt(destination, angles, 'side', held)));
  controls.mode.orbit?.(goal, 0, 0);
  const allowed = new ReadonlyCamera(goal.pending.goal);
  // A walker turns on the spot, and a camera that is following stays with its subject.
  if (!bounds || held === 'eye' || controls.pipeline.features?.holdsTarget)
    moveTo(controls, { ...angles, pitch: allowed.getAngles().pitch });
  else {
    const padding = MARGIN * Math.min(...pictureOf(allowed).slice(2));
    moveTo(controls, viewToFit(allowed, typeof bounds === 'function' ? bounds() : bounds, { padding }));
  }
}

/** The face, edge or corner that is so many eighths of a turn from the one that the camera is nearest to. */
function neighbourOf({ pipeline }: Controls, [turn, rise]: number[]): Vec3 {
  const eighth = Math.PI / 4;
  const { yaw, pitch } = new ReadonlyCamera(pipeline.destination).getAngles();
  const heading = (Math.round(yaw / eighth) + turn) * eighth;
  const row = clamp(Math.round(-pitch / eighth) + rise, -2, 2);
  const [right, forward] = [Math.sin(heading), Math.cos(heading)].map((part) =>
    row * row < 4 ? -Math.round(part) : 0,
  );
  return [right, Math.sign(row), forward];
}

/** The face, edge or corner that a pointer is on. */
function sideAt({ normal, right, up }: Face, { offsetX, offsetY, target }: MouseEvent): Vec3 {
  const size = (target as Element).clientWidth;
  const [x, y] = [offsetX, offsetY].map(
    (offset) => Number(offset > (1 - EDGE) * size) - Number(offset < EDGE * size),
  );
  return plus(normal, plus(times(right, x), times(up, -y)));
}

/** The part of a face that belongs to a side, as a CSS inset. */
function litPart({ normal, right, up }: Face, side?: Vec3): string {
  if (!side || dot(side, normal) < 1) return '50%';
  const [x, y] = [dot(side, right), dot(side, up)];
  return [y, x, -y, -x].map((toward) => `${100 * [1 - EDGE, EDGE, 0][toward + 1]}%`).join(' ');
}

/** A drag orbits. Returns a function that tells whether the last press was one. */
function orbitOnDrags(widget: Widget, cube: HTMLElement): () => boolean {
  const { controls } = widget;
  let last: PointerEvent | undefined;
  let hasDragged = false;
  function letGo(): void {
    last = undefined;
    controls.pipeline.setGesture(cube, false);
  }
  cube.onpointerdown = (event) => {
    [last, hasDragged] = [event, false];
  };
  cube.onpointermove = (event) => {
    if (last?.pointerId !== event.pointerId || !event.buttons || !controls.enabled) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    hasDragged ||= Math.hypot(dx, dy) > CLICK_SLOP;
    if (!hasDragged || !allows(allowedFor.get(controls), 'orbit', controls.mode.drag)) return;
    last = event;
    cube.setPointerCapture(event.pointerId);
    controls.pipeline.setGesture(cube, true);
    controls.orbit(dx * DRAG_SPEED, -dy * DRAG_SPEED);
  };
  cube.onpointerup = cube.onpointercancel = letGo;
  widget.onClose(() => last && letGo());
  return () => hasDragged;
}

/**
 * Shows a view cube that turns with the camera. A press on a face, an edge or a corner looks from there, and a drag
 * orbits. Tab reaches each face, and the arrow keys step to the edges and corners.
 *
 * @param container A positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that removes it.
 * @throws RangeError or TypeError, naming it, for a bad container or option.
 * @example
 * ```ts
 * const detach = attachViewCube(controls, container, { bounds });
 * ```
 */
export function attachViewCube(
  controls: Controls,
  container: HTMLElement,
  options: ViewCubeOptions = {},
): () => void {
  pipelineOf(controls);
  const { bounds } = onlyKeys('options', options, ['bounds', 'labels']);
  const labels = checkLabels(LABELS, options.labels);
  if (bounds !== undefined && typeof bounds !== 'function') readBounds(solid(), 'bounds', bounds);
  const widget = new Widget(controls, container, STYLE);
  const cube = widget.add('right', 'cube', { role: 'group', 'aria-label': labels.cube });
  const look = (side: Vec3) => widget.press(() => lookFrom(controls, side, bounds));
  const wasDrag = orbitOnDrags(widget, cube);

  const faces = Object.entries(FACES).map(([name, face]) => {
    const button = addTo(cube, 'button', { type: 'button' });
    button.textContent = labels[name as keyof typeof FACES];
    // A key or a screen reader presses it with no pointer.
    button.onclick = (event) => (event.detail ? wasDrag() || look(sideAt(face, event)) : look(face.normal));
    button.onpointermove = (event) => light(sideAt(face, event));
    button.onpointerleave = () => light();
    return { face, button };
  });
  function light(side?: Vec3): void {
    for (const { face, button } of faces) button.style.setProperty('--lit', litPart(face, side));
  }
  cube.onkeydown = (event) => {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    look(neighbourOf(controls, ARROWS[event.key]));
  };

  widget.draws(() => {
    const state = stateOf(controls.camera);
    const [right, up, forward] = [state.right, state.up, state.forward].map((axis) => {
      const inLevel = vector();
      toFrame(inLevel, state.level, axis);
      return toVec3(inLevel);
    });
    const onScreen = (v: Vec3) => [dot(v, right), -dot(v, up)];
    for (const { face, button } of faces) {
      const facing = -dot(face.normal, forward);
      const isAway = button.classList.toggle('away', facing < 0.02);
      const [x, y] = onScreen(times(face.normal, 50));
      const matrix = [...onScreen(face.right), ...onScreen(times(face.up, -1)), 0, 0];
      button.style.transform = isAway ? '' : `translate(${x}%,${y}%) matrix(${matrix})`;
      button.style.filter = isAway ? '' : `brightness(${0.85 + 0.15 * facing})`;
    }
  });
  return widget.close;
}
