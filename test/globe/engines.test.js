import { clipPlanes, flyTo, mapMode, project } from 'eyepoint';
import { createGlobe } from 'eyepoint/globe';
import { createControls } from 'eyepoint/three';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { ENGINES } from '../support/engines.js';
import { settle } from '../support/frames.js';
import { toNdc } from '../support/geometry.js';
import { EARTH, PARIS, SYDNEY } from '../support/globes.js';

test.each(Object.keys(ENGINES))("%s's own matrices show the globe as the controls do", (name) => {
  const engine = ENGINES[name]();
  const { world } = engine.adapter.createControls(ENGINES[name]().camera).camera.convention;
  const globe = createGlobe({ radii: [10, 10], handedness: world === 'RUF' ? 'left' : 'right' });
  const controls = engine.adapter.createControls(engine.camera, {
    globe,
    mode: mapMode(),
    features: [clipPlanes()],
  });
  const { camera } = controls;
  camera.setViewport(800, 600);
  for (const place of [PARIS, SYDNEY, { latitude: 0, longitude: 90 }, { latitude: 0, longitude: -90 }]) {
    flyTo(
      controls,
      globe.viewWithTarget(camera, { ...place, distance: 5, pitch: place.latitude ? -0.8 : -Math.PI / 2 }),
    );
    settle(controls);
    controls.pan(30, 20);
    settle(controls);
    const northEast = globe.pointAt({ latitude: place.latitude + 5, longitude: place.longitude + 5 });
    const [x, y] = toNdc(engine.viewProjection(), northEast);
    expect([400 + 400 * x, 300 - 300 * y]).toBeWithin(project(camera, northEast).slice(0, 2), 0.01);
    expect([x > 30 / 400, y > -20 / 300]).toEqual([true, true]);
  }
});

test("a three.js camera that the program puts in orbit has the map's target on the ground", () => {
  const engineCamera = new PerspectiveCamera(60, 4 / 3);
  const controls = createControls(engineCamera, { globe: EARTH, mode: mapMode() });
  const { camera } = controls;
  camera.setViewport(800, 600);
  camera.setView(EARTH.viewWithTarget(camera, { ...PARIS, distance: 2000, pitch: -0.6 }));
  settle(controls);
  const position = EARTH.pointAt({ latitude: 0, longitude: 20, height: 1e7 });
  engineCamera.up.set(0, 0, 1);
  engineCamera.position.set(...position);
  engineCamera.lookAt(0, 0, 0);
  controls.update(0);
  expect([camera.position, camera.distance]).toBeWithin([position, 1e7], 1e-6);
  controls.dolly(0.5);
  settle(controls);
  expect(EARTH.eyeOf(camera).height).toBeWithin(5e6, 1e-3);
});
