import type { Camera } from '../camera/camera.js';
import { EVERYTHING, NOTHING, overlap, type Parts } from '../camera/parts.js';
import { stateOf, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { Listeners } from '../math/listeners.js';
import type { Region } from '../math/types.js';
import { Activity } from './activity.js';
import { CameraWrites } from './camera-writes.js';
import type { Velocities } from './feature.js';
import type { FeatureList } from './feature-list.js';
import type { Globe } from './globe.js';
import { Goal, type Rules } from './goal.js';
import { InputSource } from './input-source.js';
import { type DragCommand, isBodyIn, type Mode, type Rates } from './mode.js';
import { MoverLog } from './mover.js';
import { Pending } from './pending.js';
import { type Picker, Picking } from './picking.js';
import { type Clock, DEFAULT_HALF_LIFE, LONGEST_UPDATE } from './smoothing.js';
import type { Cause, Source } from './source.js';

/** An engine's camera, which an adapter keeps the same as ours. */
export interface Mirror {
  /** Brings in what the program has written to it. */
  read(): void;
  write(): void;
}

/** Held input can curve the goal's path, which smoothing takes as straight within a slice. */
const SLICES_A_SECOND = 120;

/**
 * What `Controls` runs, with no argument checks.
 *
 *     source -> goal -> constrain -> smoothing -> adjust -> camera
 */
export class Pipeline implements Rules {
  readonly pending: Pending;
  readonly goal: Goal;
  readonly input: InputSource;
  /** What has the goal: the input, unless a timed move or a path has taken it. */
  source: Source;
  /** Nothing while there are none. */
  features?: FeatureList;
  /** Left by a timed move that has just finished, for following to take over. */
  landing?: Velocities;
  mirror?: Mirror;
  /** Where an engine draws, if not on the whole element. */
  region?: Region;
  readonly picking: Picking;
  readonly activity = new Activity();
  readonly mover: MoverLog;
  readonly clock: Clock = { seconds: 0, halfLife: DEFAULT_HALF_LIFE };
  /** Called when the mode, `enabled`, `region` or `isDisposed` changes. */
  readonly settingsWatch = new Listeners();
  readonly initialView: View;
  isDisposed = false;
  isUpdating = false;
  wasBody = false;
  #isUpdateDue = false;
  readonly #writes: CameraWrites;

  constructor(
    readonly camera: Camera,
    mode: Mode,
    readonly globe?: Globe,
  ) {
    globe?.rules.mount(camera, isBodyIn(mode));
    this.initialView = camera.getView();
    this.pending = this.createPending();
    this.goal = new Goal(camera, this.pending, this);
    this.source = this.input = new InputSource(this.goal, mode);
    this.picking = new Picking(camera, globe?.pick);
    this.mover = new MoverLog(this.pending, this.activity);
    this.#writes = new CameraWrites(camera);
  }

  get mode(): Mode {
    return this.input.mode;
  }

  get isBody(): boolean {
    return isBodyIn(this.mode);
  }

  get playing(): Parts | undefined {
    return this.source.parts;
  }

  get isActive(): boolean {
    if (this.isDisposed) return false;
    if (this.pending.isMoving || this.#isUpdateDue || this.source.isActive) return true;
    if (this.input.isActive || this.input.isEntering) return true;
    return !!this.features && (this.#writes.hasOutsideWrite || this.features.needsUpdates);
  }

  /** A new one, at rest where the camera is. */
  createPending(): Pending {
    const state = stateOf(this.camera).clone();
    return this.globe?.rules.createPending(state) ?? new Pending(state);
  }

  // What happens between updates.

  /**
   * Takes over an outside write, if there was one.
   *
   * @param isCarried Whether the camera was only carried along by its parent, which cancels nothing.
   */
  sync(isCarried = false): void {
    this.mirror?.read();
    if (this.#writes.hasOutsideWrite) this.#adoptWrite(isCarried);
  }

  #adoptWrite(isCarried: boolean): void {
    const { pending } = this;
    const write = pending.edit((smoothed) => this.#writes.adopt(smoothed));
    if (this.features) this.#isUpdateDue = true;
    if (!isCarried && overlap(write, EVERYTHING)) {
      // A held drag or key goes on moving what it was moving.
      pending.drop(write, this.goal.drag || this.input.rates.isDriving ? pending.gestureParts : NOTHING);
      this.mover.last = 'write';
      if (!pending.isMoving) this.mover.ofMotion = this.features ? 'write' : 'code';
      this.interrupt('write', write);
    }
    if (write.settings) this.features?.reconfigure();
  }

  /** Call before a command moves the goal. */
  beginCommand(): void {
    if (this.features?.isInHook) return;
    this.takeOver();
    this.pending.isGradual = this.goal.drag !== undefined;
  }

  /** Call after it. */
  endCommand(): void {
    this.features?.constrain(this.goal);
    if (this.features?.isInHook) return;
    this.mover.note();
    // Even a command that a limit refused is followed by 'rest', for which a program may wait.
    this.pending.isMoving = true;
    this.wake();
  }

  /** Runs one of the commands that a drag is made of. */
  step(command: DragCommand, x: number, y: number): void {
    this.beginCommand();
    this.input.step(command, x, y);
    if (this.goal.drag && !this.features?.isInHook) this.features?.dragged(command, x, y);
    this.endCommand();
  }

  /** Gives the goal to input. */
  takeOver(): void {
    this.sync();
    this.interrupt('command', EVERYTHING);
  }

  /** Holds rates on behalf of a device, or with none lets go of them. */
  drive(device: unknown, rates?: Rates): void {
    const held = this.input.rates;
    this.sync();
    held.set(device, rates);
    if (held.isDriving) this.takeOver();
    this.setGesture('drive', held.isDriving);
  }

  setGesture(device: unknown, isOn: boolean): void {
    if (!this.activity.isSteering) this.pending.beginGesture();
    // No updates need come before the next gesture, to age what this one picked.
    if (device === 'wheel' && !isOn) this.picking.forget();
    try {
      this.activity.setGesture(device, isOn);
    } finally {
      this.wake();
      this.rest();
    }
  }

  setMode(mode: Mode): void {
    this.sync();
    if (!this.input.isEntering) this.wasBody = this.isBody;
    this.input.mode = mode;
    this.input.isEntering = true;
    this.pending.isGradual = false;
    this.features?.reconfigure();
    this.#enterMode();
    this.#announceSettings();
  }

  /** On a globe the pick is the terrain too, which the camera may now be under. Nothing is interrupted. */
  setPick(pick?: Picker): void {
    this.picking.pick = pick;
    if (!this.globe || !this.features) return;
    this.sync();
    this.features.reconfigure();
    if (!this.playing) this.features.constrain(this.goal);
    this.wake();
  }

  /** Call after a change to `enabled` or `reducedMotion`. */
  reconfigure(): void {
    this.sync();
    this.features?.reconfigure();
    this.#announceSettings();
  }

  #announceSettings(): void {
    this.settingsWatch.call();
    this.wake();
  }

  #enterMode(): void {
    if (this.playing) return;
    this.pending.isGradual = false;
    const { stepCount } = this.pending;
    this.input.enter();
    if (this.pending.stepCount !== stepCount) this.mover.note();
    // As after a command, 'rest' follows although there may be nothing to do.
    if (this.mode.enter) this.pending.isMoving = true;
    this.features?.constrain(this.goal);
  }

  /** Ends all motion. */
  stop(): void {
    this.sync();
    this.interrupt('stop', EVERYTHING);
    this.pending.drop(EVERYTHING);
    this.input.rates.clear();
    this.setGesture('drive', false);
  }

  // The frame loop.

  requestUpdate(): void {
    this.#isUpdateDue = true;
    this.wake();
  }

  /** Tells frame loops to start, if there is now something to do. */
  wake(): void {
    if (!this.activity.isAwake && !this.isUpdating && !this.features?.isInHook && this.isActive)
      this.activity.wake();
  }

  /** Tells of rest, if there is now nothing left to do. */
  rest(): void {
    if (!this.isUpdating && !this.isActive) this.#fallAsleep();
  }

  #fallAsleep(): void {
    if (this.isDisposed) return;
    this.mover.ofMotion = 'code';
    this.activity.rest();
  }

  update(elapsed: number): boolean {
    if (this.isDisposed || this.isUpdating) return false;
    this.sync();
    this.picking.age(elapsed);
    if (elapsed > 0) this.landing = undefined;
    const { isAwake, wasResting } = this.activity;
    const isIdle = !isAwake && !this.isActive;
    if (isIdle && (!this.features || this.features.skipsIdle)) return false;
    if (elapsed <= LONGEST_UPDATE) return this.#run(elapsed, isIdle);
    return this.#run(wasResting ? 0 : LONGEST_UPDATE, isIdle);
  }

  /** @param isIdle Even then the features are called, since what they read may have changed. */
  #run(seconds: number, isIdle: boolean): boolean {
    let view: CameraState;
    this.isUpdating = true;
    this.#isUpdateDue = false;
    try {
      if (!isIdle || this.features?.canAdvance) this.#advance(seconds);
      view = this.features?.adjust(this.pending.smoothed, seconds) ?? this.pending.smoothed;
    } catch (error) {
      // A frame loop that now goes to sleep has to be woken again later.
      this.isUpdating = false;
      this.rest();
      throw error;
    }
    this.isUpdating = false;
    if (!this.#writes.hasOutsideWrite) return this.#publish(view);
    // A hook has written to the camera itself, and that wins as any outside write does.
    this.sync();
    return this.#publish(this.pending.smoothed);
  }

  /** Lets the source and the features move the goal, and smooths toward it. */
  #advance(seconds: number): void {
    const { clock, pending } = this;
    this.#handBack();
    if (this.input.rates.isDriving) this.interrupt('command', EVERYTHING);
    if (this.input.isEntering) this.#enterMode();
    this.source.prepare?.(seconds);
    const isFed = this.source.isActive || this.features?.isAdvancing;
    // A drag's steps belong to the whole update.
    const slices = isFed && !pending.hasGradualSteps ? Math.ceil(seconds * SLICES_A_SECOND - 1e-9) || 1 : 1;
    clock.seconds = seconds / slices;
    for (let i = 0; i < slices; i++) this.#advanceSlice(clock);
    pending.isGradual = false;
  }

  #advanceSlice(clock: Clock): void {
    const { pending } = this;
    const stepsBefore = pending.stepCount;
    pending.isGradual = true;
    this.mover.knownSteps = stepsBefore;
    if (this.features?.canAdvance) this.features.advance(this.goal, clock);
    if (this.input.rates.isDriving || pending.stepCount !== this.mover.knownSteps) this.mover.note();
    if (this.source.isActive) this.source.advance(clock.seconds);
    if (pending.stepCount !== stepsBefore && !this.playing) this.features?.constrain(this.goal);
    pending.advance(clock);
  }

  /** Gives the view to the camera. Listeners come last, when the state is whole, so they may throw or issue commands. */
  #publish(view: CameraState): boolean {
    const { activity } = this;
    const hasChanged = this.#writes.write(view);
    if (hasChanged) {
      activity.isAwake = true;
      this.mover.last = this.mover.ofMotion;
      if (!this.playing) this.input.settleAgain();
    }
    this.#handBack();
    try {
      if (hasChanged) this.#announce();
    } finally {
      activity.wasResting = false;
      if (this.isActive) activity.isAwake = true;
      else this.#fallAsleep();
    }
    return hasChanged;
  }

  #announce(): void {
    try {
      this.camera.watch.announce();
    } finally {
      this.mirror?.write();
      this.activity.events.change.call();
    }
  }

  interrupt(cause: Cause, parts: Parts): void {
    this.input.interrupt(cause);
    if (this.playing) this.source.interrupt(cause, parts);
    this.#handBack();
    this.features?.interrupt(cause, parts);
  }

  #handBack(): void {
    if (!this.source.isActive) this.source = this.input;
  }
}
