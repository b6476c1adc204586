import type { Camera } from '../../camera/camera.js';
import { ReadonlyCamera, stateOf } from '../../camera/readonly-camera.js';
import type { CameraState } from '../../camera/state.js';
import type { Controls } from '../../controls/controls.js';
import { defineFeature } from '../../controls/define-feature.js';
import type { FeatureContext } from '../../controls/feature.js';
import { cut } from '../../controls/upheavals.js';
import { nonNegative, onlyKeys } from '../../math/checks.js';
import { checkEasing, type Easing } from '../easing.js';
import { CLOCK_ROUNDING, checkControls, isReduced, type Outcome, type TimedOptions } from '../outcome.js';
import { Blend } from './blend.js';
import { OWN_CAMERA, type Shot, stillTake, type Take, takeOf } from './shots.js';

export type { Shot };

export interface ShowOptions extends TimedOptions {
  /** The seconds that the blend takes; 0 cuts. Default 1. */
  duration?: number;
  /** The blend's easing. Default `'easeInOut'`, with which the camera's speed never jumps. */
  easing?: Easing;
  /**
   * Extra seconds before the promise resolves, after the blend. Use it to time a sequence of shots. Default
   * 0.
   */
  hold?: number;
}

/** Shows shots in place of the user's own camera, which keeps running unseen. `createDirector` makes one. */
export interface Director {
  /** The shot that is on screen or being blended to, or `undefined` for the user's own camera. */
  readonly shot: Shot | undefined;
  /**
   * Blends from whatever is on screen to a shot, which then stays until the next `show` or `back`.
   *
   * @returns Resolves to `'finished'`, or to `'interrupted'` by another `show` or `back`, the signal,
   * `controls.stop()`, `dispose`, or a shot that throws.
   * @throws At once, without changing anything, if the shot or an option is not valid.
   */
  show(shot: Shot, options?: ShowOptions): Promise<Outcome>;
  /** Blends back to the user's own camera. The options and the result are those of `show`. */
  back(options?: ShowOptions): Promise<Outcome>;
  /** Cuts to the user's own camera, and ends the director for good. It is safe to call twice. */
  dispose(): void;
}

/** A `show` or a `back` that has not yet resolved. */
interface Cue {
  secondsLeft: number;
  readonly holds: boolean;
  readonly isEssential: boolean;
  settle(outcome: Outcome): void;
}

class ShotDirector implements Director {
  shot: Shot | undefined;
  readonly #controls: Controls;
  #take = OWN_CAMERA;
  #cue?: Cue;
  /** What is on screen, before any shake. */
  readonly #onScreen: CameraState;
  /** The feature is there only while it is needed. */
  #removeFeature?: () => void;
  /** Stops listening to each of the controls that are playing as shots. */
  readonly #rigs = new Map<Controls, () => void>();
  #context!: FeatureContext;
  #isDisposed = false;

  constructor(controls: Controls) {
    this.#controls = controls;
    this.#onScreen = stateOf(controls.camera).clone();
  }

  show(shot: Shot, options: ShowOptions = {}): Promise<Outcome> {
    if (shot === this.#controls) return this.back(options);
    return this.#start(shot, options, (cuts) => takeOf(shot, this.#ownView(), cuts));
  }

  back(options: ShowOptions = {}): Promise<Outcome> {
    return this.#start(undefined, options, () => OWN_CAMERA);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#removeFeature?.();
  }

  /** @internal See `Controls`. */
  get [Symbol.toStringTag](): string {
    return 'Director';
  }

  #ownView(): CameraState {
    const { pipeline } = this.#controls;
    pipeline.sync();
    return pipeline.pending.lasting.clone();
  }

