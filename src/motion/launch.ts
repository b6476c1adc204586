import type { ShotPivot } from '../camera/ground.js';
import { changedParts, type Parts, union } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { FrameRecord } from '../controls/frame-record.js';
import type { Script } from './script.js';
import {
  gapBetween,
  LOG_SIZE,
  mapFrom,
  numbersOf,
  onMap,
  poseAs,
  unwind,
  type ViewNumbers,
} from './view-numbers.js';

/** The most seconds for which a move runs on as the camera was going. */
const LONGEST = 1;
/** Radians, or view heights, that the camera would cover in that time. A faster one is braked sooner. */
const FARTHEST = 3;
/** The same a second. A slower camera is as good as still. */
const STILL = 1e-3;

/** The motion that a camera has as a timed move begins. The move takes it over, and lets it die away. */
export class Launch {
  readonly #parts: Parts;
  readonly #changesDistance: boolean;
  readonly #rates: ViewNumbers;

  /** Nothing if the camera is still. */
  static of(
    { earlier, previous, seconds }: FrameRecord,
    pivot: ShotPivot,
    duration: number,
  ): Launch | undefined {
    const [from, to] = [stateOf(earlier), stateOf(previous)];
    const speed = seconds > 0 && from.ground === to.ground ? gapBetween(from, to) / seconds : 0;
    if (speed < STILL || duration === 0) return undefined;
    return new Launch(from, to, seconds, pivot, Math.min(duration, LONGEST, FARTHEST / speed));
  }

  private constructor(
    from: CameraState,
    to: CameraState,
    seconds: number,
    readonly pivot: ShotPivot,
    readonly duration: number,
  ) {
    const map = mapFrom(to, pivot);
    const [before, now] = [from, to].map((state) => numbersOf(onMap(state, map), pivot));
    unwind(before, now);
    this.#rates = now.map((value, i) => (i < LOG_SIZE ? (value - before[i]) / seconds : 0));
    this.#parts = { ...changedParts(from, to), lens: false };
    this.#changesDistance = from.distance !== to.distance;
  }

  /** The script with this motion at its start. */
  lead(script: Script): Script {
    return {
      ...script,
      parts: union(script.parts, this.#parts),
      setsDistance: script.setsDistance || this.#changesDistance,
      viewAt: (time) => this.#added(script.viewAt(time), time),
    };
  }

  #added(scripted: CameraState, time: number): CameraState {
    if (time <= 0 || time >= this.duration) return scripted;
    const view = scripted.clone();
    const reach = time * (1 - time / this.duration) ** 2;
    const map = mapFrom(view, this.pivot);
    map?.flatten(view);
    const numbers = numbersOf(view, this.pivot).map((value, i) => value + this.#rates[i] * reach);
    poseAs(view, numbers, this.pivot);
    map?.bend(view);
    return view;
  }
}
