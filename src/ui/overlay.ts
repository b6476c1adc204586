// The layer over a view, in which parts take their places beside each other. It is in a shadow root, so that the
// page's styles and the parts' leave each other alone.
import type { Controls } from '../controls/controls.js';
import { windowOf } from '../dom/scope.js';
import { fail } from '../math/checks.js';
import { addTo, adopt } from './elements.js';
import { Part } from './part.js';
import { ACCENT, COLOR, FONT, followsSystem } from './theme.js';

// In a low view the right column wraps, and the buttons stand beside the cube.
const STYLE = `
:host{position:absolute!important;inset:0!important;pointer-events:none!important}
*{box-sizing:border-box}
[hidden]{display:none!important}
.view{position:absolute;overflow:clip;direction:ltr;font:${FONT};color:${COLOR};-webkit-user-select:none;user-select:none;--size:var(--eyepoint-size,32px)}
@media(pointer:coarse){.view{--size:var(--eyepoint-size,40px)}}
.room{position:absolute;display:grid;grid:100%/auto minmax(0,1fr);gap:8px;padding:var(--eyepoint-margin,10px);container-type:size}
.left,.right{display:flex;flex-flow:column wrap;place-content:flex-start flex-end;align-items:flex-start;gap:8px}
.right{flex-wrap:wrap-reverse;justify-content:flex-start}
button{margin:0;padding:0;font:inherit;cursor:pointer;pointer-events:auto;touch-action:manipulation}
:focus-visible{outline:2px solid ${ACCENT};outline-offset:-2px}`;

/** The whole view, or a column of what the insets leave of it. */
type Place = 'view' | 'left' | 'right';

class Overlay extends Part {
  readonly root: ShadowRoot;
  readonly places: Record<Place, HTMLElement>;
  users = 0;

  constructor(
    controls: Controls,
    readonly container: HTMLElement,
  ) {
    super(controls);
    const host = addTo(container, 'div', { 'data-eyepoint-overlay': '' });
    this.onClose(() => host.remove());
    if (followsSystem(container)) host.style.colorScheme = 'light dark';
    this.root = host.attachShadow({ mode: 'open' });
    adopt(this.root, host, STYLE);
    const view = addTo(this.root, 'div', { class: 'view' });
    const room = addTo(view, 'div', { class: 'room' });
    const [left, right] = ['left', 'right'].map((name) => addTo(room, 'div', { class: name }));
    this.places = { view, left, right };
    // The container itself may be what takes the camera's input.
    this.listen(host, 'pointerdown', (event) => event.stopPropagation());
    this.draws(() => {
      const [x, y, width, height] = controls.pipeline.region ?? [0, 0, 1, 1];
      const { top, right, bottom, left } = controls.camera.insets;
      view.style.inset = [y, 1 - x - width, 1 - y - height, x].map((share) => `${100 * share}%`).join(' ');
      room.style.inset = `${top}px ${right}px ${bottom}px ${left}px`;
    });
  }
}

const overlays = /* @__PURE__ */ new WeakMap<Controls, Map<HTMLElement, Overlay>>();

/** A part that shows itself in a container's overlay. */
export class Widget extends Part {
  readonly #overlay: Overlay;

  /** @param style Its CSS. */
  constructor(controls: Controls, container: HTMLElement, style: string) {
    if (!container?.ownerDocument?.defaultView || container instanceof windowOf(container).HTMLCanvasElement)
      fail(
        'container',
        "a positioned element round the view, such as the canvas's wrapper",
        container,
        TypeError,
      );
    super(controls);
    const own = overlays.get(controls) ?? new Map<HTMLElement, Overlay>();
    const overlay = own.get(container) ?? new Overlay(controls, container);
    overlays.set(controls, own.set(container, overlay));
    overlay.users++;
    this.#overlay = overlay;
    this.onClose(() => --overlay.users === 0 && own.delete(container) && overlay.close());
    this.onClose(adopt(overlay.root, container, style));
  }

  /** The element that covers exactly the camera's viewport. */
  get view(): HTMLElement {
    return this.#overlay.places.view;
  }

  /** Adds an element, which the page can style as `::part(name)`. */
  add(place: Place, name: string, attributes: Record<string, string> = {}): HTMLElement {
    const element = addTo(this.#overlay.places[place], 'div', { class: name, part: name, ...attributes });
    this.onClose(() => element.remove());
    return element;
  }
}
