// Each kind of shot, as something that gives a view on each update.
import { aimAlong } from '../../camera/aim.js';
import { stateOf } from '../../camera/readonly-camera.js';
import type { CameraState } from '../../camera/state.js';
import { Controls } from '../../controls/controls.js';
import { copy } from '../../math/arithmetic.js';
import { cameraAt, type Destination } from '../destination.js';
import type { Path } from '../path.js';
import { keyFinder } from '../play-path.js';

/**
 * What a director can show: a fixed view, a path, a function that gets the seconds since it was shown and
 * returns a view, or other `Controls`, which the director updates for you.
 */
export type Shot = Destination | Path | ((seconds: number) => Destination) | Controls;

/** One update of a director. */
export interface Tick {
  readonly seconds: number;
  /** The user's own camera. It gives every shot its viewport, insets and world up. */
  readonly own: CameraState;
  readonly reducedMotion: boolean;
}

/** A shot as it plays. */
export interface Take {
  /** Advances, and gives the view, which holds until the next call. */
  viewAt(tick: Tick): CameraState;
  /** Whether it will change with no cause from outside. */
  readonly isMoving: boolean;
  /** The other controls that it draws on. */
  readonly rigs: readonly Controls[];
}

export const OWN_CAMERA: Take = { viewAt: ({ own }) => own, isMoving: false, rigs: [] };

export function stillTake(view: CameraState): Take {
  return {
    viewAt({ own }) {
      view.copySettings(own);
      return view;
    },
    isMoving: false,
    rigs: [],
  };
}

/** Runs the program's code, and says which shot it was if that throws. */
function naming<T>(name: string, run: () => T): T {
  try {
    return run();
  } catch (cause) {
    throw new Error(`${name} failed: ${(cause as Error)?.message ?? cause}`, { cause });
  }
}

/** @param base Gives what a view leaves out. */
function timedTake(
  name: string,
  base: CameraState,
  duration: number,
  viewAt: (time: number) => Destination,
): Take {
  let time = 0;
  return {
    viewAt({ seconds, own }) {
      time += seconds;
      base.copySettings(own);
      return naming(name, () => stateOf(cameraAt(base, viewAt(time), 'its view')));
    },
    get isMoving() {
      return time < duration;
    },
    rigs: [],
  };
}

/** The last update of each of the controls that directors run, so that one in two takes is run once. */
const lastTicks = /* @__PURE__ */ new WeakMap<Controls, Tick>();

function rigTake(rig: Controls, base: CameraState): Take {
  return {
    viewAt(tick) {
      const { own, seconds, reducedMotion } = tick;
      if (lastTicks.get(rig) !== tick) {
        lastTicks.set(rig, tick);
        rig.camera.setViewport(...own.viewport);
        rig.camera.setInsets(own.insets);
        rig.reducedMotion = reducedMotion;
        naming('The controls of a shot', () => rig.update(seconds));
      }
      // Its convention may name the camera's axes differently.
      const { position, forward, up, distance, lens } = stateOf(rig.camera);
      base.copySettings(own);
      copy(base.position, position);
      aimAlong(base, forward, up);
      base.distance = distance;
      if (base.lens !== lens) base.setLens(lens);
      return base;
    },
    get isMoving() {
      return rig.active;
    },
    rigs: [rig],
  };
}

const isPath = (shot: Shot): shot is Path => typeof (shot as Path)?.viewAt === 'function';

/**
 * @param base Gives what the shot leaves out. The take keeps it.
 * @param cuts Whether a path cuts from key to key, for reduced motion.
 * @throws If a shot, or a function's first view, is no destination.
 */
export function takeOf(shot: Shot, base: CameraState, cuts: boolean): Take {
  if (shot instanceof Controls) return rigTake(shot, base);
  if (typeof shot === 'function') {
    const take = timedTake(`The shot ${shot.name || 'function'}`, base, Infinity, shot);
    take.viewAt({ seconds: 0, own: base, reducedMotion: cuts });
    return take;
  }
  if (!isPath(shot)) return stillTake(stateOf(cameraAt(base, shot, 'shot')));
  const keyAt = cuts && keyFinder(shot);
  return timedTake('The path of a shot', base, shot.loop ? Infinity : shot.duration, (time) =>
    keyAt ? keyAt(shot.loop ? time % shot.duration : time) : shot.viewAt(time),
  );
}
