import type { Camera } from '../camera/camera.js';
import type { ShotPivot } from '../camera/ground.js';
import { EVERYTHING, NOTHING, overlap, type Parts, travelOf } from '../camera/parts.js';
import { stateOf, type View } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { Listeners } from '../math/listeners.js';
import type { Region } from '../math/types.js';
import { Activity } from './activity.js';
import { CameraWrites, type Mirror } from './camera-writes.js';
import type { FeatureList } from './feature-list.js';
import { FrameRecord } from './frame-record.js';
import type { Globe } from './globe.js';
import { Goal, type Rules } from './goal.js';
import { InputSource } from './input-source.js';
import { type DragCommand, heldIn, type Mode, type Rates } from './mode.js';
import { MoverLog } from './mover.js';
import { Pending } from './pending.js';
import { addStep, Picking } from './picking.js';
import { type Clock, DEFAULT_HALF_LIFE, LONGEST_UPDATE } from './smoothing.js';
import type { Cause, Playing, Source } from './source.js';

/** Held input can curve the goal's path, which smoothing takes as straight within a slice. */
const SLICES_A_SECOND = 120;
/** The share of the distance beyond which a write has put the eye in a new place, and not just nudged it. */
export const LEAP = 0.1;

/**
 * What `Controls` runs, with no argument checks.
 *
 *     source -> goal -> constrain -> smoothing -> track -> the lasting pose -> adjust -> camera
 */
export class Pipeline implements Rules {
  readonly pending: Pending;
  readonly goal: Goal;
  readonly input: InputSource;
  /** Nothing while there are none. */
  features?: FeatureList;
  readonly record: FrameRecord;
  readonly picking: Picking;
  readonly activity = new Activity();
  readonly mover: MoverLog;
  readonly clock: Clock = { seconds: 0, halfLife: DEFAULT_HALF_LIFE };
  /** Called when the mode, `enabled`, `region` or `isDisposed` changes. */
  readonly settingsWatch = new Listeners();
  readonly initialView: View;
  isDisposed = false;
  isUpdating = false;
  /** What has the goal: the input, unless a timed move or a path has taken it. */
  source: Source;
  /** Where an engine draws, if not on the whole element. */
  region?: Region;
  #isUpdateDue = false;
  readonly #lasting: Camera;
  readonly #writes: CameraWrites;

  constructor(
    readonly camera: Camera,
    mode: Mode,
    readonly globe?: Globe,
  ) {
    globe?.rules.mount(camera, heldIn(mode));
    this.initialView = camera.getView();
    this.#lasting = camera.clone();
    const lasting = stateOf(this.#lasting);
    this.pending = this.createPending(lasting);
    this.#lasting.onChange(() => {
      // Reading the state completes a turn on the spot.
      stateOf(this.#lasting);
      this.pending.noteEdit();
    });
    this.record = new FrameRecord(lasting);
    this.goal = new Goal(this.pending, this);
    this.source = this.input = new InputSource(this.goal, mode);
    this.picking = new Picking(camera, globe?.pick);
    camera.surfaceAt = (pixel, view) => this.picking.cast(pixel, view);
    this.mover = new MoverLog(this.pending, this.activity);
    this.#writes = new CameraWrites(camera, lasting);
  }

  /** The lasting pose, to be changed at once. Pending steps go on from wherever it is put. */
  get lasting(): Camera {
    this.#lasting.watch.remember();
    return this.#lasting;
  }

  get mode(): Mode {
    return this.input.mode;
  }

  get held(): ShotPivot {
    return heldIn(this.mode);
  }

  get playing(): Playing | undefined {
    return this.source.playing;
  }

  /** Where the camera will come to rest. */
  get destination(): CameraState {
    return (this.source.isActive ? this.source : this.input).destination();
  }

