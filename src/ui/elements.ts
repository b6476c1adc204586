// Elements and styles that a strict content security policy allows: no markup and no style attribute is parsed.
import { windowOf } from '../dom/scope.js';
import { fail, onlyKeys } from '../math/checks.js';

type Attributes = Record<string, string>;

export function setAttributes<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Makes a new last child. */
export const addTo = (parent: Element | ShadowRoot, tag: string, attributes: Attributes = {}): HTMLElement =>
  parent.appendChild(setAttributes(parent.ownerDocument.createElement(tag), attributes));

/** Adds a picture of one path, and returns the path. */
export function addPath(parent: Element, attributes: Attributes, d = ''): SVGElement {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    parent.ownerDocument.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  parent.append(setAttributes(svg, { 'aria-hidden': 'true', ...attributes }));
  return svg.appendChild(setAttributes(path, { d }));
}

/** Gives a document or a shadow root some rules. Returns the undo. */
export function adopt(root: Document | ShadowRoot, beside: Element, rules: string): () => void {
  const sheet = new (windowOf(beside).CSSStyleSheet)();
  sheet.replaceSync(rules);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** A part's words, with the program's own in place of the defaults. */
export function checkLabels<Words extends Attributes>(defaults: Words, given: Partial<Words> = {}): Words {
  onlyKeys('labels', given, Object.keys(defaults));
  const entries = Object.entries(defaults).map(([name, word]) => {
    const label = given[name] ?? word;
    return [name, typeof label === 'string' ? label : fail(`labels.${name}`, 'a string', label, TypeError)];
  });
  return Object.fromEntries(entries);
}
