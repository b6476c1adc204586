/// <reference types="vite/client" />
import { Camera, Controls } from 'eyepoint';
import { animate, attach, attachGamepad, attachPointerLock } from 'eyepoint/dom';
import { courtyard } from './courtyard.js';
import { floorUnder } from './floor.js';
import { createModel, type Model, UP_AXES, type UpAxis } from './model.js';
import { LENS, Navigation } from './navigation.js';
import { Stage } from './stage.js';
import { find } from './ui/elements.js';
import { report } from './ui/messages.js';
import { openOnChoice } from './ui/opening.js';
import { Panel } from './ui/panel.js';
import { pivotMarker } from './ui/pivot-marker.js';

function start(): void {
  const canvas = find('#view', HTMLCanvasElement);
  const stage = new Stage(canvas);
  const camera = new Camera({ lens: LENS });
  const controls = new Controls(camera);
  const attachment = attach(controls, canvas, { label: 'The model. Arrow keys turn it.' });
  attachPointerLock(controls, canvas);
  attachGamepad(controls);

  const navigation = new Navigation(controls);
  const markPivot = pivotMarker(controls);
  const animation = animate(controls, () => {
    stage.draw(camera);
    markPivot();
  });
  canvas.addEventListener('webglcontextrestored', animation.redraw);

  let model = createModel('Courtyard', courtyard());
  const panel = new Panel(navigation, attachment, stand);

  function stand(up: UpAxis): void {
    camera.setWorldUp(UP_AXES[up]);
    const floor = floorUnder(model, camera.worldUp);
    stage.show(model, floor);
    navigation.enter(model, floor);
    panel.refresh(up);
  }

  function show(opened: Model): void {
    model = opened;
    panel.bookmarks.clear();
    stand(model.up ?? '+Y');
    // Whoever reads that it has loaded should find it on screen.
    controls.update(0);
    stage.draw(camera);
    canvas.focus();
  }

  openOnChoice(model, show);
}

try {
  start();
} catch (error) {
  report('The viewer could not start', error);
}
