// Four canvases that show one model, a selection, and a rubber band. There is no camera code here.
import * as THREE from 'three';
import { model, plinth } from './product.js';
import { scene } from './stage.js';

plinth.visible = false;

/** A box round the selected part, or round the whole model. */
export const selection = new THREE.Box3().setFromObject(model);
scene.add(new THREE.Box3Helper(selection, '#1d5bff'));

export function select(ray) {
  const caster = new THREE.Raycaster(new THREE.Vector3(...ray.origin), new THREE.Vector3(...ray.direction));
  selection.setFromObject(caster.intersectObject(model)[0]?.object ?? model);
}

/** Calls `done` with the rectangle of each drag of the left button, or `click` for a click or a tap. */
export function onRubberBand(canvas, done, click) {
  const band = document.querySelector('#band');
  let start;
  const rectangleTo = ({ offsetX, offsetY }) => ({
    x: Math.min(start.offsetX, offsetX),
    y: Math.min(start.offsetY, offsetY),
    width: Math.abs(offsetX - start.offsetX),
    height: Math.abs(offsetY - start.offsetY),
  });
  canvas.addEventListener('pointerdown', ({ button, offsetX, offsetY, pointerId, isPrimary }) => {
    start = button === 0 && isPrimary ? { offsetX, offsetY } : undefined;
    if (start) canvas.setPointerCapture(pointerId);
  });
  canvas.addEventListener('pointermove', (event) => {
    // A finger that moves turns the view.
    if (!start || event.pointerType !== 'mouse') return;
    const { x, y, width, height } = rectangleTo(event);
    const [left, top] = [canvas.parentElement.offsetLeft + x, canvas.parentElement.offsetTop + y];
    band.style.cssText = `display: block; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  });
  canvas.addEventListener('pointerup', (event) => {
    if (!start) return;
    const rectangle = rectangleTo(event);
    [start, band.style.cssText] = [undefined, ''];
    if (rectangle.width + rectangle.height <= 8) click(event);
    else if (event.pointerType === 'mouse') done(rectangle);
  });
}
