import type { Controls } from '../controls/controls.js';
import { isHit, pointAlong } from '../controls/picking.js';
import { allowedFor, allows } from '../dom/allow.js';
import { onlyKeys } from '../math/checks.js';
import { across, cross, dot, lengthOf, minus, plus, times } from '../math/tuples.js';
import type { Vec2, Vec3 } from '../math/types.js';
import { isWalking, walkTo } from '../motion/walk-to.js';
import { pickRay, project } from '../queries/project.js';
import { addPath, addTo, checkLabels } from './elements.js';
import { Widget } from './overlay.js';
import { findSurface } from './surface.js';
import { ACCENT, BACKGROUND, CARD } from './theme.js';

export interface ClickToWalkOptions {
  /** The name of the button that walks to the middle of the view. It shows only while it has the focus. */
  labels?: { walk?: string };
}

/** In eye heights: the ring's radius, how far from a wall the walker stands, and how far bare ground is aimed at. */
const [RING, STANDOFF, FARTHEST] = [0.15, 0.3, 30];
/** Pixels that a click may stray, and the milliseconds that it may last. */
const [CLICK_SLOP, CLICK_TIME] = [8, 600];

const STYLE = `
.ring{position:absolute;inset:0}
.ring svg{width:100%;height:100%;fill:${ACCENT};fill-opacity:.25;stroke:${ACCENT};stroke-width:2;filter:drop-shadow(0 0 1px ${BACKGROUND})}
.walk{position:absolute;top:55%;left:50%;translate:-50%}
.walk button{${CARD};padding:8px;border-radius:8px}
.walk button:not(:focus-visible){opacity:0;pointer-events:none}`;

/** Where a walker would stand who heads for a point: on it, or if it is no floor, on the floor just before it. */
function standFor(
  { camera: { position, worldUp }, mode: { eyeHeight = 0, ground } }: Controls,
  point: Vec3,
): Vec3 {
  const way = across(minus(point, position), worldUp);
  const rise = dot(minus(point, position), worldUp);
  const before = plus(point, times(way, -Math.min((STANDOFF * eyeHeight) / lengthOf(way), 1) || 0));
  // From the eye's height at least, since a point on rising ground has the ground before it lower still.
  const start = plus(before, times(worldUp, Math.max(-rise, 0)));
  const drop = ground?.({ origin: [...start], direction: [...times(worldUp, -1)] });
  const floor = isHit(drop) ? Math.max(rise, 0) - drop : -eyeHeight;
  return Math.abs(rise - floor) < RING * eyeHeight ? point : plus(before, times(worldUp, floor - rise));
}

/** Finds where a click at a pixel leads. With no `pick`, the ground is level with the walker's feet. */
function findStand(controls: Controls, pixel: Vec2, take: (stand?: Vec3) => void): void {
  const { camera, mode, pick } = controls;
  const ray = pickRay(camera, ...pixel);
  const descent = -dot(ray.direction, camera.worldUp);
  if (pick) findSurface(controls, pixel, (point) => take(point && standFor(controls, point)));
  else take(descent > 1 / FARTHEST ? pointAlong(ray, (mode.eyeHeight ?? 0) / descent) : undefined);
}

/** The outline of a ring that lies on the ground, as a path. */
function ringAt({ camera, mode: { eyeHeight = 0 } }: Controls, center: Vec3): string {
  const right = times(camera.right, RING * eyeHeight);
  const ahead = cross(camera.worldUp, right);
  const pixels = Array.from({ length: 32 }, (_, i) => (Math.PI * i) / 16).map((angle) =>
    project(camera, plus(center, plus(times(right, Math.cos(angle)), times(ahead, Math.sin(angle))))),
  );
  return pixels.every(([, , depth]) => depth > 0) ? `M${pixels.map(([x, y]) => `${x} ${y}`).join('L')}z` : '';
}

