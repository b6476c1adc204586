// What moves, paths, shakes and following share: each runs until it finishes or is interrupted.
import type { Controls } from '../controls/controls.js';
import { defineFeature } from '../controls/define-feature.js';
import type { FeatureContext, FeatureHooks } from '../controls/feature.js';
import { callback, fail, flag } from '../math/checks.js';

/** How an animation ended. An interruption resolves its promise, and does not reject it. */
export type Outcome = 'finished' | 'interrupted';

export interface TimedOptions {
  /** Aborting this signal interrupts the animation. */
  signal?: AbortSignal;
  /** Plays the animation in full even while `controls.reducedMotion` is set. Default false. */
  essential?: boolean;
}

/** Seconds. A sum of frame times may fall this far short of the duration that it adds up to. */
export const CLOCK_ROUNDING = 1e-9;

/** Checks the options, and returns whether the motion should be left out. */
export function isReduced(controls: Controls, { signal, essential = false }: TimedOptions): boolean {
  if (signal !== undefined) callback('signal.addEventListener', signal?.addEventListener);
  return !flag('essential', essential) && controls.reducedMotion;
}

export function checkControls(controls: Controls): void {
  if (!controls?.addFeature) fail('controls', 'a Controls', controls, TypeError);
}

/** Adds a feature until it calls `finish`, or `stop`, the signal or `dispose` interrupts it. */
export function runFeature(
  controls: Controls,
  name: string,
  signal: AbortSignal | undefined,
  setUp: (context: FeatureContext, finish: () => void) => FeatureHooks,
): Promise<Outcome> {
  if (signal?.aborted) return Promise.resolve('interrupted');
  let settle: (outcome: Outcome) => void;
  const outcome = new Promise<Outcome>((resolve) => {
    settle = resolve;
  });
  let remove: (() => void) | undefined;
  const end = (result: Outcome) => () => {
    settle(result);
    signal?.removeEventListener('abort', interrupt);
    isOver = true;
    remove?.();
  };
  const interrupt = end('interrupted');
  let isOver = false;

  signal?.addEventListener('abort', interrupt);
  remove = controls.addFeature(
    defineFeature(name, (_, context) => {
      const hooks = setUp(context, end('finished'));
      return {
        ...hooks,
        interrupt: (cause, parts) => (cause === 'stop' ? interrupt() : hooks.interrupt?.(cause, parts)),
        dispose() {
          hooks.dispose?.();
          interrupt();
        },
      };
    }),
  );
  // A listener for 'wake' may have run it to its end already.
  if (isOver) remove();
  return outcome;
}
