import type { Vector3 } from 'three';
import { bareFeature } from '../../controls/define-feature.js';
import type { Goal } from '../../controls/goal.js';
import type { Vec2 } from '../../math/types.js';
import type { Place } from '../stand-in.js';
import { boundsOf } from './bounds.js';
import { groundAt, leadTo, panOf, zoomStepOf } from './pans-and-zooms.js';
import { Rig } from './rig.js';
import type { OrbitSettings } from './settings.js';
import { takeStep } from './step.js';

const FRAME = 1 / 60;
/** Seconds between updates. A shorter or a longer gap is no frame loop's, and counts as one frame. */
const [SHORTEST_FRAME, LONGEST_FRAME] = [0.001, 0.25];
/** Milliseconds after which a notch of the wheel is over, even if nothing calls `update`. */
const LONGEST_NOTCH = 1000;

/** Makes the moves of `OrbitControls` on the `Controls` inside, and fires its events. */
export class Driver {
  /** Called when updates are needed again. */
  onWake?: () => void;
  #rig?: Rig;
  #isUpdating = false;
  #lastUpdate = -Infinity;
  /** Set from a damped notch's `'start'` to its `'end'`. */
  #notchTimer?: ReturnType<typeof setTimeout>;

  /** Set while a gesture or a command calls `update`: the seconds which that is to take. */
  #actSeconds?: number;
  /** Seconds of auto-rotation that were asked for beyond an update's own. */
  #owed = 0;
  #changeCount = 0;

  constructor(readonly settings: OrbitSettings & { update(): unknown }) {}

