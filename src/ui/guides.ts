import { cloneOf } from '../camera/camera.js';
import { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Controls } from '../controls/controls.js';
import { defineFeature } from '../controls/define-feature.js';
import type { FeatureContext } from '../controls/feature.js';
import { featureListOf } from '../controls/feature-list.js';
import { Goal } from '../controls/goal.js';
import { onlyKeys } from '../math/checks.js';
import type { Vec3 } from '../math/types.js';
import { type Composition, compositions } from '../motion/tracking/composition.js';
import { pixelAt } from '../queries/picture.js';
import { project, unproject } from '../queries/project.js';
import { addPath, checkLabels } from './elements.js';
import { Widget } from './overlay.js';
import { ACCENT, BACKGROUND, CARD } from './theme.js';

export interface GuidesOptions {
  /** The name of the list, and its words for the user's input, a timed move or a path, and no motion. */
  labels?: Partial<Record<'guides' | 'input' | 'move' | 'still', string>>;
}

const LABELS = { guides: 'What moves the camera', input: 'input', move: 'timed move', still: 'still' };

/** Pixels. A feature that moves the picture less is not listed. */
const UNSEEN = 0.05;

const STYLE = `
.guides{position:absolute;inset:0}
.guides svg{position:absolute;width:100%;height:100%;fill:${ACCENT};fill-opacity:.12;stroke:${ACCENT};stroke-width:2;filter:drop-shadow(0 0 1px ${BACKGROUND})}
.movers{${CARD};margin-bottom:auto;padding:6px 8px;min-width:11em;border-radius:8px;white-space:pre;font-variant-numeric:tabular-nums}`;

/** How far the picture has moved at the target's depth, in pixels, at the farther of two corners. */
function pixelsBetween(before: ReadonlyCamera, after: ReadonlyCamera): number {
  const moves = [[0, 0], before.viewport].map(([x, y]) => {
    const [toX, toY] = project(after, unproject(before, [x, y, before.distance]));
    return Math.hypot(toX - x, toY - y);
  });
  return Math.min(Math.max(...moves), 9999);
}

/** A cross where the subject rests and the dead zone round that, with a ring on the subject and a diamond on an enemy. */
function outlineOf(
  camera: ReadonlyCamera,
  { subject, screenPosition, deadZone, lockOn }: Composition,
): string {
  const [x, y] = pixelAt(camera, screenPosition);
  const [width, height] = deadZone.map((share, i) => share * camera.viewport[i]);
  const markAt = (point: Vec3 | undefined, shape: string) => {
    const [left, top, depth] = point ? project(camera, point) : [0, 0, -Infinity];
    return depth > camera.lens.near ? `M${left} ${top}${shape}` : '';
  };
  return [
    width || height ? `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z` : '',
    `M${x - 12} ${y}h24M${x} ${y - 12}v24`,
    markAt(subject, 'm-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0'),
    markAt(lockOn, 'm-9 0l9-9 9 9-9 9z'),
  ].join('');
}

/**
 * Shows guides for tuning a game camera: the screen position, the dead zone and the subject of `follow` and `aimAt`,
 * and a list of what is moving the camera now. Each feature has the pixels by which it moved the picture in the
 * last update, or for a correction such as a shake, by which it holds it off.
 *
 * @param container A positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that removes them.
 * @throws RangeError or TypeError, naming it, for a bad container or option.
 * @example
 * ```ts
 * const hide = attachGuides(controls, container);
 * ```
 */
export function attachGuides(
  controls: Controls,
  container: HTMLElement,
  options: GuidesOptions = {},
): () => void {
  const labels = checkLabels(LABELS, onlyKeys('options', options, ['labels']).labels);
  const widget = new Widget(controls, container, STYLE);
  const outline = addPath(widget.add('view', 'guides'), {});
  const list = widget.add('left', 'movers', { role: 'group', 'aria-label': labels.guides });
  const features = featureListOf(controls);
  const amounts = new Map<string, number>();
  let context: FeatureContext | undefined;

  function witness(feature: string, subject: unknown, run: () => void): void {
    const camera = subject instanceof Goal ? subject.camera : subject instanceof ReadonlyCamera && subject;
    const before = camera && cloneOf(camera);
    run();
    if (camera && before) amounts.set(feature, (amounts.get(feature) ?? 0) + pixelsBetween(before, camera));
  }

  const redraw = widget.draws(() => {
    const shown = Object.values((context && compositions.get(context.goal)) ?? {});
    outline.setAttribute('d', shown.map((each) => (each ? outlineOf(controls.camera, each) : '')).join(''));
    const lines = [
      ...(context?.isSteering ? [labels.input] : []),
      ...(context?.playing ? [labels.move] : []),
      ...[...amounts].flatMap(([name, pixels]) =>
        pixels > UNSEEN ? `${name}  ${pixels.toFixed(1)} px` : [],
      ),
    ];
    list.textContent = lines.join('\n') || labels.still;
    amounts.clear();
  });
  const feature = defineFeature('guides', (_, own) => {
    context = own;
    return { skipsIdle: true, track: () => void (controls.active && redraw()) };
  });
  features.witness = witness;
  widget.onClose(controls.addFeature(feature));
  for (const event of ['rest', 'end'] as const) widget.onClose(controls.on(event, redraw));
  widget.onClose(() => {
    if (features.witness === witness) features.witness = undefined;
  });
  return widget.close;
}
