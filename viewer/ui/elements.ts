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

export const focusView = (): void => find('#view', HTMLElement).focus();

/** Runs an action on a press. A click hands the keys back to the view; someone who tabs keeps their place. */
export function onPress(button: HTMLElement | string, action: () => void): void {
  (typeof button === 'string' ? find(button, HTMLElement) : button).addEventListener(
    'click',
    ({ detail }) => {
      action();
      if (detail > 0) focusView();
    },
  );
}

/** Runs the action for a character typed in the view. */
export function onShortcut(actions: Record<string, () => void>): void {
  find('#view', HTMLElement).addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
    (actions[event.key.toLowerCase()] ?? actions[event.code])?.();
  });
}

/** Runs an action on the files that are chosen in an input. */
export function onChoose(selector: string, action: (files: File[]) => void): void {
  const input = find(selector, HTMLInputElement);
  input.addEventListener('change', () => {
    if (input.files?.length) action([...input.files]);
    // Or choosing the same file again, after mending it, would do nothing.
    input.value = '';
  });
}

/** The width and height in a field, if it holds such. Otherwise the browser says what is wrong. */
export function sizeIn(field: HTMLInputElement): [number, number] | undefined {
  const [width, height] = field.value.match(/\d+/g)?.map(Number) ?? [];
  return field.reportValidity() ? [width, height] : undefined;
}

export function download(name: string, data: Blob): void {
  const href = URL.createObjectURL(data);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
