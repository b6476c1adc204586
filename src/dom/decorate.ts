// The attributes and styles that an element needs while it is attached.

interface Decoration {
  users: number;
  readonly restore: () => void;
}

const STYLES = ['touch-action', 'user-select', '-webkit-user-select'];

/** An element may be attached to several controls, which come and go in any order. */
const decorations = /* @__PURE__ */ new WeakMap<Element, Decoration>();

function apply(element: HTMLElement, label: string): () => void {
  const { style } = element;
  const isLabelled = element.hasAttribute('aria-labelledby');
  const wanted = { tabindex: '0', role: 'application', ...(!isLabelled && { 'aria-label': label }) };
  const added = Object.entries(wanted).filter(([name]) => !element.hasAttribute(name));
  const styles = STYLES.map((name) => [name, style.getPropertyValue(name), style.getPropertyPriority(name)]);
  const [styleAttribute, styleText] = [element.getAttribute('style'), style.cssText];

  for (const [name, value] of added) element.setAttribute(name, value);
  for (const name of STYLES) style.setProperty(name, 'none');
  return () => {
    for (const [name, value] of added)
      if (element.getAttribute(name) === value) element.removeAttribute(name);
    for (const [name, value, priority] of styles) style.setProperty(name, value, priority);
    // Unless the page has changed the style meanwhile, even its spelling comes back.
    if (style.cssText !== styleText || element.getAttribute('style') === styleAttribute) return;
    if (styleAttribute === null) element.removeAttribute('style');
    else element.setAttribute('style', styleAttribute);
  };
}

/** Makes an element focusable and labelled, and keeps touches on it from the page. Returns the undo. */
export function decorate(element: HTMLElement, label: string): () => void {
  const decoration = decorations.get(element) ?? { users: 0, restore: apply(element, label) };
  decorations.set(element, decoration);
  decoration.users++;
  return () => {
    if (--decoration.users > 0) return;
    decorations.delete(element);
    decoration.restore();
  };
}
