import type { Progress } from '../files/shelf.js';
import { find, onPress } from './elements.js';

const card = find('#busy', HTMLElement);
const bar = find('#busy progress', HTMLProgressElement);
let running: AbortController | undefined;

const onProgress: Progress = (step, share) => {
  find('#busy label', HTMLElement).textContent = step;
  if (share === undefined) bar.removeAttribute('value');
  else bar.value = share;
};

export const isBusy = (): boolean => running !== undefined;

/**
 * Shows a job's progress, with a button that cancels it. So does the next job.
 *
 * @returns Nothing if it was cancelled.
 */
export async function whileBusy<T>(
  step: string,
  job: (watch: { signal: AbortSignal; onProgress: Progress }) => Promise<T>,
): Promise<T | undefined> {
  running?.abort();
  const own = new AbortController();
  running = own;
  onProgress(step);
  card.hidden = false;
  try {
    return await job({ signal: own.signal, onProgress });
  } catch (error) {
    if (!own.signal.aborted) throw error;
    return undefined;
  } finally {
    if (running === own) running = undefined;
    card.hidden = !running;
  }
}

onPress('#busy button', () => running?.abort());
