import { type Link, readLink, writeLink } from '../link.js';
import type { LookThrough } from '../look-through.js';
import type { Viewer } from '../viewer.js';
import { download, find, onPress } from './elements.js';
import { copy, report, setNotes, setProblem } from './messages.js';
import type { Opening } from './opening.js';

/** Through a file's camera it is that camera's image, and otherwise the window with the target in its middle. */
async function savePicture(viewer: Viewer, { pinhole }: LookThrough): Promise<void> {
  const { canvas, model, stage, twin } = viewer;
  const [width, height] = pinhole?.viewport.map(Math.round) ?? [canvas.width, canvas.height];
  try {
    const picture = stage.newPicture(width, height);
    await stage.capture(pinhole ?? twin, picture);
    stage.draw(viewer.camera);
    download(`${model?.name.replace(/\.\w+$/, '') ?? 'view'}.png`, await picture.convertToBlob());
  } catch (error) {
    viewer.redraw();
    report('Could not save the picture', error);
  }
}

/** Saves the view as a picture or a link, and follows such a link once its model is open. */
export function addSharing(viewer: Viewer, look: LookThrough, opening: Opening): void {
  const { navigation } = viewer;
  /** The link that has served its turn. Another model may bear the same name, and is no concern of it. */
  let usedHash = '';
  let isRereading = false;

  async function restore({ camera, mode, fitsPlanes, through = -1, reading }: Link): Promise<void> {
    const { options } = opening.request;
    if (JSON.stringify({ ...options, ...reading }) !== JSON.stringify(options)) {
      isRereading = true;
      await opening.reopen({ options: reading });
      isRereading = false;
    }
    viewer.stand(camera.worldUp);
    navigation.setMode(mode);
    navigation.fitsPlanes = fitsPlanes;
    if (viewer.model?.cameraSet?.cameras[through]) await look.choose(through, 0);
    else navigation.jumpTo(camera.getView());
  }

  async function follow(): Promise<void> {
    setNotes('link');
    try {
      const link = readLink(location.hash);
      if (!link || !viewer.model) return;
      if ([viewer.model.name, ...(viewer.model.aliases ?? [])].includes(link.model)) {
        usedHash = location.hash;
        await restore(link);
      } else {
        setNotes('link', [`This link is to a view of ${link.model}. Open that to see it.`]);
      }
    } catch (error) {
      usedHash = location.hash;
      report('Could not follow the link', error);
    }
  }

  viewer.on('model', () => {
    if (isRereading) return;
    if (usedHash && location.hash === usedHash)
      history.replaceState(null, '', location.pathname + location.search);
    else follow();
  });
  addEventListener('hashchange', () => {
    setProblem();
    follow();
  });

  const button = find('#link', HTMLElement);
  onPress(button, () => {
    const { mode, fitsPlanes } = navigation;
    const through = look.fileCamera && !look.isEdited ? look.index : undefined;
    const camera = viewer.camera.clone();
    camera.setInsets({});
    const model = viewer.model?.name ?? '';
    history.replaceState(
      null,
      '',
      writeLink({ model, mode, fitsPlanes, camera, through, reading: opening.request.options }),
    );
    usedHash = location.hash;
    setNotes('link');
    copy(location.href, button);
  });
  onPress('#picture', () => savePicture(viewer, look));
}