  get isActive(): boolean {
    if (this.isDisposed) return false;
    if (this.pending.isMoving || this.#isUpdateDue || this.source.isActive) return true;
    if (this.input.isActive || this.input.isEntering || this.picking.isWaiting) return true;
    return !!this.features && (this.#writes.hasOutsideWrite || this.features.needsUpdates);
  }

  createPending(lasting: CameraState): Pending {
    return this.globe?.rules.createPending(lasting) ?? new Pending(lasting);
  }

  // What happens between updates.

  setMirror(mirror?: Mirror): void {
    this.#writes.mirror = mirror;
  }

  setRegion(region?: Region): void {
    this.region = region;
    this.settingsWatch.call();
  }

  /**
   * Takes over an outside write, if there was one.
   *
   * @param isGentle Whether the motion under way goes on from there.
   */
  sync(isGentle = false): void {
    this.#writes.readMirror();
    if (this.#writes.hasOutsideWrite) this.#adoptWrite(isGentle);
  }

  #adoptWrite(isGentle: boolean): void {
    const { pending, record } = this;
    const write = this.#writes.adopt();
    pending.noteEdit();
    const previous = stateOf(record.previous);
    record.isCut ||= write.position && travelOf('eye', previous, pending.lasting) > LEAP * previous.distance;
    record.notePose(0);
    if (this.features) this.#isUpdateDue = true;
    if (!isGentle && overlap(write, EVERYTHING)) {
      // A held drag or key goes on moving what it was moving.
      pending.drop(write, this.goal.drag || this.input.rates.isDriving ? pending.gestureParts : NOTHING);
      this.mover.last = 'write';
      if (!pending.isMoving) this.mover.ofMotion = this.features ? 'write' : 'code';
      this.interrupt('write', write);
    }
    if (write.settings) this.features?.reconfigure();
  }

  /** Moves the frame that the camera lives in, as its parent does: every pose alike, and nothing is interrupted. */
  carry(move: (state: CameraState) => void): void {
    const { camera, pending, record } = this;
    if (this.#writes.hasOutsideWrite) this.#adoptWrite(false);
    const shown = stateOf(camera).clone();
    for (const state of [shown, pending.lasting, stateOf(record.previous)]) move(state);
    pending.noteEdit();
    if (this.features) this.#isUpdateDue = true;
    if (this.#writes.write(shown)) camera.watch.announce();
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
    // On a globe a command may slide the target along the gaze at once, which is no travel.
    if (this.globe) this.record.notePose(0);
    this.mover.note();
    // Even a command that a limit refused is followed by 'rest', for which a program may wait.
    this.pending.isMoving = true;
    this.wake();
  }

  /** Call when the rules have changed. A timed move constrains each of its own frames. */
  constrainAgain(): void {
    if (!this.playing) this.features?.constrain(this.goal);
    this.wake();
  }

  /** Runs one of the commands that a drag is made of. */
  step(command: DragCommand, x: number, y: number): void {
    this.beginCommand();
    this.input.step(command, x, y);
    if (this.goal.drag && !this.features?.isInHook) addStep(this.goal.drag, command, x, y);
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
    this.input.setMode(mode);
    this.pending.isGradual = false;
    this.features?.reconfigure();
    this.#enterMode();
    // Features may have put the same picture in the new mode's terms, which is no travel.
    if (!this.isUpdating) this.record.notePose(0);
    this.#announceSettings();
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
    this.record.seconds = 0;
    this.input.rates.clear();
    this.setGesture('drive', false);
  }

  /** Ends the controls for good. */
  dispose(): void {
    this.isDisposed = true;
    this.picking.pick = undefined;
    this.#writes.release();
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
    this.record.seconds = 0;
    this.activity.rest();
  }

  update(elapsed: number): boolean {
    if (this.isDisposed || this.isUpdating) return false;
    this.sync();
    this.picking.age(elapsed);
    this.record.begin(elapsed);
    if (this.record.isSurvey) this.input.survey();
    const { isAwake, wasResting } = this.activity;
    const isIdle = !isAwake && !this.isActive;
    if (isIdle && (!this.features || this.features.skipsIdle)) return false;
    if (elapsed <= LONGEST_UPDATE) return this.#run(elapsed, isIdle);
    return this.#run(wasResting ? 0 : LONGEST_UPDATE, isIdle);
  }

  /** @param isIdle Even then the features are called, since what they read may have changed. */
  #run(seconds: number, isIdle: boolean): boolean {
    const { features, pending, record } = this;
    let view: CameraState;
    this.isUpdating = true;
    this.#isUpdateDue = false;
    try {
      if (!isIdle || features?.canAdvance) this.#advance(seconds);
      features?.track(seconds);
      if (this.mode.settle && !this.playing && record.hasMoved) this.input.settleAgain();
      record.notePose(seconds);
      view = this.features?.adjust(pending.lasting, seconds) ?? pending.lasting;
      record.isCut = false;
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
    return this.#publish(pending.lasting);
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
      this.#writes.mirror?.write();
      this.activity.events.change.call();
    }
  }

  interrupt(cause: Cause, parts: Parts): void {
    if (cause === 'move' || cause === 'stop' || (cause === 'write' && this.record.isCut))
      this.picking.cancel();
    this.input.interrupt(cause);
    if (this.playing) this.source.interrupt(cause, parts);
    this.#handBack();
    this.features?.interrupt(cause, parts);
  }

  #handBack(): void {
    if (!this.source.isActive) this.source = this.input;
  }
}
