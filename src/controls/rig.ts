import type { Camera } from '../camera/camera.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import type { Vector } from '../math/arithmetic.js';
import { Listeners } from '../math/listeners.js';
import { Goal } from './goal.js';
import { HeldRates } from './held-rates.js';
import { type Cause, type DragCommand, HookList } from './hooks.js';
import type { Mode, Rates } from './mode.js';
import { adoptWrites } from './outside-writes.js';
import { EVERYTHING, ORIENTATION, Pending } from './pending.js';
import type { Clock } from './smoothing.js';

/** Seconds. A longer update is a stall or a sleep, and not time that the user saw pass. */
export const LONGEST_UPDATE = 0.25;
/** Held input can curve the goal's path, which smoothing takes as straight within a slice. */
const SLICES_A_SECOND = 120;

/**
 * The pipeline behind `Controls`, with no argument checks. Features, timed moves and devices work on this.
 *
 *     commands -> mode or timed move -> limits -> smoothing -> collisions -> camera
 */
export class Rig {
  /** The smoothed pose, before collisions and shake displace it. */
  readonly current: CameraState;
  /** What the camera is given. */
  readonly shown: CameraState;
  /** The camera as it was when the controls were made. */
  readonly initial: CameraState;
  readonly pending: Pending;
  readonly goal: Goal;
  readonly hooks = new HookList();
  readonly rates = new HeldRates();
  readonly clock: Clock = { seconds: 0.5, halfLife: 0.05 };
  readonly events = {
    start: new Listeners(),
    end: new Listeners(),
    wake: new Listeners(),
    change: new Listeners(),
    rest: new Listeners(),
  };
  /** Called when the mode, `enabled` or `isDisposed` changes. */
  readonly settingsWatch = new Listeners();
  /** The sources of the gestures under way. */
  readonly gestures = new Set<unknown>();
  /** The parts of the camera that a timed move has, in place of the mode. */
  playing = 0;
  /** The same, as the last update began. */
  played = 0;
  /** Whether the mode is still to be entered. */
  isEntering = false;
  reducedMotion = false;
  isDisposed = false;
  /** Lets an adapter bring in what the program wrote to an engine's camera. */
  readSource?: () => void;

  readonly #worldUp: Vector;
  #seenRevision: number;
  #isAwake = false;
  #wasResting = true;
  #isSettling: boolean;

  constructor(
    readonly camera: Camera,
    public mode: Mode,
  ) {
    const state = stateOf(camera);
    this.current = state.twin();
    this.shown = state.twin();
    this.initial = state.twin();
    this.pending = new Pending(this.current);
    this.goal = new Goal(camera, this.pending, this.hooks);
    this.#worldUp = state.ground.up.slice();
    this.#seenRevision = camera.watch.revision;
    this.#isSettling = mode.settle !== undefined;
  }

  get isActive(): boolean {
    const { pending } = this;
    if (this.isDisposed) return false;
    const hasUnseenWrite = this.hooks.all.length > 0 && this.camera.watch.revision !== this.#seenRevision;
    return pending.isMoving || pending.needsShowing || this.isEntering || hasUnseenWrite || this.#isFed();
  }

