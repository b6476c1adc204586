import { EVERYTHING, travelOf } from '../../camera/parts.js';
import { stateOf } from '../../camera/readonly-camera.js';
import type { CameraState } from '../../camera/state.js';
import { bareFeature } from '../../controls/define-feature.js';
import type { FeatureHooks } from '../../controls/feature.js';
import type { Mode } from '../../controls/mode.js';
import { LEAP } from '../../controls/pipeline.js';
import { play } from '../../controls/upheavals.js';
import { equalEight } from '../../math/arithmetic.js';
import { minus, plus } from '../../math/tuples.js';
import { type EngineCamera, nativeCameras } from '../engine-camera.js';
import type { Changed } from '../engine-controls.js';
import { zoomOf } from '../orbit-controls/measures.js';
import { StandInRig } from '../stand-in.js';
import { limitHooks, modeFor } from './limits.js';
import type { Model } from './model.js';
import type { Placing } from './orbit.js';
import { Passage } from './passage.js';
import { engineWithZoom, type ZoomedLens } from './zoom.js';

/** How a call moves the camera: by an amount, which walls stop, or to a place, which they do not. */
export type Way = 'by' | 'to';

/**
 * The `Controls` inside `CameraControls`. The model's springs place the lasting pose, and take in whatever else
 * moves it: a gesture about a picked point, a timed move, a wall.
 */
export class Rig extends StandInRig {
  /** The lasting pose as of the last update, whose axes a truck goes by. */
  readonly drawn: CameraState;
  /** The most that was left of any motion when the last update began. */
  gap = 0;
  /** Whether the last update had something to do, although the camera may not have moved. */
  hasWorked = false;
  readonly #model: Model;
  readonly #engine: EngineCamera;
  readonly #lens: ZoomedLens;
  readonly #ownMode: Mode;
  readonly #passage: Passage;
  /** The lasting pose when it last agreed with the model, and room for a trial. */
  readonly #placed: CameraState;
  readonly #spare: CameraState;
  /** Set when the model has changed at once, and the lasting pose has yet to follow. */
  #jump?: Way = 'to';
  #isCalled = true;
  #isTakingOver = false;
  #elapsed = 0;

