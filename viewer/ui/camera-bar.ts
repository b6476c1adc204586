import type { FormatName } from 'eyepoint/formats';
import { runJob } from '../files/jobs.js';
import type { LookThrough } from '../look-through.js';
import { frustumAt } from '../scene/frusta.js';
import type { Viewer } from '../viewer.js';
import { whileBusy } from './busy.js';
import { download, find, onPress, onShortcut } from './elements.js';
import { report, setNotes, setProblem } from './messages.js';
import type { Opening } from './opening.js';

/** Pixels that a pointer may move and still have clicked. */
const CLICK_SLOP = 4;

async function exportAs(format: FormatName, { model }: Viewer): Promise<void> {
  const set = model?.cameraSet;
  try {
    const written =
      set && (await whileBusy('Exporting', (watch) => runJob('exportCameras', [set, format], watch)));
    if (!written) return;
    download(written.file.name, new Blob([written.file.bytes as BlobPart]));
    setProblem();
    setNotes(written.warnings);
  } catch (error) {
    report(`Could not export as ${format}`, error);
  }
}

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

/** The bar that steps through a file's cameras and exports them. */
export function addCameraBar(viewer: Viewer, look: LookThrough, opening: Opening): void {
  const number = find('#camera-number', HTMLInputElement);
  const size = find('#image-size', HTMLInputElement);
  const leave = find('#leave', HTMLButtonElement);
  const frame = find('#image-frame', HTMLElement);

  function refresh(): void {
    const { cameras = [], assumedSize } = viewer.model?.cameraSet ?? {};
    const name = cameras[look.index ?? -1]?.name ?? 'Click a camera';
    find('#cameras', HTMLElement).hidden = cameras.length === 0;
    Object.assign(number, { max: cameras.length, value: look.index === undefined ? '' : look.index + 1 });
    find('#camera-count', HTMLElement).textContent = `of ${cameras.length.toLocaleString('en-US')}`;
    Object.assign(find('#camera-name', HTMLElement), { textContent: name, title: name });
    if (!look.isActive && document.activeElement === leave) viewer.canvas.focus();
    leave.disabled = !look.isActive;
    find('#image-size-row', HTMLElement).hidden = !assumedSize;
    size.value = assumedSize?.join(' × ') ?? '';
  }
  look.addEventListener('change', refresh);
  viewer.on('draw', () => {
    const box = look.imageBox();
    frame.hidden = !box;
    for (const [side, pixels] of Object.entries(box ?? {})) frame.style.setProperty(side, `${pixels}px`);
  });

  onFrustumClick(viewer, look);
  onPress('#previous', () => look.step(-1));
  onPress('#next', () => look.step(1));
  onPress(leave, () => look.leave());
  const keys = {
    BracketLeft: () => look.step(-1),
    BracketRight: () => look.step(1),
    escape: () => look.leave(),
  };
  onShortcut(keys);
  onShortcut(keys, '#cameras');
  number.onchange = () =>
    number.value && number.reportValidity() ? look.choose(number.valueAsNumber - 1) : undefined;
  size.onchange = () =>
    size.reportValidity() && opening.reopen({ imageSize: size.value.match(/\d+/g)?.map(Number) });
  onPress('#export', () => exportAs(find('#format', HTMLSelectElement).value as FormatName, viewer));
}