  /** It is made anew after `dispose`, and for another `object`. */
  get rig(): Rig {
    if (this.#rig && this.#rig.object === this.settings.object && !this.#rig.pipeline.isDisposed)
      return this.#rig;
    this.dispose();
    const rig = new Rig(this.settings);
    this.#rig = rig;
    rig.measure();
    rig.addFeature(boundsOf(this.settings, (seconds) => this.#takeTurningTime(seconds)));
    rig.on('wake', () => this.onWake?.());
    // The program may run the controls inside by itself.
    rig.on('change', () => this.#isUpdating || this.#announce());
    return rig;
  }

  dispose(): void {
    const rig = this.#rig;
    this.#endNotch();
    if (!rig) return;
    this.#isUpdating = true;
    try {
      // The target now belongs to the next camera, so the old one must not turn to it.
      if (rig.object !== this.settings.object) rig.pipeline.setMirror();
      rig.dispose();
    } finally {
      this.#isUpdating = false;
      this.#rig = undefined;
    }
  }

  update(given?: number | null): boolean {
    if (this.#actSeconds !== undefined) return this.advance(this.#actSeconds);
    const now = performance.now();
    const elapsed = (now - this.#lastUpdate) / 1000;
    const measured = elapsed < SHORTEST_FRAME || elapsed > LONGEST_FRAME ? FRAME : elapsed;
    // Programs also pass a time stamp, milliseconds or an event, which three's damping overlooks.
    const isSeconds = typeof given === 'number' && given >= 0 && given <= 1;
    if (!this.#isUpdating) this.#lastUpdate = now;
    const seconds = isSeconds ? Math.min(given, LONGEST_FRAME) : measured;
    this.#owed = Number.isFinite(given) ? Number(given) - seconds : 0;
    return this.advance(seconds);
  }

  /** The time for which to auto-rotate; nothing if the program has asked for reduced motion. */
  #takeTurningTime(seconds: number): number | undefined {
    const { reducedMotion, prefersReducedMotion } = this.rig;
    const owed = this.#owed;
    this.#owed = 0;
    return reducedMotion && !prefersReducedMotion ? undefined : seconds + owed;
  }

  /** Calls `update`, as three does after each gesture and command, since a subclass may add to it. */
  show(seconds = 0): boolean {
    const [before, changes] = [this.#actSeconds, this.#changeCount];
    this.#actSeconds = seconds;
    try {
      this.settings.update();
    } finally {
      this.#actSeconds = before;
    }
    return this.#changeCount !== changes;
  }

  advance(seconds: number): boolean {
    // A 'change' listener often draws, and drawing often updates.
    if (this.#isUpdating) return false;
    const { rig } = this;
    this.#isUpdating = true;
    try {
      rig.update(seconds);
      return this.#announce();
    } finally {
      this.#isUpdating = false;
      this.#owed = 0;
      if (!rig.pipeline.pending.isMoving) this.#endNotch();
    }
  }

  /** Makes some moves, and shows them at once unless they are damped. */
  act(moves: () => void): void {
    const { pipeline } = this.rig;
    pipeline.sync();
    const { stepCount } = pipeline.pending;
    moves();
    const hasStepped = pipeline.pending.stepCount !== stepCount;
    const isLooping = performance.now() - this.#lastUpdate < 1000 * LONGEST_FRAME;
    const hasChanged = this.show(this.settings.enableDamping && !isLooping ? FRAME : 0);
    // A program that draws on demand waits for this before it calls `update`.
    if (hasStepped && !hasChanged && pipeline.pending.isMoving && !this.#isUpdating) this.#fire('change');
  }

  startDrag(place: Place): void {
    this.#endNotch();
    this.rig.measure();
    this.rig.grab(...this.#pixelAt(place));
    this.#fire('start');
  }

  endDrag(): void {
    this.#endNotch();
    this.rig.release();
    this.#fire('end');
  }

  /** Radians, as `rotateLeft` and `rotateUp` take them. */
  rotate(left: number, up: number): void {
    const [sideways, upward] = this.settings.senses;
    this.#rigForStep().orbit(sideways * left, -upward * up);
  }

  /** Pixels of the element, y down. */
  pan(dx: number, dy: number): void {
    if (this.rig.pipeline.goal.drag?.point && this.settings.screenSpacePanning) {
      this.#rigForStep().pan(dx, dy);
      return;
    }
    const { clientWidth, clientHeight } = this.settings.domElement ?? {};
    const size =
      clientWidth && clientHeight ? ([clientWidth, clientHeight] as const) : this.rig.camera.viewport;
    this.#rigForStep().move((goal) => goal.translate(panOf(goal.camera, this.settings, [dx, dy], size)));
  }

  groundAt(place: Place): Vector3 | undefined {
    return groundAt(this.rig.camera, this.#pixelAt(place));
  }

  /** Pans along the ground until a point of it is at a place. */
  bringGround(point: Vector3, place: Place): void {
    this.#rigForStep().move((goal) => {
      const there = groundAt(goal.camera, this.#pixelAt(place));
      if (there) goal.translate(there.subVectors(point, there));
    });
  }

  /** For `zoom`, if the settings have it go to the cursor. */
  leadTo(place: Place): Vector3 | undefined {
    return this.settings.zoomToCursor ? leadTo(this.rig.camera, this.#pixelAt(place)) : undefined;
  }

  /** Whether a zoom closes in on a picked surface, which three's controls know nothing of. */
  get zoomsToSurface(): boolean {
    return !!this.rig.pick;
  }

  zoomToSurface(factor: number, place: Place): void {
    this.rig.dolly(factor, this.settings.zoomToCursor ? this.#pixelAt(place) : undefined);
  }

  /** Multiplies the distance at once, with no damping. */
  zoom(factor: number, lead?: Vector3): void {
    const { rig, settings } = this;
    // An empty command takes the camera from a timed move.
    rig.move(() => {});
    // Within an update it comes after the undamped steps before it, and before the limits and the walls.
    const remove = rig.addFeature(
      bareFeature('OrbitControls', () => ({
        stage: 'follow',
        track(lasting) {
          remove();
          takeStep(lasting, zoomStepOf(lasting, settings, factor, lead));
        },
      })),
    );
    this.#silently(() => rig.update(0));
  }

  /** A gesture of one event. With damping it eases, and its `'end'` waits for that. */
  wheel(factor: number, place: Place): void {
    const { rig, settings } = this;
    const isAlone = rig.isWheeling || !rig.pipeline.pending.isMoving;
    this.#endNotch();
    rig.measure();
    rig.pipeline.setGesture('wheel', true);
    this.#fire('start');
    rig.isWheeling = isAlone;
    this.#notchTimer = setTimeout(() => this.#finishNotch(), LONGEST_NOTCH);
    const asInThree = (goal: Goal) => {
      const lead = settings.zoomToCursor ? leadTo(goal.camera, this.#pixelAt(place)) : undefined;
      takeStep(goal, zoomStepOf(goal.camera, settings, factor, lead));
    };
    this.act(() => (this.zoomsToSurface ? this.zoomToSurface(factor, place) : rig.move(asInThree)));
  }

  #finishNotch(): void {
    if (this.#rig?.isWheeling && !this.settings.autoRotate) {
      this.#rig.pipeline.pending.land();
      this.#rig.pipeline.requestUpdate();
      this.advance(0);
    }
    this.#endNotch();
  }

  #endNotch(): void {
    if (this.#notchTimer === undefined || !this.#rig) return;
    clearTimeout(this.#notchTimer);
    this.#notchTimer = undefined;
    this.#rig.isWheeling = false;
    this.#rig.pipeline.setGesture('wheel', false);
    this.#fire('end');
  }

  #rigForStep(): Rig {
    this.rig.isWheeling = false;
    return this.rig;
  }

  /** The camera's picture is taken to fill the element. */
  #pixelAt(place: Place): Vec2 {
    return this.rig.pixelAt(place, this.settings.domElement?.getBoundingClientRect());
  }

  #silently(run: () => void): void {
    const wasUpdating = this.#isUpdating;
    this.#isUpdating = true;
    try {
      run();
    } finally {
      this.#isUpdating = wasUpdating;
    }
  }

  #announce(): boolean {
    if (!this.rig.takeNews()) return false;
    this.#changeCount++;
    this.#fire('change');
    return true;
  }

  #fire(type: 'start' | 'change' | 'end'): void {
    this.settings.dispatchEvent({ type });
  }
}
