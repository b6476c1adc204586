/// <reference types="vite/client" />
import { LookThrough } from './look-through.js';
import { addAxisGizmo } from './ui/axis-gizmo.js';
import { addCameraBar } from './ui/camera-bar.js';
import { addCardTabs } from './ui/card-tabs.js';
import { find } from './ui/elements.js';
import { addInspector } from './ui/inspector.js';
import { report } from './ui/messages.js';
import { Opening } from './ui/opening.js';
import { addOutsideView } from './ui/outside-view.js';
import { Panel } from './ui/panel.js';
import { addPivotMarker } from './ui/pivot-marker.js';
import { addSharing } from './ui/sharing.js';
import { addStepButtons } from './ui/step-buttons.js';
import { Viewer } from './viewer.js';

try {
  const viewer = new Viewer(find('#view', HTMLCanvasElement));
  const opening = new Opening(viewer);
  const look = new LookThrough(viewer);
  new Panel(viewer);
  addCardTabs(viewer);
  addPivotMarker(viewer);
  addAxisGizmo(viewer);
  addStepButtons(viewer);
  addCameraBar(viewer, look, opening);
  addInspector(viewer, look);
  addOutsideView(viewer);
  addSharing(viewer, look);
  await opening.start();
} catch (error) {
  report('The viewer could not start', error);
}
