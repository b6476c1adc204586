import {
  Controls,
  limits,
  mapMode,
  orbitMode,
  orthographic,
  pickRay,
  project,
  trackballMode,
  unproject,
} from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, check, levelCameraMaker, pixelAt, spot } from '../support/arbitraries.js';
import { run, settle, standardControls } from '../support/frames.js';
import { add, distance, poseOf, times } from '../support/geometry.js';
import { planePick } from '../support/scenes.js';

const EXACT = 1e-6;
const pixelOf = (camera, point) => project(camera, point).slice(0, 2);
const lookingDown = levelCameraMaker({ pitch: between(-1.5, -0.3) });
const mode = fc.constantFrom(orbitMode(), trackballMode(), mapMode());
const factors = fc.array(between(-0.25, 0.25).map(Math.exp), { minLength: 1, maxLength: 5 });

/** Controls whose pick finds a wall across the view, and the point of that wall at a pixel. */
function facingWall(camera, pixel, share, options) {
  const point = unproject(camera, [...pixel, 6 + camera.distance * share]);
  return [new Controls(camera, { pick: planePick(point, camera.forward), ...options }), point];
}

describe('the point under the cursor stays there on every frame', () => {
  test.each(['dolly', 'zoom'])('of a run of %s steps, picked', (command) => {
    check(lookingDown, mode, spot, between(0, 2), factors, (make, mode, spot, share, steps) => {
      const pixel = pixelAt(make(), spot);
      const [controls, point] = facingWall(make(), pixel, share, { mode, smoothing: 0.25 });
      const holds = () => expect(pixelOf(controls.camera, point)).toBeWithin(pixel, EXACT);
      for (const factor of steps) {
        controls[command](factor, pixel);
        run(controls, 0.03, { rate: 100, after: holds });
      }
      settle(controls, holds, 0.2);
    });
  });

  test("of dollies and zooms mixed, at the target's depth when there is no pick", () => {
    check(levelCameraMaker(), spot, factors, (make, spot, steps) => {
      const controls = new Controls(make());
      const pixel = pixelAt(controls.camera, spot);
      const point = unproject(controls.camera, [...pixel, controls.camera.distance]);
      const holds = () => expect(pixelOf(controls.camera, point)).toBeWithin(pixel, EXACT);
      steps.forEach((factor, i) => {
        controls[i % 2 ? 'zoom' : 'dolly'](factor, pixel);
        run(controls, 1 / 60, { after: holds });
      });
      settle(controls, holds, 0.1);
    });
  });

  test('of an orbit about it, even one begun while an earlier orbit runs out', () => {
    check(lookingDown, mode, spot, between(-2, 2), between(-1, 1), (make, mode, spot, yaw, pitch) => {
      const controls = new Controls(make(), { mode, pick: () => 7 });
      const { camera } = controls;
      controls.orbit(0.3, 0);
      controls.update(0.02);
      const pixel = pixelAt(camera, spot);
      const { origin, direction } = pickRay(camera, ...pixel);
      const point = add(origin, times(direction, 7));
      const holds = () => expect(pixelOf(camera, point)).toBeWithin(pixel, EXACT);
      controls.grab(...pixel);
      expect(controls.pivot).toBeNear(point);
      run(controls, 0.1, { before: () => controls.orbit(yaw / 6, pitch / 6), after: holds });
      controls.release();
      settle(controls, holds, 0.1);
    });
  });

  test('of a pan, at whatever depth it was grabbed', () => {
    check(levelCameraMaker(), spot, between(0, 2), (make, spot, share) => {
      const cursor = pixelAt(make(), spot);
      const [controls, point] = facingWall(make(), cursor, share, { smoothing: 0 });
      controls.grab(...cursor);
      run(controls, 0.1, {
        before: () => controls.pan(50, -20),
        after: (time) =>
          expect(pixelOf(controls.camera, point)).toBeWithin(add(cursor, times([50, -20], time * 60)), EXACT),
      });
    });
  });

  test('when a lens narrows from 60 to 30 degrees near a corner', () => {
    const controls = standardControls();
    const point = unproject(controls.camera, [700, 100, 10]);
    controls.zoom(Math.tan(Math.PI / 6) / Math.tan(Math.PI / 12), [700, 100]);
    settle(controls, () => expect(pixelOf(controls.camera, point)).toBeWithin([700, 100], EXACT));
    expect(controls.camera.lens.fovY).toBeNear(Math.PI / 6);
  });

  test('in an orthographic view, through an orbit about a point off centre and then a notch elsewhere', () => {
    const pick = planePick([0, 0, 0], [0, 0, 1]);
    const controls = standardControls({ pick }, { lens: orthographic({ height: 12 }) });
    const { camera } = controls;
    const grabbed = pixelOf(camera, [3, 1, 0]);
    controls.grab(...grabbed);
    controls.orbit(0.5, -0.3);
    controls.release();
    settle(controls, () => expect(pixelOf(camera, [3, 1, 0])).toBeWithin(grabbed, EXACT));
    const point = unproject(camera, [200, 400, 5]);
    controls.dolly(0.9, [200, 400]);
    settle(controls, () => expect(pixelOf(camera, point)).toBeWithin([200, 400], EXACT));
    expect(camera.lens.height).toBeNear(10.8);
  });
});

