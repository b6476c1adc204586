import type { ShotPivot } from '../camera/ground.js';
import type { Insets } from '../camera/insets.js';
import { changedParts, copyParts, overlap, type Parts, travelOf, union } from '../camera/parts.js';
import type { CameraState } from '../camera/state.js';
import type { Controls } from '../controls/controls.js';
import type { Velocities } from '../controls/feature.js';
import type { Pipeline } from '../controls/pipeline.js';
import type { Cause, Playing, Source } from '../controls/source.js';
import { play } from '../controls/upheavals.js';
import { smoothStep } from '../math/arithmetic.js';
import { minus, plus } from '../math/tuples.js';
import { AT_REST, sumOf, velocitiesBetween } from './landing.js';
import { CLOCK_ROUNDING, type Outcome } from './outcome.js';
import { playRemainder } from './remainder.js';
import { Transition } from './transition.js';
import type { Trial } from './trial.js';
import { gapBetween } from './view-numbers.js';

/** A view as a function of time: a timed move or a path. */
export interface Script {
  /** Seconds; infinite for a loop. */
  readonly duration: number;
  /** What it moves. The program may go on writing the rest. */
  readonly parts: Parts;
  readonly setsDistance: boolean;
  /** For a move that names no place: the point of the camera that it leaves alone, and that may be carried meanwhile. */
  readonly rides?: ShotPivot;
  /** Whether it begins where the camera is not. */
  readonly startsWithCut?: boolean;
  /** It is given exactly `duration` last. The state is only read, and only until the next call. */
  viewAt(time: number): CameraState;
  insetsAt?(time: number): Insets;
  /** For a script that reads something that moves: called once for each update. */
  prepare?(seconds: number, present: CameraState): void;
  /** What that movement adds to the camera's. */
  drift?(): Velocities;
}

/** A constrained view that moves so many times as far as its script has been thrown, not led. */
const LEAP = 2;
/** Seconds in which the camera catches up with such a view. */
const CATCH_UP = 0.5;
/** Seconds before its end from which a script's last velocity is measured. */
const MOMENT = 1e-6;

/** Plays a script within the features' constraints. */
class ScriptSource implements Source {
  isActive = true;
  parts: Parts;
  #setsDistance: boolean;
  #time = 0;
  /** The insets as it last left them. Once the program has set others, they are the program's. */
  #insets: Insets;
  /** The script's view, and what the constraints made of it: in this slice and in the last. */
  #views: Record<'wanted' | 'allowed', CameraState>[];
  #wasConstrained = false;
  /** The lasting pose as it last left it, and whether something else has been carrying that. */
  readonly #left: CameraState;
  #isCarried: boolean;
  #catchUp?: { readonly way: Transition; readonly duration: number; time: number };

  constructor(
    readonly controls: Controls,
    readonly script: Script,
    readonly trial: Trial,
    readonly onEnd: (outcome: Outcome) => void,
  ) {
    const { lasting } = trial.pipeline.pending;
    this.parts = script.parts;
    this.#insets = lasting.insets;
    this.#setsDistance = script.setsDistance;
    this.#views = [0, 1].map(() => ({ wanted: lasting.clone(), allowed: lasting.clone() }));
    this.#left = lasting.clone();
    this.#isCarried = !!trial.pipeline.features?.isTracking;
  }

