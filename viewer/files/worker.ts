// Does one slow job, away from the page's thread.
import { exportCameras, exportPath } from './export-cameras.js';
import { pack, transferablesIn } from './packing.js';
import { readPath } from './read-path.js';
import { readScene } from './read-scene.js';
import { type Progress, Shelf, type Source } from './shelf.js';
import type { Request } from './sources.js';

export type Reply<T> = { progress: Parameters<Progress> } | { result: T } | { problem: string };

const reply = (message: Reply<unknown>) => postMessage(message, { transfer: [...transferablesIn(message)] });

let last = { step: '', share: 0 };

const progress: Progress = (step, share) => {
  if (step === last.step && Math.abs((share ?? 0) - last.share) < 0.01) return;
  last = { step, share: share ?? 0 };
  reply({ progress: [step, share] });
};

const JOBS = {
  async open(request: Request) {
    const { object, ...scene } = await readScene(request, progress);
    return { ...scene, packed: pack(object) };
  },
  readPath: (sources: readonly Source[]) => readPath(new Shelf(sources, progress)),
  exportCameras,
  exportPath,
};

export type Jobs = typeof JOBS;

addEventListener('message', async ({ data: [name, args] }: MessageEvent<[keyof Jobs, unknown[]]>) => {
  try {
    reply({ result: await Reflect.apply(JOBS[name], undefined, args) });
  } catch (error) {
    reply({ problem: (error as Error).message });
  }
});
