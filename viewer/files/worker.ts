// Does one slow job, away from the page's thread.
import type { ReadOptions } from 'eyepoint/formats';
import { exportCameras } from './camera-files.js';
import { pack, transferablesIn } from './packing.js';
import { readScene } from './read-scene.js';
import { type Progress, Shelf, type Source } from './shelf.js';

export type Reply<T> = { progress: Parameters<Progress> } | { result: T } | { problem: string };

const reply = (message: Reply<unknown>) => postMessage(message, { transfer: [...transferablesIn(message)] });

let last = { step: '', share: 0 };

const progress: Progress = (step, share) => {
  if (step === last.step && Math.abs((share ?? 0) - last.share) < 0.01) return;
  last = { step, share: share ?? 0 };
  reply({ progress: [step, share] });
};

const JOBS = {
  async open(sources: readonly Source[], options: ReadOptions) {
    const shelf = new Shelf(sources, progress);
    const { object, ...scene } = await readScene(shelf, options);
    return { ...scene, packed: pack(object), notes: shelf.notes };
  },
  exportCameras,
};

export type Jobs = typeof JOBS;

addEventListener('message', async ({ data: [name, args] }: MessageEvent<[keyof Jobs, unknown[]]>) => {
  try {
    reply({ result: await Reflect.apply(JOBS[name], undefined, args) });
  } catch (error) {
    reply({ problem: (error as Error).message });
  }
});
