import { find, onPress, withText } from './elements.js';

export function setStatus(text: string): void {
  find('#status', HTMLElement).textContent = text;
}

/** Shows a problem, or with none takes the last one away. */
export function setProblem(text = ''): void {
  find('#problem', HTMLElement).hidden = !text;
  find('[role=alert]', HTMLElement).textContent = text;
}

export const causeOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/\.*$/, '.');

export const report = (what: string, error: unknown): void => setProblem(`${what}: ${causeOf(error)}`);

/** Shows what was left out or assumed, or with none takes the last notes away. */
export function setNotes(notes: readonly string[] = []): void {
  find('#notes', HTMLElement).hidden = notes.length === 0;
  find('#notes ul', HTMLElement).replaceChildren(...notes.map((note) => withText('li', note)));
}

export const addNote = (note: string): void =>
  setNotes([note, ...[...document.querySelectorAll('#notes li')].map((item) => item.textContent)]);

/** Copies a text, and says so on the button for a moment. */
export async function copy(text: string, button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    button.classList.add('done');
    setTimeout(() => button.classList.remove('done'), 1500);
  } catch (error) {
    report('Could not copy', error);
  }
}

onPress('#problem button', () => setProblem());
onPress('#notes button', () => setNotes());
