import type { Controls } from '../../controls/controls.js';
import { AXES } from '../../controls/held-rates.js';
import type { Rates } from '../../controls/mode.js';
import { onlyKeys, within } from '../../math/checks.js';
import { allowedFor, allows } from '../allow.js';
import { linkTo, type RemoteControls } from '../input.js';
import { Scope } from '../scope.js';

export interface GamepadOptions {
  /** How far a stick or trigger must move before it counts, from 0 to 0.9. Default 0.15. */
  deadZone?: number;
  /** The `index` of the pad to use. Default the first that is connected. */
  index?: number;
}

// Places in the standard mapping.
const [LEFT_BUMPER, RIGHT_BUMPER, LEFT_TRIGGER, RIGHT_TRIGGER, LEFT_STICK] = [4, 5, 6, 7, 10];

function ratesOf({ axes, buttons }: Gamepad, deadZone: number): Rates {
  // The zone is round, and speed rises from 0 at its edge, so a stick neither snaps to an axis nor jumps.
  const live = (x: number, y = 0) => {
    const reach = Math.hypot(x, y);
    const scale = reach > deadZone ? (Math.min(reach, 1) - deadZone) / (1 - deadZone) / reach : 0;
    return [x * scale, -y * scale];
  };
  const pressed = (i: number) => live(buttons[i]?.value ?? 0)[0];
  const [right, forward] = live(axes[0], axes[1]);
  const [yaw, pitch] = live(axes[2], axes[3]);
  const up = pressed(RIGHT_TRIGGER) - pressed(LEFT_TRIGGER);
  const roll = pressed(RIGHT_BUMPER) - pressed(LEFT_BUMPER);
  return { forward, right, up, yaw, pitch, roll, run: pressed(LEFT_STICK) > 0 };
}

/**
 * Connects a gamepad with the standard mapping to controls. The left stick moves, and runs while it is
 * pressed in. The right stick turns, the triggers go down and up, and the bumpers roll. Polling runs only
 * while such a pad is connected.
 *
 * @returns A function that detaches. It is safe to call twice.
 * @example
 * ```ts
 * const detach = attachGamepad(controls, { deadZone: 0.2 });
 * ```
 */
export function attachGamepad(controls: Controls | RemoteControls, options: GamepadOptions = {}): () => void {
  const { deadZone = 0.15, index } = onlyKeys('options', options, ['deadZone', 'index']);
  within('deadZone', deadZone, 0, 0.9);
  if (index !== undefined) within('index', index, 0, 255);
  const link = linkTo(controls);
  const scope = new Scope(link);
  const device = `gamepad ${index}`;
  let frame = 0;
  let wasDriving = false;

  function findPad(): Gamepad | null | undefined {
    try {
      return navigator
        .getGamepads()
        .find((pad) => pad?.mapping === 'standard' && pad.index === (index ?? pad.index));
    } catch {
      // The page's permissions policy forbids gamepads.
      return undefined;
    }
  }

  function drive(rates?: Rates): void {
    const isDriving = Object.values(rates ?? {}).some(Boolean);
    if (isDriving || wasDriving) link.input.drive(device, isDriving ? rates : undefined);
    wasDriving = isDriving;
  }

  function poll(): void {
    cancelAnimationFrame(frame);
    const pad = findPad();
    if (pad) frame = requestAnimationFrame(poll);
    const { enabled, drag } = link.status();
    const rates = pad && enabled ? ratesOf(pad, deadZone) : undefined;
    for (const axis of AXES) if (rates && !allows(allowedFor.get(controls), axis, drag)) rates[axis] = 0;
    drive(rates);
  }

  scope.listen(window, 'gamepadconnected', poll);
  scope.onDisable(() => drive());
  scope.onClose(() => cancelAnimationFrame(frame));
  poll();
  return scope.close;
}
