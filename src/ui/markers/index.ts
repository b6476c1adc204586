import { type Controls, pipelineOf } from '../../controls/controls.js';
import { windowOf } from '../../dom/scope.js';
import { toVec3, vector } from '../../math/arithmetic.js';
import { onlyKeys, readUnit, readVec3 } from '../../math/checks.js';
import type { Vec3Like } from '../../math/types.js';
import type { Destination } from '../../motion/destination.js';
import { reportingOnce } from '../../motion/tracking/readings.js';
import { setAttributes } from '../elements.js';
import { goingTo } from '../going.js';
import { Part } from '../part.js';
import { Board } from './board.js';
import { styleMarker } from './look.js';
import { Marker } from './marker.js';

export interface MarkerOptions {
  /** The world point to centre the element on. For one that moves, give a function, which is read on each update. */
  position: Vec3Like | (() => Vec3Like);
  /** The way that its surface faces. From behind that, the marker is covered with no pick. Default none. */
  normal?: Vec3Like | (() => Vec3Like);
  /** Where the camera goes when the element is clicked, tapped or pressed by a key. Default nowhere. */
  view?: Destination | (() => Destination);
}

const boards = /* @__PURE__ */ new WeakMap<Controls, Board>();

function markerOf(element: HTMLElement, { position, normal }: MarkerOptions): Marker {
  const now = (given: MarkerOptions['position']) => (typeof given === 'function' ? given() : given);
  const read = () => ({
    point: readVec3("a marker's position", now(position)),
    normal: normal === undefined ? normal : toVec3(readUnit("a marker's normal", now(normal), vector())),
  });
  const marker = Object.assign(new Marker(element), read());
  if (typeof position !== 'function' && typeof normal !== 'function') return marker;
  const reread = reportingOnce(read);
  marker.locate = () => {
    const before = `${marker.point} ${marker.normal}`;
    // One that has gone bad hides, and the others are still placed.
    Object.assign(marker, { point: undefined });
    try {
      Object.assign(marker, reread());
    } catch (error) {
      reportError(error);
    }
    return `${marker.point} ${marker.normal}` !== before;
  };
  return marker;
}

/** Marks an element as ours, and makes one that can be pressed a button if it is not. Returns the undo. */
function takeOver(element: HTMLElement, isPressed: boolean): () => void {
  const { translate, zIndex } = element.style;
  const hadStyle = element.hasAttribute('style');
  const wanted = {
    'data-eyepoint-marker': '',
    ...(isPressed && element.tabIndex < 0 && { tabindex: '0', role: 'button' }),
  };
  const added = Object.entries(wanted).filter(([name]) => !element.hasAttribute(name));
  setAttributes(element, Object.fromEntries(added));
  return () => {
    Object.assign(element.style, { translate, zIndex });
    for (const name of ['data-state', ...added.map(([name]) => name)]) element.removeAttribute(name);
    if (!hadStyle && !element.getAttribute('style')) element.removeAttribute('style');
  };
}

/**
 * Holds an element of yours on a world point, as a hotspot or a label. Nearer markers lie on top. Its `data-state` is
 * `'visible'`; `'covered'` if `controls.pick` finds something before it, or it faces away; or `'outside'` the view
 * and its insets. Unless your CSS says otherwise, only a visible one shows.
 *
 * @param element A child of a positioned element that covers the view, such as the canvas's wrapper.
 * @returns A function that lets go of the element, and leaves it as it was.
 * @throws RangeError or TypeError, naming it, for a bad element or option.
 * @example
 * ```ts
 * attachMarker(controls, label, { position: [1.6, 1.2, 0], view: { position: [5, 2, 1.5], target: [1.6, 1.2, 0] } });
 * ```
 */
export function attachMarker(controls: Controls, element: HTMLElement, options: MarkerOptions): () => void {
  pipelineOf(controls);
  windowOf(element);
  const { view } = onlyKeys('options', options, ['position', 'normal', 'view']);
  const marker = markerOf(element, options);
  const go = view === undefined ? view : goingTo(controls, 'view', view);
  const part = new Part(controls);
  const board = boards.get(controls) ?? new Board(controls);
  boards.set(controls, board);

  if (go) {
    part.listen(element, 'click', () => part.press(go));
    if (!element.matches('button,a,input,summary'))
      part.listen(element, 'keydown', (event: KeyboardEvent) => {
        if (event.target !== element || !['Enter', ' '].includes(event.key)) return;
        event.preventDefault();
        element.click();
      });
  }
  part.onClose(styleMarker(element));
  part.onClose(takeOver(element, !!go));
  board.add(marker);
  part.onClose(() => {
    board.remove(marker);
    if (board.markers.size === 0 && boards.delete(controls)) board.close();
  });
  return part.close;
}
