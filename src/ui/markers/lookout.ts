// Finds which markers something hides. A pick may cost more than a frame, so they take turns.
import type { Controls } from '../../controls/controls.js';
import { dot, minus, times } from '../../math/tuples.js';
import type { Vec3 } from '../../math/types.js';
import { viewHeight } from '../../queries/measures.js';
import { pickRay } from '../../queries/project.js';
import { findSurface } from '../surface.js';
import type { Marker } from './marker.js';

/** For one frame: the most picks, the milliseconds after which no more begin, and the most late answers to await. */
const MOVING = { picks: 4, time: 2, awaited: 1 };
const RESTING = { picks: 32, time: 6, awaited: 8 };
/** Milliseconds for which a late answer is awaited, and between two slow picks while the camera moves by itself. */
const PATIENCE = 1000;
/**
 * How far before a marker a hit may be and still count as its own surface, in pixels at the marker's depth. A late
 * pick reads the middle of a whole pixel, which on a slanting surface is much nearer or farther.
 */
const [SLACK, LATE_SLACK] = [4, 12];

export class Lookout {
  /** Those that have not been looked at since the last change, the longest wait first. */
  readonly #queue = new Set<Marker>();
  /** When each pick that has not been answered was made. */
  readonly #awaited = new Map<number, number>();
  #count = 0;
  #frame: number;
  /** When the last pick ended, and how long it took. */
  #last = { end: 0, cost: 0 };
  #drag?: { readonly drag: object; readonly since: number };

  constructor(readonly controls: Controls) {
    // An engine places its meshes when it first draws them, so the first look waits for that.
    this.#frame = requestAnimationFrame(() => {
      this.#frame = requestAnimationFrame(this.#work);
    });
  }

  ask(marker: Marker): void {
    this.#queue.add(marker);
    this.#frame ||= requestAnimationFrame(this.#work);
  }

  forget(marker: Marker): void {
    this.#queue.delete(marker);
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
  }

  readonly #work = (): void => {
    this.#frame = 0;
    const start = performance.now();
    const budget = this.controls.active || this.controls.pipeline.activity.isSteering ? MOVING : RESTING;
    for (const [number, time] of this.#awaited) if (start > time + PATIENCE) this.#awaited.delete(number);
    let picks = this.#mustWait(start, budget) ? 0 : budget.picks;
    try {
      for (const marker of this.#queue) {
        if (picks-- <= 0 || this.#awaited.size >= budget.awaited || this.#last.end > start + budget.time)
          break;
        this.#queue.delete(marker);
        this.#lookAt(marker);
      }
    } finally {
      if (this.#queue.size > 0) this.#frame ||= requestAnimationFrame(this.#work);
    }
  };

  /** The user's own picks come first, and a slow pick would make a drag stutter. */
  #mustWait(now: number, budget: typeof MOVING): boolean {
    const { picking, goal, activity } = this.controls.pipeline;
    const { drag } = goal;
    if (drag && drag !== this.#drag?.drag) this.#drag = { drag, since: now };
    const isGrabbing = picking.isLate && drag && !drag.point && now < (this.#drag?.since ?? 0) + PATIENCE;
    const isSlow = budget === MOVING && this.#last.cost > RESTING.time;
    return (
      isGrabbing || picking.isWaiting || (isSlow && (activity.isSteering || now < this.#last.end + PATIENCE))
    );
  }

  #lookAt(marker: Marker): void {
    const { camera } = this.controls;
    const [x, y, depth] = marker.pixel;
    const { point, normal } = marker as { point: Vec3; normal?: Vec3 };
    const pixelSize = viewHeight(camera, depth) / camera.viewport[1];
    const towardEye = times(pickRay(camera, x, y).direction, -1);
    const [number, start] = [++this.#count, performance.now()];
    this.#awaited.set(number, start);
    findSurface(this.controls, [x, y], (hit, isLate) => {
      this.#awaited.delete(number);
      if (number < marker.answered) return;
      const slack = pixelSize * (isLate && !normal ? LATE_SLACK : SLACK);
      marker.answered = number;
      marker.isBlocked = !!hit && dot(minus(hit, point), normal ?? towardEye) > slack;
      marker.showState();
    });
    const end = performance.now();
    this.#last = { end, cost: end - start };
  }
}
