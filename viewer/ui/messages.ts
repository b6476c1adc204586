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

type Topic = 'link' | 'photograph' | 'export' | 'path' | 'files';

const notes = new Map<Topic, readonly string[]>();

function showNotes(): void {
  const all = [...new Set([...notes.values()].reverse().flat())];
  find('#notes', HTMLElement).hidden = all.length === 0;
  find('#notes ul', HTMLElement).replaceChildren(...all.map((note) => withText('li', note)));
}

/** Shows what was left out or assumed, in place of the last notes on that topic. The newest come first. */
export function setNotes(topic: Topic, texts: readonly string[] = []): void {
  notes.delete(topic);
  notes.set(topic, texts);
  showNotes();
}

export function clearNotes(): void {
  notes.clear();
  showNotes();
}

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
onPress('#notes button', clearNotes);
