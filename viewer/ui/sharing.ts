import { type Link, readLink, writeLink } from '../link.js';
import type { LookThrough } from '../look-through.js';
import type { Viewer } from '../viewer.js';
import { download, find, onPress } from './elements.js';
import { addNote, copy, report } from './messages.js';

async function savePicture({ camera, canvas, model, stage }: Viewer): Promise<void> {
  const picture = new OffscreenCanvas(canvas.width, canvas.height);
  const context = picture.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = getComputedStyle(document.documentElement).backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  // WebGL keeps a picture only until it has been shown.
  stage.draw(camera);
  context.drawImage(canvas, 0, 0);
  download(`${model?.name.replace(/\.\w+$/, '') ?? 'view'}.png`, await picture.convertToBlob());
}

function restore(viewer: Viewer, look: LookThrough, { camera, mode, fitsPlanes, through = -1 }: Link): void {
  const { model, navigation } = viewer;
  viewer.stand(camera.worldUp);
  navigation.setMode(mode);
  navigation.fitsPlanes = fitsPlanes;
  if (model?.cameraSet?.cameras[through]) look.choose(through, 0);
  else navigation.jumpTo(camera.getView());
}

/** Saves the view as a picture or a link, and follows such a link once its model is open. */
export function addSharing(viewer: Viewer, look: LookThrough): void {
  const { camera, navigation } = viewer;

  /** A link that has served its turn is not worth a note on each later model. */
  let usedHash = '';

  function follow(): void {
    try {
      const link = readLink(location.hash);
      if (!link || !viewer.model) return;
      if (link.model === viewer.model.name) {
        usedHash = location.hash;
        restore(viewer, look, link);
      } else if (location.hash !== usedHash) {
        addNote(`This link is to a view of ${link.model}. Open that to see it.`);
      }
    } catch (error) {
      report('Could not follow the link', error);
    }
  }
  viewer.on('model', follow);
  addEventListener('hashchange', follow);

  const button = find('#link', HTMLElement);
  onPress(button, () => {
    const { mode, fitsPlanes } = navigation;
    const through = look.fileCamera && look.index;
    history.replaceState(
      null,
      '',
      writeLink({ model: viewer.model?.name ?? '', mode, fitsPlanes, camera, through }),
    );
    usedHash = location.hash;
    copy(location.href, button);
  });
  onPress('#picture', () => savePicture(viewer));
}
