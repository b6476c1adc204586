// Each adapter, on whichever version of its engine is installed, must draw points where Eyepoint projects them.
import assert from 'node:assert/strict';
import { moveTo, ndcToPixel, orthographic, perspective, pickRay, unproject } from 'eyepoint';
import CameraControls from 'eyepoint/camera-controls';
import { OrbitControls } from 'eyepoint/orbit-controls';
import { PerspectiveCamera } from 'three';
import { ENGINES } from './support/engines.js';
import { fakeElement } from './support/fake-element.js';
import { toNdc } from './support/geometry.js';

for (const [name, makeEngine] of Object.entries(ENGINES)) {
  const { adapter, camera, viewProjection, boxAtOrigin } = makeEngine();
  const controls = adapter.createControls(camera, { smoothing: 0 });
  controls.camera.setViewport(800, 600);
  for (const lens of [controls.camera.lens, orthographic({ height: 9 }), perspective({ far: Infinity })])
    for (const left of [0, 200]) {
      controls.orbit(0.4, -0.1);
      moveTo(controls, { lens, insets: { left } }, { duration: 0 });
      controls.update(0);
      const [x, y] = toNdc(viewProjection(), unproject(controls.camera, [700, 150, 12]));
      const [column, row] = ndcToPixel(controls.camera, x, y);
      assert(Math.hypot(column - 700, row - 150) < 0.02, `${name}, ${lens.kind}: ${column}, ${row}`);
    }
  controls.camera.lookAt([0, 0, -10], [0, 0, 0]);
  controls.update(0);
  const distance = adapter.createPick(boxAtOrigin())(pickRay(controls.camera, 500, 300));
  assert(Math.abs(distance - 9) < 1e-5, `${name} picks at ${distance}`);
}

const { element, drag } = fakeElement();
const camera = new PerspectiveCamera();
camera.position.set(0, 0, 10);
new OrbitControls(camera, element);
drag([400, 300], [150, 0]);
assert(
  camera.position.distanceTo({ x: -10, y: 0, z: 0 }) < 1e-9,
  'a quarter of the height is a quarter turn',
);

const springs = new CameraControls(camera);
springs.rotateTo(0, Math.PI / 2, true);
springs.update(10);
assert(camera.position.distanceTo({ x: 0, y: 0, z: 10 }) < 1e-9, 'a transition ends at its angles');
