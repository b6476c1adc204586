// Vue wraps what is put in a `ref` in a proxy, and all that is read from it.
import * as eyepoint from 'eyepoint';
import CameraControls from 'eyepoint/camera-controls';
import { createGlobe } from 'eyepoint/globe';
import { OrbitControls } from 'eyepoint/orbit-controls';
import { createControls } from 'eyepoint/three';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { isProxy, ref } from 'vue';
import { run } from '../support/frames.js';
import { standardCamera } from '../support/geometry.js';

const threeCamera = (wrap) => wrap(new PerspectiveCamera().translateZ(10));
const { Controls, createDirector, createPath, limits, mapMode, moveTo, perspective, playPath } = eyepoint;

/** Each passes all that it makes through `wrap`, and gives a position. */
const PROGRAMS = {
  OrbitControls(wrap) {
    const controls = wrap(new OrbitControls(threeCamera(wrap)));
    controls.target.set(1, 0, 0);
    controls.rotateLeft(1);
    moveTo(controls.eyepoint, { distance: 4 });
    run(controls, 2);
    return controls.object.position.toArray();
  },
  CameraControls(wrap) {
    const controls = wrap(new CameraControls(threeCamera(wrap)));
    controls.rotate(1, 0, true);
    run(controls, 2);
    return controls.camera.position.toArray();
  },
  'an adapter, with a mode, features and a lens'(wrap) {
    const options = wrap({ mode: mapMode(), features: [limits({ distance: [2, 8] })] });
    const controls = wrap(createControls(threeCamera(wrap), options));
    controls.camera.setLens(wrap(perspective({ fovY: 0.5 })));
    controls.move((goal) => wrap(goal).slide(1, 0, 0));
    run(controls, 2);
    return wrap(controls.camera).position;
  },
  'a path, a view and a director'(wrap) {
    const camera = wrap(standardCamera());
    const controls = wrap(new Controls(camera));
    playPath(controls, wrap(createPath(camera, wrap([camera.getView(), { position: [5, 5, 5] }]))));
    wrap(createDirector(controls)).show(wrap({ position: [9, 9, 9], target: [0, 0, 0] }), { duration: 2 });
    run(controls, 1);
    return camera.position;
  },
  'a globe'(wrap) {
    const [camera, globe] = [wrap(standardCamera()), wrap(createGlobe())];
    camera.setView(globe.viewWithEye(camera, { latitude: 48, longitude: 2, height: 1e6 }));
    const controls = wrap(new Controls(camera, { globe, mode: mapMode() }));
    controls.pan(100, 50);
    run(controls, 1);
    eyepoint.flyTo(controls, globe.viewWithEye(camera, { latitude: 0, longitude: 40, height: 1e5 }));
    run(controls, 1);
    return camera.position;
  },
};

test.each(Object.keys(PROGRAMS))('%s works inside a ref as it does outside', (name) => {
  const inRef = (value) => ref(value).value;
  expect(isProxy(inRef({}))).toBe(true);
  expect(PROGRAMS[name](inRef)).toEqual(PROGRAMS[name]((value) => value));
});
