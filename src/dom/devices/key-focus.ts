// Several views may share an element, as on a split screen. One has the keys at a time.
import type { Surface } from '../surface.js';

const sharing = /* @__PURE__ */ new WeakMap<Element, { readonly views: Set<Surface>; chosen?: Surface }>();

/** Gives the keys to the view that is pressed, and has Tab stop at each. Returns whether this one has them. */
export function shareKeys(surface: Surface): () => boolean {
  const { element, scope } = surface;
  const shared = sharing.get(element) ?? { views: new Set() };
  sharing.set(element, shared);
  shared.views.add(surface);
  scope.onClose(() => shared.views.delete(surface));

  const takers = () => [...shared.views].filter((view) => view.isLive && view.settings.allow.keys !== false);
  const hasKeys = () => surface === (takers().find((view) => view === shared.chosen) ?? takers()[0]);

  scope.listen(surface.source, 'pointerdown', (event: PointerEvent) => {
    shared.chosen = takers().find((view) => view.isAt(event));
  });
  scope.listen(element, 'keydown', (event: KeyboardEvent) => {
    const next = takers()[takers().indexOf(surface) + (event.shiftKey ? -1 : 1)];
    if (event.key !== 'Tab' || !next || !isFor(element, event) || !hasKeys()) return;
    shared.chosen = next;
    event.preventDefault();
  });
  return hasKeys;
}

/** A key typed into a child, such as a text field, is the child's. */
export const isFor = (element: Element, event: Event): boolean =>
  event.composedPath()[0] === element && !event.defaultPrevented;
