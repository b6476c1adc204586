import type { LookThrough } from '../look-through.js';
import { frustumAt } from '../scene/frusta.js';
import type { Viewer } from '../viewer.js';
import { find, focusView, onPress, onShortcut } from './elements.js';

/** Pixels that a pointer may move and still have clicked. */
const CLICK_SLOP = 4;

function onFrustumClick(viewer: Viewer, look: LookThrough): void {
  const { canvas, camera, controls } = viewer;
  let down = [0, 0];
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
    down = [offsetX, offsetY];
  });
  canvas.addEventListener('click', ({ offsetX, offsetY }) => {
    const frusta = viewer.model?.frusta;
    const hasDragged = Math.hypot(offsetX - down[0], offsetY - down[1]) > CLICK_SLOP;
    // In the first-person modes a click captures the mouse.
    if (!frusta || look.isActive || hasDragged || controls.mode.drag === 'look') return;
    const index = frustumAt(frusta, camera, [offsetX, offsetY]);
    if (index !== undefined) look.choose(index);
  });
}

/** The bar that steps through a file's cameras. */
export function addCameraBar(viewer: Viewer, look: LookThrough): void {
  const number = find('#camera-number', HTMLInputElement);
  const leave = find('#leave', HTMLButtonElement);
  const frame = find('#image-frame', HTMLElement);

  look.addEventListener('change', () => {
    const { cameras = [] } = viewer.model?.cameraSet ?? {};
    const name = cameras[look.index ?? -1]?.name ?? 'Click a camera';
    find('#cameras', HTMLElement).hidden = cameras.length === 0;
    Object.assign(number, { max: cameras.length, value: look.index === undefined ? '' : look.index + 1 });
    find('#camera-count', HTMLElement).textContent = `of ${cameras.length.toLocaleString('en-US')}`;
    Object.assign(find('#camera-name', HTMLElement), { textContent: name, title: name });
    if (!look.canLeave && document.activeElement === leave) focusView();
    leave.disabled = !look.canLeave;
    document.body.classList.toggle('looking', look.isActive);
  });
  viewer.on('draw', () => {
    const box = look.imageBox();
    frame.hidden = !box;
    for (const [side, pixels] of Object.entries(box ?? {})) frame.style.setProperty(side, `${pixels}px`);
  });

  onFrustumClick(viewer, look);
  onPress('#previous', () => look.step(-1));
  onPress('#next', () => look.step(1));
  onPress(leave, () => look.leave());
  onShortcut({ BracketLeft: () => look.step(-1), BracketRight: () => look.step(1) });
  number.onchange = () =>
    number.value && number.reportValidity() ? look.choose(number.valueAsNumber - 1) : undefined;
}
