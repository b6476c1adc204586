// An engine's camera is shared: with resize handlers, render passes, split screens and headsets.
import { autoRotate, ndcToPixel, perspective, unproject } from 'eyepoint';
import { createControls } from 'eyepoint/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { ENGINES } from '../support/engines.js';
import { FRAME, run, settle } from '../support/frames.js';
import { toNdc } from '../support/geometry.js';

function start(name, options) {
  const engine = ENGINES[name]();
  const controls = engine.adapter.createControls(engine.camera, options);
  controls.camera.setViewport(800, 600);
  controls.update(0);
  const drawnAt = (point) => ndcToPixel(controls.camera, ...toNdc(engine.viewProjection(), point));
  return { ...engine, controls, ours: controls.camera, drawnAt };
}

test.each(Object.keys(ENGINES))(
  '%s draws with the insets, also after the program has set its lens',
  (name) => {
    const { controls, ours, drawnAt, setFov } = start(name);
    const { kind } = ours.lens;
    ours.setInsets({ left: 300, top: 40 });
    controls.update(0);
    expect(drawnAt([0, 0, 0])).toBeWithin([550, 320], 0.02);
    if (kind === 'perspective') setFov(0.5);
    controls.update(0);
    expect(ours.lens.kind).toBe(kind);
    expect(drawnAt(unproject(ours, [30, 70, 5]))).toBeWithin([30, 70], 0.02);
    ours.setInsets({});
    controls.update(0);
    expect(drawnAt([0, 0, 0])).toBeWithin([400, 300], 0.02);
  },
);

describe("a three.js program's own settings", () => {
  test.each(['three.js', 'three.js, orthographic'])(
    'survive a resize handler that repeats its tile: %s',
    (name) => {
      const { camera, controls } = start(name);
      const reference = camera.clone();
      for (const [width, height] of [
        [800, 600],
        [800, 600],
        [500, 700],
        [900, 300],
      ]) {
        for (const each of [camera, reference])
          each.setViewOffset(2 * width, 2 * height, 0, 0, width, height);
        controls.orbit(0.1, 0);
        settle(controls);
        expect([camera.fov, camera.zoom, camera.left, camera.view]).toEqual([
          reference.fov,
          1,
          reference.left,
          reference.view,
        ]);
        expect(camera.projectionMatrix.elements).toBeNear(reference.projectionMatrix.elements);
      }
    },
  );

  test('leave no shift when a film offset is set and reset', () => {
    const { camera, controls, drawnAt } = start('three.js');
    for (const filmOffset of [5, 0]) {
      camera.filmOffset = filmOffset;
      controls.update(0);
      expect(camera.filmOffset).toBe(filmOffset);
    }
    expect(drawnAt([0, 0, 0])).toBeNear([400, 300], 1e-9);
  });

  test('stay finite with an infinite far plane, and after dispose', () => {
    const { camera, controls, ours, setFov } = start('three.js');
    ours.setLens(perspective({ far: Infinity }));
    controls.update(0);
    setFov(0.5);
    controls.update(0);
    expect(ours.lens.far).toBe(Infinity);
    // The factor of a logarithmic depth buffer.
    expect(2 / Math.log2(camera.far + 1)).toBeGreaterThan(0.01);
    controls.dispose();
    expect(camera.projectionMatrix.elements).toBeNear(ours.projectionMatrix());
  });

  test('include an up that is set later', () => {
    const { camera, controls, ours } = start('three.js');
    camera.up.set(0, 0, 1);
    controls.update(0);
    controls.orbit(1, 0);
    settle(controls);
    expect([ours.worldUp, camera.position.z, ours.getAngles().roll]).toBeNear([0, 0, 1, 12, 0], 1e-9);
  });

  test('may be those of a canvas with no size yet', () => {
    const camera = new THREE.PerspectiveCamera(50, 0 / 0);
    const controls = createControls(camera);
    camera.aspect = 2;
    controls.update(0);
    expect([controls.camera.viewport, camera.fov]).toEqual([[2, 1], 50]);
  });

  test('are named if they mirror the picture', () => {
    expect(() => createControls(new THREE.OrthographicCamera(0, 800, 0, 600))).toThrow(
      /top over bottom.*top: 0, bottom: 600/,
    );
  });
});

describe('a WebXR session', () => {
  test('keeps a three.js camera, and the view from before comes back after it', () => {
    const { camera, controls } = start('three.js', { features: [autoRotate()] });
    const { fov } = camera;
    const height = camera.position.y;
    for (let frame = 0; frame < 20; frame++) {
      // What three's renderer leaves on the camera after it has drawn for a headset.
      camera.position.set(0.01 * (frame >> 1), 1.6, 0);
      camera.projectionMatrix.makePerspective(-0.12, 0.12, 0.09, -0.11, 0.1, 100);
      camera.fov = THREE.MathUtils.RAD2DEG * 2 * Math.atan(1 / camera.projectionMatrix.elements[5]);
      const left = structuredClone([camera.position.toArray(), camera.projectionMatrix.elements]);
      controls.update(FRAME);
      expect([camera.position.toArray(), camera.projectionMatrix.elements]).toEqual(left);
    }
    Object.assign(camera, { fov }).updateProjectionMatrix();
    controls.update(FRAME);
    expect([camera.position.y, camera.fov]).toBeNear([height, fov]);
  });

  test('is not suspected of a program that moves its camera and leaves the matrix to us', () => {
    const camera = new THREE.PerspectiveCamera(50, 1);
    const controls = createControls(camera);
    Object.assign(camera, { aspect: 2 }).position.x = 3;
    controls.update(0);
    expect([controls.camera.viewport, controls.camera.position]).toEqual([
      [2, 1],
      [3, 0, 0],
    ]);
  });

  test('keeps a PlayCanvas camera', () => {
    const { camera, controls, setPosition } = start('PlayCanvas', { features: [autoRotate()] });
    // A stand-in: Node has no WebXR.
    camera.camera.system.app.xr = { active: true, camera };
    setPosition([0, 2, 0]);
    const rotation = camera.getRotation().clone();
    run(controls, 0.5);
    expect([camera.getPosition(), camera.getRotation()]).toBeNear([0, 2, 0, rotation]);
  });
});
