/** The element that the page is known to have. */
export function find<T extends Element>(selector: string, kind: new () => T): T {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

/** An element that holds text, which is never read as markup. */
export const withText = <K extends keyof HTMLElementTagNameMap>(tag: K, textContent: string) =>
  Object.assign(document.createElement(tag), { textContent });

/** Runs an action on a click, then hands the keys back to the view. */
export function onPress(button: HTMLElement, action: () => void): void {
  button.addEventListener('click', () => {
    action();
    find('#view', HTMLElement).focus();
  });
}
