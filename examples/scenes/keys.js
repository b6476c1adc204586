// A game's own input: keys, a stick, and buttons that stand for keys on a touch screen. There is no camera code here.
export const hasTouch = matchMedia('(any-pointer: coarse)').matches;

const held = new Set();
const actions = new Map();
const stick = { right: 0, forward: 0 };

function press(code) {
  if (!held.has(code)) actions.get(code)?.();
  held.add(code);
}
addEventListener('keydown', ({ code }) => press(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

export const isHeld = (...codes) => codes.some((code) => held.has(code));
export const onKey = (code, action) => actions.set(code, action);

/** For a joystick's `onMove`. */
export const lean = (rates) => Object.assign(stick, rates);

/** From -1 to 1, by W, A, S and D or by the stick. */
export const steering = () => ({
  right: held.has('KeyD') - held.has('KeyA') || stick.right,
  forward: held.has('KeyW') - held.has('KeyS') || stick.forward,
});

/** On a touch screen, shows a button for each key code. */
export function addTouchKeys(names) {
  if (!hasTouch) return;
  const row = document.body.appendChild(document.createElement('nav'));
  row.style.cssText = `position: fixed; inset: auto 0 0 auto; margin: var(--eyepoint-margin, 10px);
    display: grid; grid-template-columns: auto auto; gap: 6px`;
  for (const [code, textContent] of Object.entries(names)) {
    const button = row.appendChild(Object.assign(document.createElement('button'), { textContent }));
    button.style.cssText = 'padding: 12px; touch-action: none; user-select: none; font: 14px system-ui';
    button.onpointerdown = () => press(code);
    button.onpointerup = button.onpointercancel = button.onpointerleave = () => held.delete(code);
    button.oncontextmenu = () => false;
  }
}
