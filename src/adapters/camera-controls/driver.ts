import { fail, finite } from '../../math/checks.js';
import type { Box } from '../stand-in.js';
import type { CameraControlsEvent } from './events.js';
import type { Model } from './model.js';
import type { Orbit } from './orbit.js';
import { Rig, type Way } from './rig.js';
import type { Spring } from './spring.js';

const DONE = /* @__PURE__ */ Promise.resolve();

/** Makes the calls of `CameraControls` on its model, runs the `Controls` inside, and fires the events of motion. */
export class Driver {
  element?: HTMLElement;
  /** The part of the element that the picture fills: x and y from its bottom left, a width and a height. */
  viewport?: readonly number[];
  /** From the start of a motion until `'rest'`. */
  isActive = false;
  /** Called when updates are needed again. */
  onWake?: () => void;
  #rig?: Rig;
  #isAwake = false;
  /** Whether the controls inside are being woken or run from here. */
  #isDriving = false;
  #rest?: { readonly promise: Promise<void>; readonly resolve: () => void };

  constructor(readonly model: Model) {}

  /** It is made anew after `dispose`. */
  get rig(): Rig {
    if (this.#rig && !this.#rig.pipeline.isDisposed) return this.#rig;
    const rig = new Rig(this.model);
    this.#rig = rig;
    this.measure();
    rig.on('wake', () => {
      this.onWake?.();
      // A program that draws on demand waits for this before it calls `update`.
      if (!this.#isDriving) this.fire('transitionstart');
    });
    // The program may run the controls inside by itself.
    rig.on('change', () => this.#isDriving || this.#announce(rig));
    return rig;
  }

  /** Brings the model up to date with whatever else has moved the camera. */
  catchUp(): void {
    this.drive(() => this.rig.catchUp());
  }

  /** The model's numbers, up to date. */
  get orbit(): Orbit {
    this.catchUp();
    return this.model.orbit;
  }

  /** The same, to be changed. */
  take(way: Way = 'by'): Orbit {
    this.drive(() => this.rig.takeOver(way));
    return this.model.orbit;
  }

  /** Sets off springs that have been given new ends. It resolves when they are at rest. */
  go(springs: readonly Spring[], isEased: boolean, way: Way = 'by'): Promise<void> {
    let gap = 0;
    for (const spring of springs) {
      spring.isSteered = false;
      if (!isEased) spring.land();
      gap = Math.max(gap, spring.gap);
    }
    this.drive(() => this.rig.noteCall(way, isEased));
    if (!isEased || gap < this.model.settings.restThreshold) return DONE;
    this.isActive = true;
    let resolve = () => {};
    this.#rest ??= { promise: new Promise<void>((done) => (resolve = done)), resolve };
    const { promise } = this.#rest;
    this.fire('transitionstart');
    return promise;
  }

  update(delta: number): boolean {
    if (typeof delta !== 'number') fail('delta', 'the seconds since the last update', delta, TypeError);
    // A clock that is fed time stamps may start a little below 0.
    const seconds = Math.max(finite('delta', delta), 0);
    const { rig } = this;
    const wasDriving = this.#isDriving;
    this.#isDriving = true;
    try {
      if (this.model.hasColliders) rig.pipeline.requestUpdate();
      rig.update(seconds);
    } finally {
      this.#isDriving = wasDriving;
    }
    return this.#announce(rig);
  }

  /** Where the picture is in the window. */
  measure(): Box | undefined {
    const { element, viewport, rig } = this;
    if (!element) return undefined;
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y, across, down] = viewport ?? [0, 0, width, height];
    this.drive(() => {
      rig.fitHeight(down);
      rig.watchPreference(element);
    });
    return { left: left + x, top: top + height - down - y, width: across, height: down };
  }

  dispose(): void {
    this.drive(() => {
      if (this.#rig?.pipeline.isDisposed === false) this.#rig.catchUp();
      this.#rig?.dispose();
    });
  }

  fire(type: CameraControlsEvent): void {
    this.model.settings.dispatchEvent({ type });
  }

  /** Runs what may wake the controls inside, which is then no news. */
  drive(run: () => void): void {
    const wasDriving = this.#isDriving;
    this.#isDriving = true;
    try {
      run();
    } finally {
      this.#isDriving = wasDriving;
    }
  }

  #announce(rig: Rig): boolean {
    const [wasAwake, isAwake] = [this.#isAwake, rig.takeNews() || rig.hasWorked || rig.isUnderWay];
    const isNearRest = rig.gap < this.model.settings.restThreshold && !rig.isUnderWay;
    this.#isAwake = isAwake;
    if (isAwake && !wasAwake) {
      this.isActive = true;
      this.fire('wake');
    }
    if (isAwake) this.fire('update');
    if (isAwake ? wasAwake && isNearRest && this.isActive && this.#isStill() : this.#rest) {
      this.#settle();
      this.fire('rest');
    }
    if (wasAwake && !isAwake) {
      this.isActive = false;
      this.fire('sleep');
    }
    return isAwake;
  }

  /** A listener of this update may have begun a new transition. */
  #isStill(): boolean {
    return this.model.gap < this.model.settings.restThreshold;
  }

  #settle(): void {
    this.isActive = false;
    this.#rest?.resolve();
    this.#rest = undefined;
  }
}