  constructor(model: Model) {
    const { zoom } = model.object;
    const lens = { zoom, written: zoom };
    const engine = engineWithZoom(model.object, lens);
    super(engine, { mode: modeFor(model.settings) });
    [this.#model, this.#engine, this.#lens, this.#ownMode] = [model, engine, lens, this.mode];
    [this.drawn, this.#placed, this.#spare] = [0, 1, 2].map(() => this.#lasting.clone());
    this.#passage = new Passage(model, () => this.#destination());
    this.addFeature(bareFeature('CameraControls', () => this.#hooks()));
  }

  get #lasting(): CameraState {
    return this.pipeline.pending.lasting;
  }

  /** Whether gestures go to these controls and not to the springs, for the sake of a pick or of another mode. */
  get takesGestures(): boolean {
    return !!this.pick || this.hasOtherMode;
  }

  get hasOtherMode(): boolean {
    return this.mode !== this.#ownMode;
  }

  /** Whether these controls are moving the camera by themselves. */
  get isUnderWay(): boolean {
    const { pending, playing, input } = this.pipeline;
    return pending.isMoving || input.isActive || (!!playing && playing !== this.#passage);
  }

  /** Brings the model up to date. */
  catchUp(): void {
    this.pipeline.sync();
    this.#absorb();
  }

  /** Where the camera will come to rest. */
  ends(): Placing {
    this.#absorb();
    const { orbit } = this.#model;
    const end = orbit.at('end');
    const { pipeline } = this;
    if (!this.isUnderWay) return end;
    const goal = pipeline.playing === this.#passage ? pipeline.pending.goal : pipeline.destination;
    const [now, then] = [orbit.at('now'), orbit.measure(goal, this.#placed)];
    return {
      azimuth: end.azimuth + then.azimuth - now.azimuth,
      polar: end.polar + then.polar - now.polar,
      distance: (end.distance * then.distance) / now.distance,
      target: plus(end.target, minus(then.target, now.target)),
    };
  }

  /** Call before changing the model. A timed move ends, and the springs take over what is left of a gesture. */
  takeOver(way: Way): void {
    const { pipeline } = this;
    this.catchUp();
    const { secondsLeft } = this.#passage;
    this.#isTakingOver = true;
    try {
      pipeline.interrupt(way === 'to' ? 'move' : 'command', EVERYTHING);
    } finally {
      this.#isTakingOver = false;
    }
    if (pipeline.pending.isMoving) {
      const { orbit } = this.#model;
      const zoom = zoomOf(pipeline.goal.camera, this.#model.object);
      if (zoom) orbit.zoom.aim([(orbit.zoom.end[0] * zoom) / this.#lens.zoom]);
      orbit.aim(this.ends());
      pipeline.pending.drop(EVERYTHING);
    }
    if (secondsLeft > 0 && !pipeline.activity.isSteering) this.#pass(secondsLeft);
  }

  /** Call after changing it. */
  noteCall(way: Way, isEased: boolean): void {
    this.#isCalled = true;
    if (!isEased) this.#jump = this.#jump === 'to' ? 'to' : way;
    else if (way === 'to') this.#pass();
    this.pipeline.mover.note();
    this.pipeline.requestUpdate();
  }

  freeDistance(): number {
    this.#spare.copyFrom(this.#lasting);
    return this.#model.freeDistance(this.#spare);
  }

  /** Call when the model has another camera. */
  swapCamera(): void {
    this.#engine.release();
    Object.assign(this.#engine, engineWithZoom(this.#model.object, this.#lens));
    nativeCameras.set(this.camera, this.#model.object);
    this.overrulePose();
  }

  override update(seconds: number): boolean {
    const { draggingSmoothTime } = this.#model.settings;
    // A gesture about a picked point eases for about as long as one that the springs make.
    this.smoothing = Math.max(draggingSmoothTime / 2, 0);
    // Springs are exact for any time, so they take all of a long one.
    this.#elapsed = seconds;
    this.gap = 0;
    this.hasWorked = false;
    const hasChanged = super.update(seconds);
    if (!this.drawn.hasViewOf(this.#lasting)) this.drawn.copyFrom(this.#lasting);
    return hasChanged;
  }

  protected override read(): void {
    this.#land();
    super.read();
  }

  /** As in camera-controls, a write to the camera's pose is undone, and a new `up` rolls it. */
  protected override adoptPose(changed: Changed): void {
    if (changed('worldUp')) {
      this.pipeline.sync();
      this.#absorb();
      this.#model.orbit.roll.carryTo([0]);
      this.#place();
    }
    this.overrulePose();
  }

  #hooks(): FeatureHooks {
    const { orbit } = this.#model;
    return {
      ...limitHooks(this.#model, () => this.ends()),
      stage: 'follow',
      skipsIdle: true,
      track: () => this.#track(),
      interrupt: (cause, { position, orientation }) => {
        if (this.#isTakingOver || cause === 'command' || cause === 'cut' || !(position || orientation))
          return;
        for (const spring of orbit.springs) spring.halt();
      },
    };
  }

  #track(): boolean {
    const model = this.#model;
    this.#absorb();
    this.gap = model.gap;
    this.hasWorked = model.advance(this.#elapsed, this.#lasting, this.#spare) || this.#isCalled;
    this.#isCalled = false;
    if (!this.hasWorked) return false;
    const zoom = model.orbit.zoom.now[0];
    if (zoom !== this.#lens.zoom) this.pipeline.lasting.zoom(zoom / this.#lens.zoom);
    this.#lens.zoom = zoom;
    this.#place();
    // Other features' limits know nothing of the springs' ends, so they act on each step.
    this.pipeline.constrainAgain();
    return model.gap > 0;
  }

  #land(): void {
    const way = this.#jump;
    if (!way) return;
    this.#jump = undefined;
    this.#place();
    if (way === 'by') return;
    const { record } = this.pipeline;
    const previous = stateOf(record.previous);
    record.isCut ||= travelOf('eye', previous, this.#lasting) > LEAP * previous.distance;
    record.notePose(0);
  }

  #place(): void {
    this.#model.place(this.#lasting);
    this.#placed.copyFrom(this.#lasting);
    this.pipeline.pending.noteEdit();
  }

  #absorb(): void {
    const lasting = this.#lasting;
    const placed = this.#placed;
    if (this.#jump || lasting.hasViewOf(placed)) return;
    const { orbit, object } = this.#model;
    if (!equalEight(lasting.pose, placed.pose) || lasting.distance !== placed.distance)
      orbit.absorb(lasting, placed, object.up);
    const zoom = zoomOf(this.pipeline.goal.shown, object) ?? this.#lens.zoom;
    if (Math.abs(zoom / this.#lens.zoom - 1) > 1e-9) {
      orbit.zoom.carryTo([(orbit.zoom.now[0] * zoom) / this.#lens.zoom]);
      this.#lens.zoom = zoom;
    }
    placed.copyFrom(lasting);
  }

  #pass(seconds?: number): void {
    this.#passage.begin(seconds);
    play(this.pipeline, this.#passage, false);
  }

  #destination(): CameraState {
    const state = this.#lasting.clone();
    this.#model.place(state, 'end');
    return state;
  }
}
