import type { Controls } from '../../controls/controls.js';
import type { FeatureHooks } from '../../controls/feature.js';
import type { Vec3Like } from '../../math/types.js';
import { checkControls } from '../outcome.js';
import { noteComposition } from './composition.js';
import { checkFollowing, type FollowOptions, type FollowSettings, type Reading } from './follow-options.js';
import { Follower } from './follower.js';
import { targetRole } from './hold.js';

/** Following as it runs for some controls. It outlives a call of `follow` that the next one replaces. */
interface Running {
  readonly follower: Follower;
  /** The settings of the latest call, whose stop alone still works. */
  settings: FollowSettings;
  stop?(): void;
}

const runs = /* @__PURE__ */ new WeakMap<Controls, Running>();

function hooksOf(controls: Controls, running: Running): FeatureHooks {
  const { follower } = running;
  const { turning } = follower;
  return {
    stage: 'follow',
    holdsTarget: true,
    track(lasting, seconds) {
      follower.update(lasting, seconds);
      return true;
    },
    // Limits have been applied by now, and so bind the view against the subject, not against the world.
    adjust: (camera) => turning.bank(camera),
    interrupt(cause, { position }) {
      if (cause === 'command') turning.noteCommand();
      if (cause === 'cut') follower.cut();
      if (cause === 'move' && position) turning.letGo();
    },
    reconfigure: () => turning.noteMode(),
    dispose() {
      if (runs.get(controls) === running) runs.delete(controls);
      noteComposition(follower.context.goal, 'follow');
      turning.letGo();
    },
  };
}

function start(controls: Controls, settings: FollowSettings, reading: Reading): Running {
  let running!: Running;
  const stop = targetRole.take(controls, 'follow', (context) => {
    running = { follower: new Follower(controls, context, settings, reading), settings };
    runs.set(controls, running);
    return hooksOf(controls, running);
  });
  return Object.assign(running, { stop });
}

/**
 * A third-person or chase camera: keeps the target on a moving subject and carries the eye along, while the
 * user can still orbit and dolly. In walk and flight modes the eye itself rides on the subject.
 *
 * Following pauses during a path, or a `moveTo` or `flyTo` to a place, and then takes over with no jump in
 * speed. A move that names no place, such as `{ distance: 2 }`, rides on the subject. Call `follow` again
 * to ease to other options or another subject.
 *
 * @param subject A position that is read on each update, such as `mesh.position`, or a function that returns
 * one.
 * @returns A function that stops the following. `controls.stop()`, `frameGroup` or another `follow` ends it
 * too.
 * @throws RangeError or TypeError for a bad subject or option. If the subject becomes invalid later, such as
 * NaN, one `update` throws, and the camera waits until the subject is valid again.
 * @example
 * ```ts
 * follow(controls, player.position, { offset: [0, 1.5, 0], shoulder: [0.6, 0.2] });
 * ```
 */
export function follow(
  controls: Controls,
  subject: Vec3Like | (() => Vec3Like),
  options: FollowOptions = {},
): () => void {
  checkControls(controls);
  const settings = checkFollowing(subject, options);
  const reading = settings.read();
  const earlier = runs.get(controls);
  earlier?.follower.change(settings, reading);
  const running = Object.assign(earlier ?? start(controls, settings, reading), { settings });
  return () => {
    if (running.settings === settings) running.stop?.();
  };
}
