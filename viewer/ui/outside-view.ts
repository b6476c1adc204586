import {
  Camera,
  Controls,
  clipPlanes,
  frustum,
  moveTo,
  orthographic,
  project,
  type ReadonlyCamera,
  type View,
  viewToFit,
} from 'eyepoint';
import { animate, attach } from 'eyepoint/dom';
import { Box3, Matrix4, Vector3 } from 'three';
import { withClipRange } from '../../src/camera/optics.js';
import type { LookThrough } from '../look-through.js';
import type { Viewer } from '../viewer.js';
import { find, onPress, svg } from './elements.js';

/** A far plane beyond this many times the scene's span is left out, or all else would shrink to a dot. */
const FARTHEST = 8;
/** The length of the camera's axes, in pixels. */
const AXIS_PIXELS = 36;
/** Room for the axes and the legend. */
const PADDING = { left: 8, right: AXIS_PIXELS, top: AXIS_PIXELS, bottom: 24 };

/** The corners of the view volume, near then far, and whether the far ones are the far plane's. */
function volumeOf(camera: ReadonlyCamera, modelSize: number): { corners: Vector3[]; hasFar: boolean } {
  const span = Math.max(camera.distance, modelSize, camera.lens.near);
  const hasFar = camera.lens.far <= FARTHEST * span;
  const drawn = new Camera({ viewport: camera.viewport });
  drawn.setView({
    ...camera.getView(),
    lens: withClipRange(camera.lens, camera.lens.near, hasFar ? camera.lens.far : 2 * span),
  });
  return { corners: frustum(drawn).corners.map((corner) => new Vector3(...corner)), hasFar };
}

function diagramOf(
  camera: ReadonlyCamera,
  { corners, hasFar }: ReturnType<typeof volumeOf>,
  observer: Camera,
): SVGElement[] {
  const pixelOf = (point: Vector3) => project(observer, point).slice(0, 2);
  const shape = (tag: string, kind: string, points: Vector3[]) =>
    svg(tag, { class: kind, points: points.map(pixelOf).join(' ') });

  const eye = new Vector3(...camera.position);
  const [x, y] = pixelOf(eye);
  const pixelsPerUnit = pixelOf(new Vector3(...observer.right).add(eye))[0] - x;
  const [near, far] = [corners.slice(0, 4), corners.slice(4)];
  const axes = (['right', 'up', 'forward'] as const).map((name, i) => {
    const tip = new Vector3(...camera[name]).setLength(AXIS_PIXELS / pixelsPerUnit).add(eye);
    return shape('polyline', `axis-${'xyz'[i]} arm`, [eye, tip]);
  });
  return [
    ...near.map((corner, i) => shape('polyline', 'edge', [corner, far[i]])),
    ...(hasFar ? [shape('polygon', 'far', far)] : []),
    shape('polygon', 'near', near),
    ...axes,
    svg('circle', { class: 'eye', cx: x, cy: y, r: 4 }),
  ];
}

const cornersOf = ({ min, max }: Box3) =>
  [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
  );

/** Frames points by their box in the camera's own axes, which is far tighter than one in the world's. */
function viewOfPoints(camera: Camera, points: Vector3[]): View {
  const toEye = new Matrix4().fromArray(camera.viewMatrix());
  const box = new Box3().setFromPoints(points.map((point) => point.applyMatrix4(toEye)));
  const atOrigin = new Camera({
    lens: camera.lens,
    viewport: camera.viewport,
    position: [0, 0, 0],
    target: [0, 0, -camera.distance],
  });
  const view = viewToFit(atOrigin, box, { padding: PADDING });
  const position = new Vector3(...view.position).applyMatrix4(toEye.invert()).toArray();
  return { ...view, position, orientation: camera.orientation };
}

/** A second view, with controls of its own, that shows the camera in the scene. */
export function addOutsideView(viewer: Viewer, look: LookThrough): void {
  const card = find('#outside', HTMLElement);
  const canvas = find('#outside canvas', HTMLCanvasElement);
  // Parallel, so that the diagram can never pass behind the eye.
  const observer = new Camera({ lens: orthographic({ height: 1 }) });
  const controls = new Controls(observer);
  attach(controls, canvas, { label: 'The camera, seen from outside. Arrow keys turn the view.' });
  /** Whether it frames the camera by itself, as it does until it is handled. */
  let follows = true;
  let needsFraming = true;

  const volume = () => volumeOf(look.pinhole ?? viewer.twin, viewer.model?.size ?? 0);

  function frame(isAtOnce: boolean): void {
    const { camera, model } = viewer;
    if (!model || card.hidden || observer.viewport.includes(0)) return;
    const { corners } = volume();
    const twin = new Camera({ lens: observer.lens, viewport: observer.viewport, worldUp: camera.worldUp });
    // From behind its left, the camera's three axes point well apart.
    twin.setAngles({ yaw: camera.getAngles().yaw + 1.15, pitch: -0.25, roll: 0 });
    twin.setDistance(model.size);
    const view = viewOfPoints(twin, [
      ...corners,
      new Vector3(...camera.position),
      ...cornersOf(model.bounds),
    ]);
    controls.setFeatures([clipPlanes({ bounds: model.whole.clone().expandByScalar(2 * model.size) })]);
    observer.setWorldUp(camera.worldUp);
    if (isAtOnce) observer.setView(view);
    else moveTo(controls, view, { duration: 0.4 });
    needsFraming = false;
  }

  function drawDiagram(): void {
    const shown = volume();
    const far = Number(viewer.camera.lens.far.toPrecision(4));
    find('#outside svg', SVGElement).replaceChildren(...diagramOf(viewer.camera, shown, observer));
    find('#outside li.far', HTMLElement).textContent = shown.hasFar
      ? 'far'
      : `far is at ${far}, too far to draw`;
  }

  const { redraw } = animate(controls, () => {
    if (needsFraming) frame(true);
    if (card.hidden || needsFraming) return;
    viewer.stage.paint(observer, canvas);
    viewer.stage.draw(viewer.camera);
    drawDiagram();
  });

  function startAfresh(): void {
    follows = needsFraming = true;
    redraw();
  }

  controls.on('start', () => {
    follows = false;
  });
  viewer.controls.on('rest', () => follows && frame(false));
  viewer.on('up', startAfresh);
  look.addEventListener('change', redraw);
  viewer.on('draw', () => {
    if (card.hidden) needsFraming = follows;
    else if (!needsFraming) drawDiagram();
  });
  viewer.canvas.addEventListener('webglcontextrestored', redraw);
  onPress('#outside button', startAfresh);
}
