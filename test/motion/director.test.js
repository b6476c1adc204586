import {
  aimAt,
  blendViews,
  collisions,
  createDirector,
  createPath,
  follow,
  frameGroup,
  handheld,
  limits,
  orthographic,
  physical,
  project,
  shake,
  walkMode,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, RATES, run, settle, spread } from '../support/frames.js';
import { GAME_CONVENTIONS, gameIn, pixelOf, recorderOf } from '../support/game.js';

const CUT = { duration: 0 };

function directed(game, options) {
  const controls = game.controlsAt(undefined, options);
  return { controls, camera: controls.camera, director: createDirector(controls) };
}

describe.each(GAME_CONVENTIONS)('the director in %s', (name) => {
  const game = gameIn(name);
  const { at } = game;
  const wide = { position: at(30, 20, 5), target: at(2, 0, 1) };

  test('shows a shot beyond the limits and the walls, and comes back to a camera that has carried on', async () => {
    const { cast } = game.wallsOf([
      [10, -99, -99],
      [11, 99, 99],
    ]);
    const features = [limits({ distance: [2, 8], pitch: [-0.2, 0.2] }), collisions({ cast })];
    const { controls, camera, director } = directed(game, { features });
    const shown = director.show(wide, { duration: 1 });
    controls.dolly(0.5);
    settle(controls);
    expect([await shown, director.shot]).toEqual(['finished', wide]);
    expect([camera.position, camera.target]).toBeNear([wide.position, wide.target], 1e-9);
    const back = director.back();
    settle(controls);
    expect([await back, director.shot]).toEqual(['finished', undefined]);
    expect([camera.position, camera.target]).toBeNear([at(0, 0, -2.5), [0, 0, 0]], 1e-9);
  });

  test.each([physical({ focalLength: 85 }), orthographic({ height: 9 })])(
    'blends to a $kind lens as moveTo would',
    (lens) => {
      const { controls, camera, director } = directed(game);
      const expected = camera.clone();
      expected.setView(blendViews(camera, camera.getView(), { ...wide, lens }, 0.5));
      director.show({ ...wide, lens }, { duration: 1 });
      run(controls, 0.5);
      expect(camera.viewProjectionMatrix()).toBeNear(expected.viewProjectionMatrix(), 1e-9);
      settle(controls);
      expect(camera.lens).toEqual(lens);
    },
  );

  test('keeps position and speed in a blend begun during another, with every end moving', async () => {
    const { controls, camera, director } = directed(game);
    const rate = 1000;
    let z = 0;
    const options = { rate, before: (seconds) => (z += 5 * seconds) };
    follow(controls, () => at(0, 0, z));
    run(controls, 1, options);
    const recorder = recorderOf(camera, rate);
    const play = (seconds) => run(controls, seconds, { ...options, after: recorder.record });
    play(0.01);
    const first = director.show((time) => ({ position: at(9, 4, 3 * time), target: at(0, 0, z) }));
    play(0.5);
    const second = director.show({ ...wide, position: at(-9, 9, 0) });
    play(0.5);
    const last = director.back();
    play(1.1);
    expect(await Promise.all([first, second, last])).toEqual(['interrupted', 'interrupted', 'finished']);
    expect(recorder.worstKick()).toBeLessThan(0.3);
    expect(Math.max(...recorder.frames.map((frame) => Math.abs(frame.getAngles().roll)))).toBeLessThan(1e-9);
  });

  test('blends to and from a looping chase camera with no flip', () => {
    const { controls, camera, director } = directed(game);
    let angle = 0;
    const rig = game.controlsAt([0, 2, -9]);
    const heading = () => at(0.05, Math.sin(angle), Math.cos(angle));
    follow(rig, [0, 0, 0], { heading, up: () => at(0, Math.cos(angle), -Math.sin(angle)), recenterLag: 0 });
    const recorder = recorderOf(camera);
    for (const shot of [rig, wide, rig, controls, rig]) {
      director.show(shot, { duration: 2 });
      run(controls, 2.5, { before: (seconds) => (angle += 1.5 * seconds), after: recorder.record });
    }
    expect(recorder.worstTurn()).toBeLessThan(0.12);
  });
});