  /**
   * Takes over an outside write, if there was one.
   *
   * @param isCarried Whether the camera was only carried along by its parent, which cancels nothing.
   */
  sync(isCarried = false): void {
    this.readSource?.();
    if (this.camera.watch.revision !== this.#seenRevision) this.#adopt(isCarried);
  }

  #adopt(isCarried: boolean): void {
    const { camera, pending } = this;
    this.#seenRevision = camera.watch.revision;
    const written = adoptWrites(stateOf(camera), this.shown, this.current, this.#worldUp);
    const parts = isCarried ? 0 : written;
    if (this.hooks.all.length > 0) pending.needsShowing = true;
    if (written & ORIENTATION) this.goal.isLevel = false;
    pending.drop(parts, this.goal.drag || this.rates.isDriving ? pending.spreadParts : 0);
    if (!parts) return;
    this.#isSettling = false;
    this.interrupt('write', parts);
  }

  interrupt(cause: Cause = 'input', parts = EVERYTHING): void {
    const hooks = this.hooks.all;
    for (let i = 0; i < hooks.length; i++) hooks[i].interrupt?.(parts, cause);
  }

  /** Call before a command moves the goal. */
  beginCommand(): void {
    this.sync();
    this.interrupt();
    this.pending.spreads = this.goal.drag !== undefined;
  }

  /** Call after it. */
  endCommand(): void {
    this.constrain();
    this.wake();
  }

  /** Gives a step to the mode. */
  step(command: DragCommand, step: Float64Array): void {
    const { mode, goal } = this;
    const method = command === 'orbit' ? mode.orbit : mode[command];
    if (method) method.call(mode, goal, step[0], step[1]);
    else if (command === 'orbit') goal.orbitBy(step);
    else goal[command](step[0], step[1]);
  }

  /** Holds rates on behalf of a source, or with none lets go of them. */
  drive(source: unknown, rates?: Rates): void {
    this.sync();
    this.rates.set(source, rates);
    if (this.rates.isDriving) this.interrupt();
    try {
      this.setGesture('drive', this.rates.isDriving);
    } finally {
      this.wake();
      this.rest();
    }
  }

  constrain(): void {
    const hooks = this.hooks.all;
    for (let i = 0; i < hooks.length; i++) hooks[i].constrain?.(this.pending);
  }

  /** Enters the mode, unless that has to wait for the end of a timed move. */
  enterMode(): void {
    this.isEntering = this.playing !== 0;
    if (this.isEntering) return;
    this.pending.spreads = this.goal.isLevel = false;
    this.mode.enter?.(this.goal);
    this.#isSettling = this.mode.settle !== undefined;
    this.constrain();
  }

  /** Ends all motion but what is held. */
  halt(cause: Cause): void {
    this.sync();
    this.interrupt(cause);
    this.pending.drop(EVERYTHING);
    this.goal.isLevel = this.#isSettling = false;
  }

  /** Notes that a source has begun or ended a gesture. Overlapping gestures count as one. */
  setGesture(source: unknown, isOn: boolean): void {
    const { gestures } = this;
    const wasOn = gestures.size > 0;
    if (isOn) gestures.add(source);
    else gestures.delete(source);
    if (!wasOn) this.pending.spreadParts = 0;
    if (wasOn !== gestures.size > 0) this.events[isOn ? 'start' : 'end'].call();
  }

  /** Tells frame loops to start, if there is now something to do. */
  wake(): void {
    if (this.#isAwake || !this.isActive) return;
    this.#isAwake = true;
    this.events.wake.call();
  }

  /** Tells of rest, if there is now nothing left to do. */
  rest(): void {
    if (this.isActive) return;
    this.#wasResting = true;
    if (!this.#isAwake) return;
    this.#isAwake = false;
    this.events.rest.call();
  }

  update(elapsed: number): boolean {
    if (this.isDisposed) return false;
    this.sync();
    if (!this.#isAwake && this.hooks.all.length === 0 && !this.isActive) return false;
    const { clock, pending, shown } = this;
    const seconds = elapsed <= LONGEST_UPDATE ? elapsed : this.#wasResting ? 0 : LONGEST_UPDATE;
    if (this.isEntering) this.enterMode();

    this.played = this.playing;
    clock.seconds = seconds;
    if (this.#isFed()) this.#advanceInSlices();
    else pending.advance(clock);

    shown.copyView(this.current);
    pending.needsShowing = false;
    const hooks = this.hooks.all;
    for (let i = 0; i < hooks.length; i++) hooks[i].displace?.(seconds);
    return this.#publish();
  }

  #advanceInSlices(): void {
    const { clock, pending } = this;
    const slices = pending.hasSpread ? 1 : Math.ceil(clock.seconds * SLICES_A_SECOND - 1e-9) || 1;
    clock.seconds /= slices;
    for (let i = 0; i < slices; i++) {
      this.#feed();
      pending.advance(clock);
    }
  }

  /** Whether something moves the goal as time passes. */
  #isFed(): boolean {
    const hooks = this.hooks.all;
    for (let i = 0; i < hooks.length; i++) if (hooks[i].isBusy?.()) return true;
    return this.rates.isDriving || this.#isSettling;
  }

  #feed(): void {
    const { mode, goal, pending, rates } = this;
    const { seconds } = this.clock;
    pending.spreads = true;
    if (rates.isDriving) {
      this.interrupt();
      mode.drive?.(goal, rates.sum, seconds);
    }
    for (const hooks of this.hooks.all) hooks.feed?.(seconds);
    const settles = !this.playing && (rates.isDriving || this.#isSettling);
    this.#isSettling = settles && mode.settle?.(goal, rates.sum, seconds) === true;
    if (pending.hasSpread) this.constrain();
  }

  /** Listeners come last, when the state is whole, so they may throw or issue commands. */
  #publish(): boolean {
    const { watch } = this.camera;
    stateOf(this.camera).copyView(this.shown);
    const changed = watch.findChange();
    if (changed) {
      this.#isAwake = true;
      if (this.mode.settle && !this.played) this.#isSettling = true;
      this.#seenRevision = watch.revision + 1;
    }
    try {
      try {
        if (changed) watch.announce();
      } finally {
        if (changed) this.events.change.call();
      }
    } finally {
      this.#wasResting = false;
      if (this.isActive) this.#isAwake = true;
      else this.rest();
    }
    return changed;
  }
}