  #start(shot: Shot | undefined, options: ShowOptions, makeTake: (cuts: boolean) => Take): Promise<Outcome> {
    const controls = this.#controls;
    onlyKeys('options', options, ['duration', 'easing', 'hold', 'signal', 'essential']);
    const { duration = 1, easing = 'easeInOut', hold = 0, signal, essential = false } = options;
    nonNegative('duration', duration);
    nonNegative('hold', hold);
    const [ease, cuts] = [checkEasing(easing), isReduced(controls, options)];
    const take = makeTake(cuts);
    if (signal?.aborted || this.#isDisposed || controls.pipeline.isDisposed)
      return Promise.resolve('interrupted');

    this.#settle('interrupted');
    const blend = new Blend(this.#take, take, cuts ? 0 : duration, ease);
    const freeze = () => this.#freeze();
    signal?.addEventListener('abort', freeze);
    const outcome = new Promise<Outcome>((resolve) => {
      this.#cue = {
        secondsLeft: duration + hold,
        holds: hold > 0,
        isEssential: essential,
        settle(result) {
          signal?.removeEventListener('abort', freeze);
          resolve(result);
        },
      };
    });
    this.shot = shot;
    this.#join();
    this.#play(blend);
    this.#context.requestUpdate();
    if (blend.isOver) controls.update(0);
    return outcome;
  }

  #join(): void {
    if (this.#removeFeature) return;
    this.#onScreen.copyFrom(stateOf(this.#controls.camera));
    const feature = defineFeature('director', (_, context) => {
      this.#context = context;
      return {
        stage: 'director',
        // What is under the cursor belongs to the shot, and means nothing to the user's camera.
        holdsTarget: true,
        adjust: (camera, seconds) => this.#adjust(camera, seconds),
        interrupt: (cause) => (cause === 'stop' ? this.#freeze() : undefined),
        dispose: () => {
          this.#removeFeature = this.shot = undefined;
          this.#play(OWN_CAMERA);
          this.#settle('interrupted');
        },
      };
    });
    this.#removeFeature = this.#controls.addFeature(feature);
  }

  #adjust(camera: Camera, seconds: number): boolean {
    const { reducedMotion } = this.#controls;
    const [take, cue] = [this.#take, this.#cue];
    if (reducedMotion && !cue?.isEssential && take instanceof Blend) take.cut();
    try {
      this.#onScreen.copyFrom(take.viewAt({ seconds, own: stateOf(camera), reducedMotion }));
    } catch (error) {
      this.#freeze();
      throw error;
    }
    stateOf(camera).copyFrom(this.#onScreen);
    // A shot may have called for the next one.
    if (take !== this.#take) return true;
    if (take instanceof Blend && take.isOver) this.#play(take.to);
    if (cue) cue.secondsLeft -= seconds;
    // A sequence of held shots keeps its timing, although reduced motion makes its blends cuts.
    if (cue && (cue.holds ? cue.secondsLeft < CLOCK_ROUNDING : take !== this.#take)) this.#settle('finished');
    if (this.#take === OWN_CAMERA && !this.#cue) this.#removeFeature?.();
    return this.#take.isMoving || this.#cue !== undefined;
  }

  /** Holds the picture where it is, as a shot of its own. */
  #freeze(): void {
    this.#settle('interrupted');
    if (this.#take === OWN_CAMERA) return;
    this.shot = new ReadonlyCamera(this.#onScreen).getView();
    this.#play(stillTake(this.#onScreen.clone()));
  }

  #play(take: Take): void {
    this.#take = take;
    const { rigs } = take;
    for (const [rig, unsubscribe] of this.#rigs) {
      if (rigs.includes(rig)) continue;
      unsubscribe();
      this.#rigs.delete(rig);
    }
    const wake = () => this.#context.requestUpdate();
    for (const rig of rigs) {
      if (this.#rigs.has(rig)) continue;
      const subscriptions = [rig.on('wake', wake), rig.camera.onChange(() => rig.active || wake())];
      this.#rigs.set(rig, () => subscriptions.map((unsubscribe) => unsubscribe()));
      // They have not been running, so their camera is put in its place at once.
      cut(rig.pipeline);
    }
  }

  #settle(outcome: Outcome): void {
    this.#cue?.settle(outcome);
    this.#cue = undefined;
  }
}

/**
 * Makes a director, which cuts and blends between cameras, as for a cutscene. The limits and collisions of
 * `controls` do not apply to its shots. While a shot is on screen, input still moves the user's own camera,
 * unseen.
 *
 * @example
 * ```ts
 * const director = createDirector(controls);
 * await director.show({ position: [8, 3, 8], target: [0, 1, 0] }, { duration: 1, hold: 2 });
 * await director.back({ duration: 1 });
 * ```
 */
export function createDirector(controls: Controls): Director {
  checkControls(controls);
  return new ShotDirector(controls);
}
