// One motion gives way to another with no jump and no stop.
import {
  aimAt,
  flightMode,
  follow,
  frameGroup,
  mapMode,
  moveTo,
  orbitMode,
  project,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { pixelOf, recorderOf } from '../support/game.js';
import { DEGREE, distance } from '../support/geometry.js';
import { planePick } from '../support/scenes.js';

const floor = planePick([0, 0, 0], [0, 1, 0]);

describe('a timed move', () => {
  test.each([{ distance: 2 }, { yaw: 2 }])('to %o rides on the subject', (destination) => {
    const controls = standardControls();
    const hero = [0, 0, 0];
    const before = (seconds) => {
      hero[0] += 6 * seconds;
    };
    follow(controls, () => hero, { lag: 0 });
    run(controls, 2, { before });
    moveTo(controls, destination, { duration: 1 });
    run(controls, 2, {
      before,
      after: () => expect(pixelOf(controls.camera, hero)).toBeWithin([400, 300], 1e-3),
    });
    const { camera } = controls;
    expect({ yaw: camera.getAngles().yaw, distance: camera.distance }).toBeNear(
      { yaw: 0, distance: 10, ...destination },
      1e-9,
    );
  });

  test('starts at the speed of the one that it interrupts', () => {
    const controls = standardControls();
    const recorder = recorderOf(controls.camera);
    moveTo(controls, { position: [25, 0, 10], target: [25, 0, 0] }, { duration: 1 });
    run(controls, 0.5, { after: recorder.record });
    moveTo(controls, { position: [30, 9, 10], target: [30, 9, 0] }, { duration: 1 });
    run(controls, FRAME, { after: recorder.record });
    const [before, after] = recorder.velocities().slice(-2);
    expect(before[0]).toBeGreaterThan(30);
    expect(after[0] / before[0]).toBeWithin(1, 0.05);
    settle(controls);
    expect(controls.camera.position).toBeNear([30, 9, 10], 1e-9);
  });

  test.each([0, 2, 5, 1 / 3])('with a whole turn goes round the target from a height of %f', (height) => {
    const controls = standardControls({}, { position: [0, height, 10], target: [0, 0, 0] });
    moveTo(controls, { yaw: 0 }, { turns: 1, duration: 1 });
    run(controls, 0.5);
    expect(controls.camera.position).toBeNear([0, height, -10], 1e-6);
  });

  test.each([walkMode, flightMode])('keeps the gaze of %o, and turns it on the spot', (mode) => {
    const controls = standardControls({ mode: mode() }, { position: [0, 1.7, 0], target: [0, 1.7, -1] });
    moveTo(controls, { position: [0, 1.7, -2] });
    settle(controls, () => expect(controls.camera.forward).toBeNear([0, 0, -1], 1e-9));
    moveTo(controls, { yaw: 1.5 });
    settle(controls, () => expect(controls.camera.position).toBeNear([0, 1.7, -2], 1e-9));
    expect(controls.camera.getAngles().yaw).toBeNear(1.5);
  });
});

describe('a drag takes the pose from a timed move, and lets', () => {
  function draggedDuring(destinationOf) {
    const controls = standardControls();
    moveTo(controls, destinationOf(controls.camera), { duration: 1 });
    run(controls, 0.5);
    controls.grab(400, 300);
    run(controls, 0.2, { before: () => controls.orbit(0.025, 0) });
    controls.release();
    settle(controls);
    expect(controls.camera.getAngles().yaw).toBeNear(0.3, 1e-9);
    return controls.camera;
  }

  test('a panel slide on', () => {
    expect(draggedDuring(() => ({ insets: { left: 300 } })).insets.left).toBe(300);
  });

  test('the projection change', () => {
    const camera = draggedDuring((camera) => viewWithProjection(camera, 'orthographic'));
    expect(camera.lens.kind).toBe('orthographic');
    expect(pixelOf(camera, [0, 1, 0])).toBeWithin(pixelOf(standardControls().camera, [0, 1, 0]), 1e-6);
  });
});

describe('tracking eases', () => {
  function worstTurnOf(controls, ...steps) {
    const recorder = recorderOf(controls.camera);
    for (const [act, seconds] of steps) {
      act();
      run(controls, seconds, { after: recorder.record });
    }
    return recorder.worstTurn() / DEGREE;
  }

  test('from a plain follow into a chase that faces the other way', () => {
    const controls = standardControls({}, { position: [0, 3, 10], target: [0, 0, 0] });
    const chase = { heading: () => [0, 0, 1], up: () => [0, 1, 0] };
    const steps = [
      [() => follow(controls, [0, 0, 0]), 1],
      [() => follow(controls, [0, 0, 0], chase), 5],
    ];
    expect(worstTurnOf(controls, ...steps)).toBeLessThan(8);
    expect(controls.camera.position).toBeWithin([0, 3, -10], 0.01);
  });

  test('to another subject of an aim that is then stopped', () => {
    const controls = standardControls();
    let stop;
    const aim = (subject) => () => {
      stop = aimAt(controls, subject);
    };
    // The aim's lag lets it close a ninth of the 77 degrees in a frame.
    expect(
      worstTurnOf(controls, [aim([-8, 0, 0]), 2], [aim([8, 0, 0]), 0.2], [() => stop(), 2]),
    ).toBeLessThan(9);
  });

  test('back to a level horizon when a banked chase stops', () => {
    const controls = standardControls();
    const stop = follow(controls, [0, 0, 0], { heading: () => [0, 0, -1], up: () => [1, 1, 0] });
    run(controls, 3);
    expect(worstTurnOf(controls, [stop, 3])).toBeLessThan(3);
    expect(controls.camera.getAngles().roll).toBeNear(0, 1e-9);
  });
});

test('a walker who looks down stays near a group that it frames', () => {
  const controls = standardControls(
    { mode: walkMode({ ground: floor }) },
    { position: [0, 1.7, 6], target: [0, 0, 3] },
  );
  frameGroup(controls, () => [-2, 2].map((x) => ({ center: [x, 1, 0], radius: 1 })));
  run(controls, 10, { after: () => expect(distance(controls.camera.position, [0, 1, 0])).toBeLessThan(10) });
});

test('looking ahead does not overshoot a teleport', () => {
  const controls = standardControls();
  let hero = [0, 0, 0];
  follow(controls, () => hero, { lookAhead: 0.5 });
  run(controls, 1);
  hero = [30, 0, 0];
  run(controls, 4, { after: () => expect(controls.camera.target[0]).toBeLessThan(30 + 1e-6) });
  expect(controls.camera.target[0]).toBeWithin(30, 0.01);
});

describe('what a drag or a zoom holds', () => {
  test('fades gradually with distance', () => {
    const moved = Array.from({ length: 50 }, (_, i) => {
      const depth = 150 * 1.04 ** i;
      const controls = standardControls({ pick: () => depth });
      controls.grab(400, 300);
      controls.pan(200, 0);
      controls.release();
      settle(controls);
      return project(controls.camera, [0, 0, 10 - depth])[0] - 400;
    });
    expect(moved[0]).toBeNear(200, 1e-6);
    expect(moved.at(-1)).toBeLessThan(3);
    expect(Math.max(...moved.slice(1).map((x, i) => Math.abs(x - moved[i])))).toBeLessThan(20);
  });

  test.each([
    [20, 20],
    [780, 580],
  ])("leaves a map's target on the ground, in a lens zoom to %i, %i", (...corner) => {
    const controls = standardControls({ mode: mapMode() }, { position: [0, 30, 20], target: [0, 0, 0] });
    controls.zoom(3, corner);
    settle(controls);
    expect(controls.camera.target[1]).toBeNear(0, 1e-9);
  });

  test('leaves the eye where it is from flight to orbit to map', () => {
    const controls = standardControls(
      { mode: flightMode(), pick: floor },
      { position: [0, 5, 10], target: [0, 5, 0] },
    );
    for (const mode of [orbitMode(), mapMode()]) {
      settle(controls);
      controls.setMode(mode);
    }
    settle(controls, () => expect(controls.camera.position).toBeNear([0, 5, 10], 1e-9));
  });
});
