// Where devices meet controls. Every argument is plain data, so a call can also cross to a worker.
import { shiftOf } from '../camera/insets.js';
import { spreadAt } from '../camera/optics.js';
import { stateOf } from '../camera/readonly-camera.js';
import { Controls } from '../controls/controls.js';
import type { Mode, Rates } from '../controls/mode.js';
import { fail } from '../math/checks.js';
import type { Region, Vec2 } from '../math/types.js';
import type { Scaling } from './bindings.js';

/** What devices can ask for. */
export interface Input {
  resize(width: number, height: number): void;
  reduceMotion(isReduced: boolean): void;
  grab(pixel: Vec2): void;
  release(): void;
  /** A movement of the hand in pixels, y down. The signs are those of `Sensitivity`. To aim is to orbit at the speed of a look. */
  move(action: 'orbit' | 'pan' | 'look' | 'aim', dx: number, dy: number, sensitivity: Sensitivity): void;
  /** Over 1 goes in. */
  magnify(action: Scaling, factor: number, pixel?: Vec2): void;
  twist(angle: number): void;
  /** By default, on the centre of what no panel covers. */
  focus(pixel?: Vec2): void;
  drive(device: string, rates?: Rates): void;
  gesture(device: string, isOn: boolean): void;
}

/** Multipliers on the speed of each kind of move; a negative one inverts it. Each defaults to 1. */
export interface Sensitivity {
  orbit?: number;
  pan?: number;
  look?: number;
  dolly?: number;
}

/** What devices need to know of the controls. */
export interface Status {
  readonly enabled: boolean;
  readonly isDisposed: boolean;
  readonly drag: Mode['drag'];
  readonly region?: Region;
}

export interface Link {
  readonly input: Input;
  status(): Status;
  /** Calls the listener when the status may have changed. Returns its unsubscribe. */
  watch(listener: () => void): () => void;
}

/** The page's stand-in for controls that run in a worker. `remoteControls` makes one. */
export interface RemoteControls {
  /** @internal */
  readonly link: Link;
  /** Stops listening to the worker, and detaches from any element. */
  dispose(): void;
}

/** Radians for a drag the height of the viewport. */
const ORBIT_SPEED = 2 * Math.PI;

function inputOf(controls: Controls): Input {
  const { camera, pipeline } = controls;

  /** Marks the commands as the user's, for `movedBy`. */
  function fromDevice<Args extends unknown[]>(command: (...args: Args) => void): (...args: Args) => void {
    return (...args) => pipeline.mover.asDevice(() => command(...args));
  }

  return {
    resize: (width, height) => camera.setViewport(width, height),
    reduceMotion(isReduced) {
      controls.reducedMotion = isReduced;
    },
    grab: ([x, y]) => controls.grab(x, y),
    release: () => controls.release(),
    move: fromDevice((action, dx, dy, { orbit = 1, pan = 1, look = 1 }) => {
      const { optics, size, distance } = stateOf(camera);
      if (action === 'pan') controls.pan(dx * pan, dy * pan);
      else if (action === 'orbit' && controls.mode.drag !== 'look') {
        const speed = (orbit * ORBIT_SPEED) / size[1];
        controls.orbit(dx * speed, -dy * speed);
      } else {
        // A drag across the view turns by the angle that it shows, so a narrow lens aims finely.
        const speed =
          (look * 2 * Math.atan((optics.halfHeight * spreadAt(optics, distance)) / distance)) / size[1];
        controls[action === 'aim' ? 'orbit' : 'lookAround'](dx * speed, -dy * speed);
      }
    }),
    magnify: fromDevice((action, factor, pixel) =>
      controls[action](action === 'zoom' ? factor : 1 / factor, pixel),
    ),
    twist: fromDevice((angle) => controls.twist(angle)),
    focus: fromDevice((pixel) => {
      const { size, insets } = stateOf(camera);
      const [x, y] = pixel ?? shiftOf(insets).map((shift, i) => size[i] / 2 + shift);
      controls.focus(x, y);
    }),
    drive: (device, rates) => pipeline.drive(device, rates),
    gesture: (device, isOn) => pipeline.setGesture(device, isOn),
  };
}

export function linkTo(controls: Controls | RemoteControls): Link {
  if (!(controls instanceof Controls)) {
    return controls?.link ?? fail('controls', 'a Controls or remoteControls()', controls, TypeError);
  }
  const { pipeline } = controls;
  return {
    input: inputOf(controls),
    status: () => ({
      enabled: controls.enabled,
      isDisposed: pipeline.isDisposed,
      drag: pipeline.mode.drag,
      region: pipeline.region,
    }),
    watch: (listener) => pipeline.settingsWatch.add(listener),
  };
}
