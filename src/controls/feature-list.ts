import type { Camera } from '../camera/camera.js';
import { isSameLens } from '../camera/lenses.js';
import { changedParts, EVERYTHING, overlap, type Parts } from '../camera/parts.js';
import { stateOf } from '../camera/readonly-camera.js';
import type { CameraState } from '../camera/state.js';
import { callback, oneOf, onlyKeys } from '../math/checks.js';
import { Listeners } from '../math/listeners.js';
import type { Controls } from './controls.js';
import type { EngineWrites } from './engine-writes.js';
import type { Dolly, Feature, FeatureHooks, Turn } from './feature.js';
import type { Goal } from './goal.js';
import type { Clock } from './smoothing.js';
import type { Cause } from './source.js';

const STAGES = ['follow', 'limits', 'edges', 'collisions', 'aim', 'director', 'shake', 'clipPlanes'] as const;
// biome-ignore format: one line
const HOOKS = ['advance', 'constrain', 'track', 'adjust', 'dispose', 'limitTurn', 'limitDolly', 'interrupt', 'reconfigure'] as const;

/** A feature as it runs for one `Controls`. */
interface Running {
  readonly feature: Feature;
  readonly hooks: FeatureHooks;
  readonly rank: number;
  /** Whether its `advance`, and its `track` or `adjust`, last asked for more updates. */
  isAdvancing: boolean;
  isAdjusting: boolean;
  isRemoved: boolean;
}

// One function for each hook, so that a frame makes no closures.
function advance(running: Running, goal: Goal, clock: Clock): void {
  running.isAdvancing = running.hooks.advance?.(goal, clock.seconds) === true;
}

function track(running: Running, lasting: Camera, seconds: number): void {
  running.isAdjusting = running.hooks.track?.(lasting, seconds) === true;
}

function adjust(running: Running, camera: Camera, seconds: number): void {
  if (running.hooks.adjust?.(camera, seconds) === true) running.isAdjusting = true;
}

function interrupt(running: Running, cause: Cause, parts: Parts): void {
  if (running.hooks.interrupt?.(cause, parts) === false) running.isAdvancing = running.isAdjusting = false;
}

function dispose(running: Running): void {
  running.isRemoved = true;
  running.hooks.dispose?.();
}

const constrain = ({ hooks }: Running, goal: Goal) => hooks.constrain?.(goal);
const limitTurn = ({ hooks }: Running, turn: Turn, goal: Goal) => hooks.limitTurn?.(turn, goal);

const witnessed =
  <A, B>(call: (running: Running, a: A, b: B) => void, witness: NonNullable<FeatureList['witness']>) =>
  (running: Running, a: A, b: B) =>
    witness(running.feature.feature, a, () => call(running, a, b));

/** The features of one `Controls`, in the order in which they run. The list may change while it is walked. */
export class FeatureList {
  /** Whether a hook is running. A command that a hook issues interrupts nothing. */
  isInHook = false;
  holdsTarget = false;
  /** Whether one carries the camera with something, as following does. */
  isTracking = false;
  sweeps = false;
  skipsIdle = false;
  /** Whether any has an `advance`; whether any asks for it to be called again; and the same for any hook. */
  canAdvance = false;
  isAdvancing = false;
  needsUpdates = false;
  /** Brought by the first feature that may make corrections, so that other programs do not bundle it. */
  engineWrites?: EngineWrites;
  /** Set by guides. It runs each hook, and is told whose that is and what its first argument is. */
  witness?: (feature: string, subject: unknown, run: () => void) => void;
  #canAdjust = false;
  /** Those from `setFeatures`, and those from `addFeature`. */
  #listed: readonly Running[] = [];
  #added: readonly Running[] = [];
  #all: readonly Running[] = [];
  #isConstraining = false;
  #unwatch?: () => void;
  readonly #controls: Controls;
  /** The copy of the lasting pose that features adjust. */
  readonly #adjusted: Camera;