  get playing(): Playing {
    return { ...this.parts, toPlace: !this.script.rides, secondsLeft: this.script.duration - this.#time };
  }

  destination(): CameraState {
    const { script, trial } = this;
    const end = trial.pipeline.pending.goal.clone();
    if (script.duration < Infinity) this.#poseAt(end, script.duration);
    trial.constrain(end);
    return end;
  }

  prepare(seconds: number): void {
    try {
      this.script.prepare?.(seconds, this.trial.pipeline.pending.lasting);
    } catch (error) {
      this.end('interrupted');
      throw error;
    }
  }

  advance(seconds: number): void {
    const { duration } = this.script;
    const { pending } = this.trial.pipeline;
    if (seconds === 0 && this.#time > 0) return;
    this.#time = this.#time + seconds < duration - CLOCK_ROUNDING ? this.#time + seconds : duration;
    try {
      this.#slideInsets();
      const view = this.#catchUpWith(this.#allowedAt(this.#time, seconds), seconds);
      pending.drop(this.parts);
      copyParts(pending.lasting, view, this.parts, this.#setsDistance);
      pending.noteEdit();
      this.#left.copyFrom(pending.lasting);
    } catch (error) {
      this.end('interrupted');
      throw error;
    }
    if (this.#time < duration || this.#catchUp) return;
    this.trial.pipeline.record.landing = this.#landing();
    this.end('finished');
  }

  interrupt(cause: Cause, parts: Parts): void {
    if (!this.isActive || (cause === 'write' && !overlap(parts, this.parts))) return;
    this.end('interrupted');
    const hasLens = this.parts.lens && (cause === 'command' || !parts.lens);
    if (cause !== 'stop') playRemainder(this.controls, this.script, this.#time, this.#insets, hasLens);
  }

  end(outcome: Outcome): void {
    this.isActive = false;
    this.onEnd(outcome);
  }

  /** Gives a view the parts that the script has at a time. */
  #poseAt(view: CameraState, time: number): void {
    const { rides } = this.script;
    const held = rides && this.#isCarried && view.pointOf(rides);
    copyParts(view, this.script.viewAt(time), this.parts, this.#setsDistance);
    if (held) view.position.set(plus(view.pointOf('eye'), minus(held, view.pointOf(rides))));
  }

  #landing(): Velocities {
    const { script, trial } = this;
    if (script.duration < MOMENT) return AT_REST;
    const [before, end] = [script.duration - MOMENT, script.duration].map((time) => {
      const view = trial.pipeline.pending.lasting.clone();
      this.#poseAt(view, time);
      trial.constrain(view);
      return view;
    });
    return sumOf(velocitiesBetween(before, end, MOMENT), script.drift?.() ?? AT_REST);
  }

  #slideInsets(): void {
    const { pending } = this.trial.pipeline;
    if (!this.script.insetsAt || pending.lasting.insets !== this.#insets) return;
    this.#insets = this.script.insetsAt(this.#time);
    pending.lasting.setInsets(this.#insets);
  }

  #allowedAt(time: number, seconds: number): CameraState {
    const { lasting } = this.trial.pipeline.pending;
    const [{ wanted, allowed }, last] = this.#views.reverse();
    const { rides } = this.script;
    this.#isCarried ||= !!rides && travelOf(rides, this.#left, lasting) > 0;
    wanted.copyFrom(this.#isCarried && rides ? lasting : this.script.viewAt(time));
    wanted.copySettings(lasting);
    if (this.#isCarried && rides) this.#poseAt(wanted, time);
    allowed.copyFrom(wanted);
    const isConstrained = this.trial.constrain(allowed);
    if (isConstrained) {
      this.parts = union(this.parts, changedParts(wanted, allowed));
      this.#setsDistance ||= wanted.distance !== allowed.distance;
    }
    const mayLeap = isConstrained || this.#wasConstrained;
    this.#wasConstrained = isConstrained;
    // That happens if the camera starts outside its limits, they change, or the script crosses an arc that they bar.
    const led = mayLeap
      ? (LEAP * gapBetween(last.wanted, wanted) + 1e-6) / gapBetween(last.allowed, allowed)
      : 1;
    if (led < 1) {
      // Only the excess is put off, or a view that is led at about that pace would stop and start.
      const { trial } = this;
      const start = new Transition(lasting, this.#catchUpWith(allowed, 0), { trial }).at(led);
      const way = new Transition(start, allowed, { trial });
      // At the start there is time to catch up without arriving late.
      const duration = time <= seconds ? Math.min(CATCH_UP, this.script.duration) : CATCH_UP;
      this.#catchUp = { way, duration, time: 0 };
    }
    return allowed;
  }

  #catchUpWith(view: CameraState, seconds: number): CameraState {
    const catchUp = this.#catchUp;
    if (!catchUp) return view;
    catchUp.time += seconds;
    const { way, time, duration } = catchUp;
    if (time < duration - CLOCK_ROUNDING) return way.toward(smoothStep(time / duration), view);
    this.#catchUp = undefined;
    return view;
  }
}

/** Ends the motion under way, for a script that will set these parts. */
export function makeWay(pipeline: Pipeline, parts: Parts): void {
  pipeline.sync();
  pipeline.interrupt('move', parts);
  pipeline.pending.dropAllButLevelling();
  pipeline.mover.note('code');
}

/** Gives the goal to a script until it is over or interrupted. The promise resolves then, once. */
export function playScript(
  controls: Controls,
  signal: AbortSignal | undefined,
  trial: Trial,
  script: Script,
): Promise<Outcome> {
  const { pipeline } = controls;
  let settle: (outcome: Outcome) => void;
  const outcome = new Promise<Outcome>((resolve) => {
    settle = resolve;
  });
  const source = new ScriptSource(controls, script, trial, (result) => {
    settle(result);
    signal?.removeEventListener('abort', abort);
  });

  function abort(): void {
    source.end('interrupted');
    pipeline.wake();
    pipeline.rest();
  }

  signal?.addEventListener('abort', abort);
  play(pipeline, source, script.startsWithCut ?? script.duration === 0);
  if (script.duration === 0) controls.update(0);
  return outcome;
}
