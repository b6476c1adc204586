/** The element that the page is known to have. */
export function find<T extends Element>(selector: string, kind: new () => T): T {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

export const buttonsIn = (group: string): HTMLButtonElement[] => [
  ...document.querySelectorAll<HTMLButtonElement>(`${group} button`),
];

/** An element that holds text, which is never read as markup. */
export const withText = <K extends keyof HTMLElementTagNameMap>(tag: K, textContent: string) =>
  Object.assign(document.createElement(tag), { textContent });

export function filledSelect(selector: string, names: readonly string[]): HTMLSelectElement {
  const select = find(selector, HTMLSelectElement);
  select.append(...names.map((name) => new Option(name)));
  return select;
}

export function svg(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Runs an action on a press. A click hands the keys back to the view; someone who tabs keeps their place. */
export function onPress(button: HTMLElement | string, action: () => void): void {
  (typeof button === 'string' ? find(button, HTMLElement) : button).addEventListener(
    'click',
    ({ detail }) => {
      action();
      if (detail > 0) find('#view', HTMLElement).focus({ focusVisible: false });
    },
  );
}

/** Runs the action for a character typed in the view, or in another element. */
export function onShortcut(actions: Record<string, () => void>, within = '#view'): void {
  find(within, HTMLElement).addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
    (actions[event.key.toLowerCase()] ?? actions[event.code])?.();
  });
}

export function download(name: string, data: Blob): void {
  const href = URL.createObjectURL(data);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
