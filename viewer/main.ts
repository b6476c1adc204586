/// <reference types="vite/client" />
import { LookThrough } from './look-through.js';
import { PathEditor } from './paths/editor.js';
import { addCameraBar } from './ui/camera-bar.js';
import { addCardTabs } from './ui/card-tabs.js';
import { addCheckCard } from './ui/check-card.js';
import { find, onShortcut } from './ui/elements.js';
import { addCameraExport } from './ui/exporting.js';
import { addInspector } from './ui/inspector.js';
import { routeKeys } from './ui/keys.js';
import { report } from './ui/messages.js';
import { Opening } from './ui/opening.js';
import { addOutsideView } from './ui/outside-view.js';
import { Panel } from './ui/panel.js';
import { addParts } from './ui/parts.js';
import { addPathCard } from './ui/path-card.js';
import { addPathCurve } from './ui/path-curve.js';
import { addPathFiles } from './ui/path-files.js';
import { addPhotographs } from './ui/photographs.js';
import { watchRoom } from './ui/room.js';
import { addSharing } from './ui/sharing.js';
import { Viewer } from './viewer.js';

try {
  const viewer = new Viewer(find('#view', HTMLCanvasElement));
  const opening = new Opening(viewer);
  const look = new LookThrough(viewer);
  const editor = new PathEditor(viewer, report);

  watchRoom(viewer);
  routeKeys(viewer.canvas);
  onShortcut({ escape: () => (editor.isPlaying ? editor.stop() : look.leave()) });
  new Panel(viewer);
  addCardTabs(viewer);
  addParts(viewer);

  addCameraBar(viewer, look);
  addPhotographs(viewer, look);
  addCheckCard(viewer, look, opening);
  addCameraExport(viewer);
  addInspector(viewer, look);
  addOutsideView(viewer, look);

  addPathCard(editor);
  addPathCurve(editor);
  addPathFiles(editor, opening);
  addSharing(viewer, look, opening);
  await opening.start();
} catch (error) {
  report('The viewer could not start', error);
}