test.each(['dolly', 'zoom'])('%s steps in and out cancel', (command) => {
  const anyMode = fc.oneof(mode, fc.constant(orbitMode({ throughTarget: 1.9 })));
  check(lookingDown, anyMode, spot, factors, fc.boolean(), (make, mode, spot, steps, picks) => {
    const pixel = pixelAt(make(), spot);
    const [controls] = facingWall(make(), pixel, 1, { mode });
    if (!picks) controls.pick = undefined;
    for (const factor of [...steps, ...steps.map((step) => 1 / step).reverse()]) {
      controls[command](factor, pixel);
      controls.update(0.01);
    }
    settle(controls);
    expect(poseOf(controls.camera)).toBeNear(poseOf(make()), 1e-9);
    expect(controls.camera.projectionMatrix()).toBeNear(make().projectionMatrix(), 1e-9);
  });
});

test.each([
  ['dolly', { distance: [4, 20] }, undefined],
  ['zoom', { zoom: [0.5, 2] }, undefined],
  ['dolly', { zoom: [0.5, 2] }, orthographic({ height: 10 })],
])('a %s holds its anchor up to the limit %j, and nothing slides there', (command, range, lens) => {
  const controls = standardControls({ features: [limits(range)] }, { lens });
  const point = unproject(controls.camera, [700, 100, 10]);
  for (const factor of [0.1, 50]) {
    controls[command](factor, [700, 100]);
    settle(controls, () => expect(pixelOf(controls.camera, point)).toBeWithin([700, 100], EXACT));
    const atLimit = controls.camera.getView();
    controls[command](factor, [100, 500]);
    settle(controls);
    expect(controls.camera.getView()).toEqual(atLimit);
  }
});

describe('with the target 0.00035 ahead and a wall 20 beyond it', () => {
  const wall = planePick([0, 0, -20], [0, 0, 1]);

  test.each([
    ['a pick', { pick: wall }],
    ['a mode that travels through its target', { mode: orbitMode({ throughTarget: 2 }) }],
  ])('%s keeps zoom and pan going', (_, options) => {
    const controls = standardControls(options, { position: [0, 0, 0.00035], target: [0, 0, 0] });
    const { camera } = controls;
    for (let i = 0; i < 3; i++) {
      const before = camera.position;
      controls.dolly(0.95);
      settle(controls);
      expect(before[2] - camera.position[2]).toBeGreaterThan(0.1);
    }
    controls.pan(100, 0);
    settle(controls);
    expect(project(camera, [0, 0, -20])[0] - 400).toBeGreaterThan(9);
  });

  test('a pick that misses still lets a dolly move the eye', () => {
    const controls = standardControls(
      { pick: () => undefined },
      { position: [0, 0, 1e-9], target: [0, 0, 0] },
    );
    controls.dolly(0.5);
    settle(controls);
    expect(distance(controls.camera.position, [0, 0, 0])).toBeNear(0.05, 1e-6);
  });
});

test.each([undefined, null, Number.NaN, -1, Infinity])('a pick that answers %s has missed', (answer) => {
  const controls = standardControls({ pick: () => answer });
  controls.grab(100, 100);
  expect(controls.pivot).toEqual([0, 0, 0]);
  controls.dolly(0.5);
  settle(controls);
  expect(controls.camera.position).toBeNear([0, 0, 5]);
});

test('focus makes the picked point the target, without turning and without a jump', () => {
  check(levelCameraMaker(), spot, between(0, 2), (make, spot, share) => {
    const pixel = pixelAt(make(), spot);
    const [controls, point] = facingWall(make(), pixel, share);
    controls.focus(...pixel);
    controls.update(0);
    expect(controls.camera.viewProjectionMatrix()).toBeNear(make().viewProjectionMatrix());
    settle(controls);
    expect(controls.camera.target).toBeNear(point, 1e-10);
    expect(controls.camera.forward).toBeNear(make().forward);
  });
});
