import type { ReadonlyCamera } from 'eyepoint';
import { loadPhotograph } from '../files/photograph.js';
import type { LookThrough } from '../look-through.js';
import type { Viewer } from '../viewer.js';
import { find } from './elements.js';
import { causeOf, setNotes } from './messages.js';

/** Shows the photograph of the camera that is looked through. No other is loaded. */
export function addPhotographs(viewer: Viewer, look: LookThrough): void {
  const { backdrop } = viewer.stage;
  const fade = find('#fade', HTMLInputElement);
  let shownFor: ReadonlyCamera | undefined;

  /** @returns What is to be said of it. */
  async function show(camera: ReadonlyCamera, name: string, data?: Blob | string): Promise<string[]> {
    if (!data) return [`The photograph ${name} was not found.`];
    try {
      const photograph = await loadPhotograph(data, camera.viewport);
      if (camera === shownFor) backdrop.show(camera, photograph);
      else photograph.image.close();
      const [size, own] = [photograph.size, camera.viewport].map((sides) => sides.join(' × '));
      return size === own ? [] : [`Photographs of ${size} are stretched to their camera's ${own}.`];
    } catch (error) {
      return [`Could not show ${name}: ${causeOf(error)}`];
    }
  }

  look.addEventListener('change', async () => {
    const { cameras = [], photographs } = viewer.model?.cameraSet ?? {};
    const camera = look.fileCamera;
    fade.hidden = !photographs?.size;
    if (camera === shownFor) return;
    shownFor = camera;
    backdrop.hide();
    // Notes that came and went with each step would make the picture jump.
    if (!look.isActive) setNotes('photograph');
    if (!camera || !photographs?.size) return;
    const { name } = cameras[look.index ?? 0];
    const notes = await show(camera, name, photographs.get(name));
    if (camera === shownFor) setNotes('photograph', notes);
    viewer.redraw();
  });

  function applyFade(): void {
    backdrop.setFade(fade.valueAsNumber / 100);
    viewer.redraw();
  }
  fade.oninput = applyFade;
  applyFade();
}
