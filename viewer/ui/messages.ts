import { find, onPress } from './elements.js';

const box = find('#problem', HTMLElement);

export function setStatus(text: string): void {
  find('#status', HTMLElement).textContent = text;
}

/** Shows a problem, or with none takes the last one away. */
export function setProblem(text = ''): void {
  box.hidden = !text;
  find('[role=alert]', HTMLElement).textContent = text;
}

export function report(what: string, error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  setProblem(`${what}: ${cause.replace(/^THREE\.\w+: |\.$/g, '')}.`);
}

onPress(find('#problem button', HTMLElement), () => setProblem());
