import type { Driver } from './driver.js';
import { type OrbitSettings, STATE } from './settings.js';

/** What a notch of 100 pixels toward the scene multiplies the distance by. */
export const NOTCH = 0.95;
/** Pixels for each `deltaMode`. */
const UNITS = [1, 16, 100];
/** A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps. */
const PINCH_GAIN = 10;

export const hasModifier = ({ ctrlKey, metaKey, shiftKey }: MouseEvent | KeyboardEvent): boolean =>
  !!(ctrlKey || metaKey || shiftKey);

/** The factor on the distance for so many pixels down. */
export const zoomFactorOf = (pixels: number, { zoomSpeed, dialect }: OrbitSettings): number =>
  NOTCH ** (-zoomSpeed * (dialect.zoomsByNotches ? Math.sign(pixels) : pixels / 100));

/** Returns its undo. */
export function listenToWheel(element: HTMLElement, driver: Driver): () => void {
  const { settings } = driver;
  const { dialect } = settings;
  const page = element.ownerDocument;
  let isControlDown = false;

  function noteControl({ key, type }: KeyboardEvent): void {
    if (key === 'Control') isControlDown = type === 'keydown';
  }

  function turn(event: WheelEvent): void {
    const { enabled, enableZoom, state } = settings;
    const isFree = state === STATE.none || (state === STATE.rotate && dialect.wheelsWhileOrbiting);
    if (!enabled || !enableZoom || !isFree) return;
    event.preventDefault();
    // Firefox gives lines if the mode is read first, as three does.
    const unit = UNITS[event.deltaMode] ?? 1;
    const pixels = event.deltaY * unit * (event.ctrlKey && !isControlDown ? PINCH_GAIN : 1);
    driver.wheel(zoomFactorOf(pixels, settings), event);
  }

  element.addEventListener('wheel', turn, { passive: false });
  for (const type of ['keydown', 'keyup'] as const)
    page.addEventListener(type, noteControl, { capture: true });
  return () => {
    element.removeEventListener('wheel', turn);
    for (const type of ['keydown', 'keyup'] as const)
      page.removeEventListener(type, noteControl, { capture: true });
  };
}

/** Returns its undo. */
export function listenToKeys(source: HTMLElement | Window, driver: Driver): () => void {
  const { settings } = driver;
  const { dialect } = settings;

  function press(event: KeyboardEvent): void {
    const { keys, enableRotate, enablePan, keyRotateSpeed, keyPanSpeed, domElement } = settings;
    const x = Number(event.code === keys.LEFT) - Number(event.code === keys.RIGHT);
    const y = Number(event.code === keys.UP) - Number(event.code === keys.BOTTOM);
    if (!settings.enabled || !(x || y) || !(enablePan || dialect.orbitsByKeys)) return;
    event.preventDefault();
    const { mover } = driver.rig.pipeline;
    const orbits = dialect.orbitsByKeys && hasModifier(event);
    const radians = (2 * Math.PI * keyRotateSpeed) / (domElement?.clientHeight || Infinity);
    driver.act(() => {
      if (orbits && enableRotate) driver.rotate(x * radians, y * radians);
      if (!orbits && enablePan) driver.pan(x * keyPanSpeed, y * keyPanSpeed);
      mover.note('input');
    });
  }

  source.addEventListener('keydown', press as EventListener);
  return () => source.removeEventListener('keydown', press as EventListener);
}