  constructor(controls: Controls) {
    this.#controls = controls;
    this.#adjusted = controls.camera.clone();
  }

  /** One that is in both lists carries on. If any cannot be set up, the list stays as it was. */
  replace(features: readonly Feature[]): void {
    const previous = this.#listed;
    const next: Running[] = [];
    const notIn = (list: readonly Running[]) => (running: Running) => !list.includes(running);
    try {
      for (const feature of new Set(features))
        next.push(previous.find((running) => running.feature === feature) ?? this.#start(feature));
    } catch (error) {
      this.#dispose(next.filter(notIn(previous)));
      throw error;
    }
    this.#listed = next;
    this.#change(previous.filter(notIn(next)), true);
  }

  /** Returns its removal. */
  add(feature: Feature): () => void {
    const running = this.#start(feature);
    this.#added = [...this.#added, running];
    this.#change([], running.hooks.constrain !== undefined);
    return () => {
      if (running.isRemoved) return;
      this.#controls.pipeline.sync();
      this.#added = this.#added.filter((other) => other !== running);
      this.#change([running], false);
    };
  }

  clear(): void {
    const all = [...this.#listed, ...this.#added];
    this.#listed = this.#added = [];
    this.#change(all, false);
  }

  advance(goal: Goal, clock: Clock): void {
    this.#run(advance, goal, clock);
    this.#tally();
  }

  constrain(goal: Goal): void {
    if (this.#isConstraining) return;
    this.#isConstraining = true;
    try {
      const all = this.#all;
      this.#run(constrain, goal, undefined);
      // A hook may have brought in new rules.
      if (all !== this.#all) this.#run(constrain, goal, undefined);
    } finally {
      this.#isConstraining = false;
    }
  }

  track(seconds: number): void {
    const { lasting, record, pending, activity, mover } = this.#controls.pipeline;
    const { revision } = lasting.watch;
    if (this.engineWrites) this.engineWrites.time += seconds;
    record.subject = undefined;
    this.#run(track, lasting, seconds);
    this.#tally();
    // Following is the code's doing, once what the user asked for has been done.
    const hasFollowed = this.holdsTarget && lasting.watch.revision !== revision;
    if (hasFollowed && !pending.isMoving && !activity.isSteering) mover.ofMotion = 'code';
  }

  /** The view to show, which holds until the next call. */
  adjust(lasting: CameraState, seconds: number): CameraState {
    const { pending, source, record } = this.#controls.pipeline;
    // A correction may keep the updates coming after the lasting pose has come to rest.
    if (!(pending.isMoving || source.isActive || this.isAdvancing || this.isTracking)) record.seconds = 0;
    if (!this.#canAdjust) return lasting;
    stateOf(this.#adjusted).copyFrom(lasting);
    this.#run(adjust, this.#adjusted, seconds);
    this.#tally();
    const adjusted = stateOf(this.#adjusted);
    // Features adjust the view alone.
    adjusted.copySettings(lasting);
    // One that makes the same lens anew on each update has changed nothing.
    if (adjusted.lens !== lasting.lens) {
      const { lens } = this.#controls.camera;
      if (isSameLens(adjusted.lens, lens)) adjusted.lens = lens;
    }
    return adjusted;
  }

  limitTurn(turn: Turn, goal: Goal): void {
    this.#run(limitTurn, turn, goal);
  }

  limitDolly(dolly: Dolly, goal: Goal): number {
    return Math.min(1, ...this.#all.map(({ hooks }) => Math.max(hooks.limitDolly?.(dolly, goal) ?? 1, 0)));
  }

  interrupt(cause: Cause, parts: Parts): void {
    this.#run(interrupt, cause, parts);
    this.#tally();
  }

  reconfigure(): void {
    this.#run(({ hooks }) => hooks.reconfigure?.(), undefined, undefined);
  }

  #start(feature: Feature): Running {
    const name = `the hooks of ${feature.feature}`;
    const hooks = feature.setUp(this.#controls);
    onlyKeys(name, hooks, [...HOOKS, 'stage', 'holdsTarget', 'skipsIdle', 'isLeftOver', 'sweeps']);
    for (const hook of HOOKS)
      if (hooks[hook] !== undefined) callback(`${feature.feature}.${hook}`, hooks[hook]);
    const stage = STAGES.indexOf(oneOf(`${feature.feature}.stage`, hooks.stage ?? 'limits', STAGES));
    const rank = hooks.isLeftOver ? stage - 0.5 : stage;
    return { feature, hooks, rank, isAdvancing: !!hooks.advance, isAdjusting: false, isRemoved: false };
  }

  /** Puts a changed list to work. */
  #change(removed: readonly Running[], hasNewRules: boolean): void {
    const { pipeline } = this.#controls;
    this.#all = [...this.#listed, ...this.#added].sort((a, b) => a.rank - b.rank);
    this.holdsTarget = this.#all.some(({ hooks }) => hooks.holdsTarget);
    pipeline.pending.isTargetHeld = this.#all.some(
      ({ hooks }) => hooks.holdsTarget || hooks.sweeps || (hooks.isLeftOver && hooks.stage !== 'aim'),
    );
    this.isTracking = this.#all.some(({ hooks }) => hooks.holdsTarget && hooks.track);
    this.#canAdjust = this.#all.some(({ hooks }) => hooks.adjust);
    this.sweeps = this.#all.some(({ hooks }) => hooks.sweeps);
    this.skipsIdle = this.#all.every(({ hooks }) => hooks.skipsIdle);
    this.canAdvance = this.#all.some(({ hooks }) => hooks.advance);
    this.#tally();
    if (!pipeline.isUpdating) pipeline.pending.isGradual = false;
    try {
      this.#dispose(removed);
    } finally {
      this.#resume(removed.length === 0, hasNewRules);
    }
  }

  #resume(hasGrown: boolean, hasNewRules: boolean): void {
    const { pipeline, camera } = this.#controls;
    const isEmpty = this.#all.length === 0;
    pipeline.features = isEmpty ? undefined : this;
    this.#unwatch?.();
    // Features have to look at an outside write.
    if (!isEmpty) this.#unwatch = camera.onChange(() => pipeline.wake());
    if (pipeline.isDisposed && !isEmpty) this.clear();
    if (hasNewRules) pipeline.constrainAgain();
    // One update lets the new features act, and takes away what the old ones adjusted.
    const isAdjusted = overlap(changedParts(stateOf(camera), pipeline.pending.lasting), EVERYTHING);
    if (hasGrown || hasNewRules || isAdjusted) pipeline.requestUpdate();
    else pipeline.rest();
  }

  #tally(): void {
    this.isAdvancing = this.needsUpdates = false;
    for (let i = 0; i < this.#all.length; i++) {
      const { isAdvancing, isAdjusting } = this.#all[i];
      this.isAdvancing ||= isAdvancing;
      this.needsUpdates ||= isAdvancing || isAdjusting;
    }
  }

  /** Every one is disposed of, although an earlier one throws. */
  #dispose(removed: readonly Running[]): void {
    const each = new Listeners();
    for (const running of removed) each.add(() => this.#run(dispose, undefined, undefined, [running]));
    each.call();
  }

  #run<A, B>(call: (running: Running, a: A, b: B) => void, a: A, b: B, list = this.#all): void {
    const wasInHook = this.isInHook;
    const each = this.witness ? witnessed(call, this.witness) : call;
    this.isInHook = true;
    try {
      for (let i = 0; i < list.length; i++) if (!list[i].isRemoved) each(list[i], a, b);
    } finally {
      this.isInHook = wasInHook;
    }
  }
}

const lists = /* @__PURE__ */ new WeakMap<Controls, FeatureList>();

export function featureListOf(controls: Controls): FeatureList {
  const list = lists.get(controls) ?? new FeatureList(controls);
  lists.set(controls, list);
  return list;
}
