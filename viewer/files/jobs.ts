import type { Progress } from './shelf.js';
import type { Jobs, Reply } from './worker.js';

export interface Watch {
  readonly signal: AbortSignal;
  readonly onProgress: Progress;
}

/** Runs a job in a worker of its own. Ending the worker is what stops a parser in mid-file, and frees its memory. */
export function runJob<Name extends keyof Jobs, Result = Awaited<ReturnType<Jobs[Name]>>>(
  name: Name,
  args: Parameters<Jobs[Name]>,
  { signal, onProgress }: Watch,
): Promise<Result> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = ({ message }) =>
      reject(new Error(`the files: ${message ?? 'the reader could not be loaded'}`));
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
      if ('progress' in data) onProgress(...data.progress);
      else if ('result' in data) resolve(data.result);
      else reject(new Error(data.problem));
    };
    worker.postMessage([name, args]);
  }).finally(() => worker.terminate());
}