describe('the director', () => {
  const game = gameIn();
  const { at } = game;
  const wide = { position: [30, 20, 5], target: [2, 0, 1] };

  test('cuts at once, and lets the frame loop sleep on a still shot', async () => {
    const { controls, camera, director } = directed(game);
    expect(await director.show(wide, CUT)).toBe('finished');
    expect([camera.position, controls.active]).toEqual([wide.position, false]);
    expect(await director.back(CUT)).toBe('finished');
    expect([camera.position, controls.update(FRAME), controls.active]).toEqual([[0, 0, 5], false, false]);
  });

  test('plays a path from when it is shown, and holds for as long as it is asked', async () => {
    const { controls, camera, director } = directed(game);
    const path = createPath(camera, [wide, { position: [0, 9, 9] }], { duration: 2 });
    const outcome = director.show(path, { duration: 0.5, hold: 2.5 });
    run(controls, 1);
    expect(camera.position).toBeNear(path.viewAt(1).position, 1e-9);
    expect(settle(controls)).toBeNear(2, 1e-9);
    expect(await outcome).toBe('finished');
  });

  test('is the same at any frame rate', () => {
    const eyes = RATES.map((rate) => {
      const { controls, camera, director } = directed(game);
      director.show((time) => ({ position: [9, 4, 9 * time], target: [time, 0, 0] }));
      run(controls, 1 / 3, { rate });
      director.show(wide);
      run(controls, 1 / 3, { rate });
      return camera.position;
    });
    expect(spread(eyes)).toBeLessThan(1e-9);
  });

  test('updates other controls once a frame, with the viewport, and wakes for them', () => {
    const { controls, camera, director } = directed(game);
    const [rig, twin] = [0, 1].map(() => game.controlsAt([0, 0, -9]));
    director.show(rig, CUT);
    camera.setViewport(300, 200);
    settle(controls);
    for (const each of [rig, twin]) each.orbit(1, 0);
    expect(controls.active).toBe(true);
    director.show(rig);
    for (const each of [controls, twin]) run(each, 0.1);
    expect([camera.position, rig.camera.viewport]).toBeNear([twin.camera.position, [300, 200]], 1e-9);
    settle(controls);
    rig.camera.setPosition([1, 2, 3]);
    settle(controls);
    expect(camera.position).toEqual([1, 2, 3]);
  });

  test('cuts to controls that have been off screen without a swoop', () => {
    const { camera, director } = directed(game);
    const [chase, tower] = [game.controlsAt(), game.controlsAt()];
    let [subject, heading] = [at(0, 0, 0), at(0, 0, 1)];
    follow(chase, () => subject, { heading: () => heading, lookAhead: 1 });
    aimAt(tower, () => subject, { lag: 1 });
    [subject, heading] = [at(900, 0, 0), at(1, 0, 0)];
    director.show(chase, CUT);
    expect(camera.position).toBeNear(at(895, 0, 0), 1e-9);
    director.show(tower, CUT);
    expect(pixelOf(camera, subject)).toBeNear([400, 300], 1e-6);
  });

  test('shows controls of another convention with the same world axes as they see', () => {
    const { camera, director } = directed(gameIn('ros'));
    const rig = gameIn('rosOptical').controlsAt([1, 2, 3]);
    director.show(rig, CUT);
    expect([camera.forward, camera.up]).toBeNear([rig.camera.forward, rig.camera.up]);
  });

  test('keeps a walker on its own ground, and out of the shot, through a change of mode', () => {
    const { cast, pick } = game.wallsOf(
      [
        [-99, -3, -99],
        [99, -2, 99],
      ],
      [
        [20, -2, -99],
        [99, 9, 99],
      ],
    );
    const { controls, camera, director } = directed(game, { features: [collisions({ cast })] });
    director.show(wide, CUT);
    controls.setMode(walkMode({ ground: pick, eyeHeight: 1.5 }));
    settle(controls);
    director.back(CUT);
    expect(camera.position).toBeNear([0, -0.5, 5], 1e-6);
  });

  test('is not interrupted by input, and a shake shows on its shot', async () => {
    const { controls, camera, director } = directed(game);
    const outcome = director.show(wide);
    controls.grab(1, 1);
    controls.orbit(1, 0);
    run(controls, 1);
    const { forward } = camera;
    shake(controls);
    run(controls, 0.1);
    expect(camera.forward).not.toBeNear(forward, 1e-3);
    expect([await outcome, camera.position]).toEqual(['finished', wide.position]);
  });

  test.each(['signal', 'stop'])('holds the picture where it is on %s, until it is told more', async (how) => {
    const { controls, camera, director } = directed(game);
    const aborter = new AbortController();
    const outcome = director.show(wide, { signal: aborter.signal });
    run(controls, 0.5);
    const view = camera.getView();
    if (how === 'stop') controls.stop();
    else aborter.abort();
    settle(controls);
    expect([await outcome, camera.getView(), director.shot]).toEqual(['interrupted', view, view]);
    director.back();
    settle(controls);
    expect(camera.position).toEqual([0, 0, 5]);
  });

  test.each(['director', 'controls'])('is interrupted for good when the %s is disposed of', async (which) => {
    const scene = directed(game);
    const outcome = scene.director.show(wide);
    run(scene.controls, 0.5);
    scene[which].dispose();
    settle(scene.controls);
    expect([await outcome, await scene.director.show(wide)]).toEqual(['interrupted', 'interrupted']);
    if (which === 'director') expect(scene.camera.position).toEqual([0, 0, 5]);
  });

  test.each([
    ['throws', () => null.position, /The shot crane failed: .*null/],
    ['gives NaN', () => ({ position: [NaN, 0, 0] }), /The shot crane failed: position must be finite/],
  ])('names a shot that %s, stays where it was, and can go back', async (_, fault, message) => {
    const { controls, camera, director } = directed(game);
    const crane = (time) => (time < 0.51 ? wide : fault());
    const outcome = director.show(crane);
    run(controls, 0.5);
    const view = camera.getView();
    expect(() => controls.update(FRAME)).toThrow(message);
    settle(controls);
    expect([await outcome, camera.getView()]).toEqual(['interrupted', view]);
    director.back();
    settle(controls);
    expect(camera.position).toEqual([0, 0, 5]);
  });

  test('refuses a bad shot or option at once, and plays on', async () => {
    const { controls, director } = directed(game);
    const outcome = director.show(wide);
    expect(() => director.show(undefined)).toThrow('shot must be');
    expect(() => director.show(() => 3)).toThrow('The shot function failed');
    expect(() => director.back({ duration: -1 })).toThrow('duration must be');
    settle(controls);
    expect(await outcome).toBe('finished');
  });

  test('makes blends cuts under reduced motion, and stills a hand-held shot', async () => {
    const { controls, camera, director } = directed(game);
    const rig = game.controlsAt([0, 0, -9], { features: [handheld()] });
    const blending = director.show(wide);
    run(controls, 0.1);
    controls.reducedMotion = true;
    controls.update(FRAME);
    expect(camera.position).toEqual(wide.position);
    const outcome = director.show(rig);
    settle(controls);
    expect([await blending, await outcome]).toEqual(['finished', 'finished']);
    expect(camera.forward).toBeNear([0, 0, -1]);
  });
});

test("a rig is given the picture's insets, and so frames a group in the part that is not covered", () => {
  const { controlsAt } = gameIn();
  const [controls, rig] = [controlsAt(), controlsAt()];
  controls.camera.setInsets({ left: 500 });
  frameGroup(rig, () => [-4, 4].map((x) => ({ center: [x, 0, 0], radius: 0.1 })));
  createDirector(controls).show(rig, { duration: 0 });
  run(controls, 2);
  const [left, right] = [-4, 4].map((x) => project(controls.camera, [x, 0, 0])[0]);
  expect(left).toBeGreaterThan(500);
  expect(right).toBeLessThan(800);
});
