import { clipPlanes, flyTo, mapMode, project } from 'eyepoint';
import { createGlobe } from 'eyepoint/globe';
import { expect, test } from 'vitest';
import { ENGINES } from '../support/engines.js';
import { settle } from '../support/frames.js';
import { toNdc } from '../support/geometry.js';
import { PARIS, SYDNEY } from '../support/globes.js';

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
