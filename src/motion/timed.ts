import type { CameraState } from '../camera/state.js';
import type { Controls } from '../controls/controls.js';
import type { Hooks } from '../controls/hooks.js';
import { LENS, Pending } from '../controls/pending.js';
import type { Rig } from '../controls/rig.js';
import { callback, flag } from '../math/checks.js';

export type Outcome = 'finished' | 'interrupted';

export interface TimedOptions {
  /** Interrupts it when aborted. */
  signal?: AbortSignal;
  /** Plays in full although `controls.reducedMotion` is set. Default false. */
  essential?: boolean;
}

/** Seconds. A sum of frame times may fall this far short of the duration that it adds up to. */
export const CLOCK_ROUNDING = 1e-9;

/** Checks the options, and returns whether the motion should be left out. */
export function isReduced(controls: Controls, { signal, essential = false }: TimedOptions): boolean {
  if (signal !== undefined) callback('signal.addEventListener', signal?.addEventListener);
  return !flag('essential', essential) && controls.reducedMotion;
}

/** Moves a state to the nearest pose that the limits allow. */
export function keepWithinLimits({ hooks }: Rig, state: CameraState): void {
  const correction = new Pending(state);
  for (const { constrain } of hooks.all) constrain?.(correction);
  correction.land();
}

/** Adds hooks to the controls until they call `end`, or the signal does. The promise resolves then, once. */
export function runHooks(
  controls: Controls,
  signal: AbortSignal | undefined,
  start: (end: (outcome: Outcome) => void) => Hooks & { ended?(): void },
): Promise<Outcome> {
  const { rig } = controls;
  if (signal?.aborted || rig.isDisposed) return Promise.resolve('interrupted');
  let resolve: ((outcome: Outcome) => void) | undefined;
  const outcome = new Promise<Outcome>((settle) => {
    resolve = settle;
  });

  function end(result: Outcome): void {
    if (!resolve) return;
    resolve(result);
    resolve = undefined;
    signal?.removeEventListener('abort', abort);
    rig.hooks.remove(hooks);
    hooks.ended?.();
  }

  function abort(): void {
    end('interrupted');
    rig.wake();
    rig.rest();
  }

  const hooks = start(end);
  signal?.addEventListener('abort', abort);
  rig.hooks.add(hooks);
  rig.wake();
  return outcome;
}

/**
 * Hands the camera to a function of time, in place of the mode, until `duration` is over or it is interrupted.
 *
 * @param parts What it moves. An outside write to anything else leaves it running.
 * @param show Writes to `rig.current`. It is given exactly `duration` last.
 */
export function playTimed(
  controls: Controls,
  { duration, parts, signal }: { duration: number; parts: number; signal?: AbortSignal },
  show: (time: number) => void,
): Promise<Outcome> {
  const { rig } = controls;
  const outcome = runHooks(controls, signal, (end) => {
    let time = 0;
    rig.halt('move');
    // A move that changes nothing still has the camera.
    rig.playing = parts || LENS;
    return {
      interrupt(claimed, cause) {
        if (cause === 'write' ? claimed & parts : claimed) end('interrupted');
      },
      feed(seconds) {
        time = time + seconds < duration - CLOCK_ROUNDING ? time + seconds : duration;
        try {
          show(time);
        } catch (error) {
          end('interrupted');
          throw error;
        }
        rig.pending.noteWrite();
        rig.goal.isLevel = false;
        if (time === duration) end('finished');
      },
      isBusy: () => true,
      ended() {
        rig.playing = 0;
      },
    };
  });
  if (duration === 0) controls.update(0);
  return outcome;
}
