import { AXES, checkRates } from '../../controls/held-rates.js';
import { clamp } from '../../math/arithmetic.js';
import { bindingOfKey, isScaling, type KeyBinding } from '../bindings.js';
import type { Surface } from '../surface.js';
import { isFor, shareKeys } from './key-focus.js';

/** Milliseconds. A briefer tap could fall between two frames and move nothing. */
const SHORTEST_HOLD = 50;
/** For one press: a share of the viewport's height to look by, and the logarithm of a magnification. */
const LOOK_STEP = 0.06;
const MAGNIFY_STEP = 0.16;

export function listenToKeys(surface: Surface): void {
  const { element, input, scope, window } = surface;
  const held = new Map<string, { binding: KeyBinding; since: number }>();
  const hasKeys = shareKeys(surface);

  function drive(run: boolean): void {
    const rates = checkRates({ run });
    const bindings = [...held.values()].map(({ binding }) => binding);
    for (const axis of AXES) {
      const amounts = bindings.map(({ action, amount = 1 }) =>
        action === axis && surface.allows(axis) ? amount : 0,
      );
      rates[axis] = clamp(
        amounts.reduce((sum, amount) => sum + amount, 0),
        -1,
        1,
      );
    }
    // Two keys go no faster than one.
    const speed = Math.max(Math.hypot(rates.forward, rates.right, rates.up), 1);
    for (const axis of ['forward', 'right', 'up'] as const) rates[axis] /= speed;
    input.drive('keyboard', held.size > 0 ? rates : undefined);
  }

  function letGo(): void {
    if (held.size === 0) return;
    held.clear();
    drive(false);
  }

  function step({ action, amount = 1 }: KeyBinding): void {
    const turn = amount * LOOK_STEP * surface.size[1];
    if (action === 'focus') input.focus();
    else if (action === 'lookRight') input.move('look', turn, 0, {});
    else if (action === 'lookUp') input.move('look', 0, -turn, {});
    else if (isScaling(action)) input.magnify(action, Math.exp(amount * MAGNIFY_STEP));
  }

  scope.listen(element, 'keydown', (event: KeyboardEvent) => {
    // While Cmd is down, macOS sends no keyup for other keys.
    if (event.metaKey) letGo();
    const binding = isFor(element, event) && hasKeys() && bindingOfKey(surface.bindings, event);
    if (binding && surface.allows(binding.action)) {
      event.preventDefault();
      if (!AXES.some((axis) => axis === binding.action)) step(binding);
      else if (!event.repeat || !held.has(event.code))
        held.set(event.code, { binding, since: event.timeStamp });
    }
    if (held.size > 0) drive(event.shiftKey);
  });

  scope.listen(element, 'keyup', (event: KeyboardEvent) => {
    if (event.key === 'Meta') letGo();
    if (held.size === 0) return;
    const key = held.get(event.code);
    const lift = () => {
      if (held.size === 0 || held.get(event.code) !== key) return;
      held.delete(event.code);
      drive(event.shiftKey);
    };
    const early = key ? key.since + SHORTEST_HOLD - event.timeStamp : 0;
    if (early > 0 && event.isTrusted) window.setTimeout(lift, early);
    else lift();
  });

  scope.listen(element, 'blur', letGo);
  scope.listen(window, 'blur', letGo);
  scope.onDisable(letGo);
}