/**
 * In walk mode, shows a ring on the floor where a click would lead, and walks there on a click or a tap. It finds the
 * floor with `controls.pick`; with none, the floor is level. For the keyboard it has a button that walks to the
 * middle of the view. In other modes, and under pointer lock, it does nothing.
 *
 * @param container A positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that removes it.
 * @throws RangeError or TypeError, naming it, for a bad container or option.
 * @example
 * ```ts
 * controls.setMode(walkMode());
 * attachClickToWalk(controls, container);
 * ```
 */
export function attachClickToWalk(
  controls: Controls,
  container: HTMLElement,
  options: ClickToWalkOptions = {},
): () => void {
  const labels = checkLabels({ walk: 'Walk ahead' }, onlyKeys('options', options, ['labels']).labels);
  const widget = new Widget(controls, container, STYLE);
  const ring = addPath(widget.add('view', 'ring'), {});
  const button = addTo(widget.add('view', 'walk'), 'button', { type: 'button' });
  button.textContent = labels.walk;
  const { camera } = controls;
  const isOn = () =>
    controls.enabled && isWalking(controls.mode) && allows(allowedFor.get(controls), 'forward', 'look');
  /** Where the cursor is, where a click there would lead, and where the walker is going. */
  let cursor: Vec2 | undefined;
  let [offer, errand]: (Vec3 | undefined)[] = [];
  /** The latest press or click. A late answer for an earlier one is dropped. */
  let [press, click]: (PointerEvent | undefined)[] = [];
  let askedAt = -Infinity;

  const redraw = widget.draws(() => {
    const center = isOn() && (errand ?? (cursor && offer));
    button.hidden = !isOn();
    ring.setAttribute('d', center ? ringAt(controls, center) : '');
  });

  /** One question at a time, so that a slow pick falls no further behind. */
  function hover(pixel?: Vec2): void {
    cursor = pixel;
    redraw();
    if (!pixel || !isOn() || performance.now() < askedAt + CLICK_TIME) return;
    askedAt = performance.now();
    findStand(controls, pixel, (stand) => {
      [offer, askedAt] = [stand, -Infinity];
      if (cursor === pixel || widget.isClosed) redraw();
      else hover(cursor);
    });
  }

  function walk(pixel: Vec2): void {
    const asker = click;
    findStand(controls, pixel, (stand) => {
      if (!stand || !isOn() || widget.isClosed || asker !== click) return;
      widget.press(async () => {
        errand = stand;
        redraw();
        await walkTo(controls, stand);
        if (errand === stand) errand = offer = undefined;
        redraw();
      });
    });
  }

  /** Nothing for an event on a marker or a panel, or in another view of a split screen. */
  function pixelOf({ target, clientX, clientY }: PointerEvent): Vec2 | undefined {
    const isOnView = target === container || (target as Element).matches('canvas,[role=application]');
    if (!isOnView || container.ownerDocument.pointerLockElement) return undefined;
    const { x, y, width, height } = widget.view.getBoundingClientRect();
    const [across, down] = [(clientX - x) / width, (clientY - y) / height];
    const isInside = Math.min(across, down) >= 0 && Math.max(across, down) <= 1;
    return isInside ? [across * camera.viewport[0], down * camera.viewport[1]] : undefined;
  }

  widget.listen(container, 'pointermove', (event: PointerEvent) =>
    hover(event.buttons || !isOn() ? undefined : pixelOf(event)),
  );
  widget.listen(container, 'pointerleave', () => hover());
  widget.listen(container, 'pointerdown', (event: PointerEvent) => {
    click = event;
    press = event.isPrimary && event.button === 0 && pixelOf(event) ? event : undefined;
  });
  widget.listen(container, 'pointerup', (event: PointerEvent) => {
    const isClick =
      press &&
      event.timeStamp - press.timeStamp < CLICK_TIME &&
      Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < CLICK_SLOP;
    const pixel = isClick && isOn() && pixelOf(event);
    press = undefined;
    if (pixel) walk(pixel);
  });
  const middle = () => project(camera, camera.target).slice(0, 2) as unknown as Vec2;
  button.onclick = () => walk(middle());
  button.onfocus = () => hover(middle());
  button.onblur = () => hover();
  widget.onClose(controls.on('rest', () => hover(cursor)));
  return widget.close;
}
