// Every mode, feature and source at once, at the sizes that people use.
import {
  aimAt,
  autoRotate,
  Controls,
  clipPlanes,
  collisions,
  createDirector,
  createPath,
  defineFeature,
  flightMode,
  flyTo,
  follow,
  frameGroup,
  handheld,
  inertia,
  limits,
  mapMode,
  moveTo,
  orbitMode,
  orthographic,
  perspective,
  playPath,
  project,
  shake,
  trackballMode,
  unproject,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { between, check } from '../support/arbitraries.js';
import { FRAME } from '../support/frames.js';
import { distance, standardCamera } from '../support/geometry.js';
import { planePick } from '../support/scenes.js';

const UP = [0, 1, 0];
const pick = planePick([0, 0, 0], UP);
const cast = (ray) => ({ distance: pick(ray), normal: UP });

const MODES = {
  orbit: () => orbitMode(),
  through: () => orbitMode({ throughTarget: 3 }),
  trackball: () => trackballMode(),
  map: () => mapMode(),
  walk: () => walkMode({ ground: pick }),
  flight: () => flightMode({ selfLevel: 0.2 }),
};

const FEATURES = {
  flatBox: limits({ target: { min: [-15, 0, -15], max: [15, 0, 15] } }),
  box: limits({ target: { min: [-20, 0, -20], max: [20, 9, 20] } }),
  ranges: limits({ distance: [2, 40], zoom: [0.3, 3], pitch: [-1.3, 0.4] }),
  inertia: inertia(),
  autoRotate: autoRotate({ delay: 0.2 }),
  clipPlanes: clipPlanes({ bounds: { center: [0, 0, 0], radius: 30 } }),
  collisions: collisions({ cast }),
  handheld: handheld({ distance: 0.02 }),
  ceiling: defineFeature('ceiling', () => ({
    constrain: (goal) => goal.camera.position[1] > 30 && goal.translate([0, 30 - goal.camera.position[1], 0]),
  })),
};

/** The two boxes are alternatives, since a camera may not be able to satisfy both. */
const featureNames = fc
  .subarray(Object.keys(FEATURES))
  .map((names) => names.filter((name) => name !== 'box' || !names.includes('flatBox')));

const timed = (duration) => ({ duration });
const ACTIONS = {
  setMode: (controls, name) => controls.setMode(MODES[name]()),
  moveTo: (controls, destination, seconds) => moveTo(controls, destination, timed(seconds)),
  flyTo: (controls, destination, seconds) => flyTo(controls, destination, timed(seconds)),
  spin: (controls) => moveTo(controls, { pitch: -0.5 }, { turns: 1, duration: 1 }),
  morph(controls) {
    const { camera } = controls;
    const kind = camera.lens.kind === 'perspective' ? 'orthographic' : 'perspective';
    moveTo(controls, viewWithProjection(camera, kind, { fovY: 1 }), timed(0.5));
  },
  follow: (controls, subject) => follow(controls, subject, { lag: 0.2 }),
  shake: (controls) => shake(controls, { angle: 0.002, distance: 0.002 }),
  drag(controls, command, x, y) {
    const scale = command === 'pan' ? 60 : 0.2;
    controls[command](x * scale, y * scale);
  },
};

/** The game cameras, round subjects that circle as the clock runs. */
function gameActions(controls, clock) {
  // A path starts where it is told, so these start from the user's camera, under any shot and tremor.
  let steadyView = controls.camera.getView();
  const adjust = (camera) => {
    steadyView = camera.getView();
  };
  controls.addFeature(defineFeature('spy', () => ({ stage: 'director', adjust })));
  const director = createDirector(controls);
  const heading = () => [Math.cos(clock.time), 0, -Math.sin(clock.time)];
  const circling =
    ([x, y, z]) =>
    () => [x + 3 * Math.sin(clock.time), y, z + 3 * Math.cos(clock.time)];
  const up = () => [0.4 * Math.sin(2 * clock.time), 1, 0];
  const thirdPerson = (place, side) =>
    follow(controls, circling(place), { shoulder: [side, 0.2], deadZone: [0.1, 0.1], heading });
  const rigOf = (place) => {
    const rig = new Controls(standardCamera());
    follow(rig, circling(place), { heading, up });
    return rig;
  };
  return {
    playPath: (...keys) => playPath(controls, createPath(controls.camera, [steadyView, ...keys], timed(2))),
    thirdPerson,
    chase: (place) => follow(controls, circling(place), { heading, up, lookAhead: 0.1 }),
    aimAt: (place) => aimAt(controls, circling(place), { lag: 0.2 }),
    frameGroup: (...places) =>
      frameGroup(controls, () => places.map((place) => ({ center: circling(place)(), radius: 2 }))),
    pursue: ({ position, target }) =>
      moveTo(controls, () => ({ position, target: circling(target)() }), timed(0.7)),
    show: (view) => director.show(view, timed(0.6)),
    showRig: (place) => director.show(rigOf(place), timed(0.6)),
    back: () => director.back(timed(0.6)),
  };
}

const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const pixel = fc.tuple(between(0, 800), between(0, 600));
const amount = between(-1, 1);
const factor = between(-0.7, 0.7).map(Math.exp);
const rate = fc.constantFrom(0, 0, 1, -1);
const place = (low, high) => fc.tuple(between(-25, 25), between(low, high), between(-25, 25));
const destination = fc.record({ position: place(6, 35), target: place(0, 1) });

const action = fc.oneof(
  { weight: 3, arbitrary: call('drag', fc.constantFrom('orbit', 'lookAround', 'pan'), amount, amount) },
  call('twist', amount),
  call('dolly', factor, fc.option(pixel, { nil: undefined })),
  call('zoom', factor, pixel),
  call('dollyZoom', factor),
  pixel.map((at) => ['focus', ...at]),
  pixel.map((at) => ['grab', ...at]),
  call('release'),
  call('stop'),
  call('drive', fc.record({ forward: rate, right: rate, up: rate, yaw: rate })),
  call('drive', fc.constant({})),
  call('setMode', fc.constantFrom(...Object.keys(MODES))),
  call('moveTo', destination, between(0.3, 1)),
  call('flyTo', destination, between(0.5, 1)),
  call('spin'),
  call('morph'),
  call('playPath', destination, destination),
  call('follow', place(1, 2)),
  call('shake'),
  call('thirdPerson', place(1, 2), amount),
  call('chase', place(5, 9)),
  call('aimAt', place(0, 2)),
  call('frameGroup', place(1, 2), place(1, 2)),
  call('pursue', destination),
  call('show', destination),
  call('showRig', place(1, 2)),
  call('back'),
);

const setUp = fc.record({
  mode: fc.constantFrom(...Object.keys(MODES)),
  features: featureNames,
  picks: fc.boolean(),
  lens: fc.constantFrom(perspective(), orthographic({ height: 25, near: -100 })),
});
const script = fc.array(fc.tuple(action, fc.constantFrom(1, 3, 8, 25)), { minLength: 5, maxLength: 25 });

/** How far the picture has moved, in pixels, at three places of the plane through the earlier target. */
function pixelsBetween(before, after) {
  const marks = [
    [100, 100],
    [700, 100],
    [400, 500],
  ];
  const depth = Math.max(before.distance, 2);
  const moved = (mark) => project(after, unproject(before, [...mark, depth])).slice(0, 2);
  // A place that the eye has passed may be any number of pixels away.
  return Math.min(Math.max(...marks.map((mark) => distance(mark, moved(mark)))), 800);
}

/** Motion lasts for more than a frame. A jump is a frame that moves far more than both of its neighbours. */
function watchForJumps(controls, hasBoom) {
  const { camera } = controls;
  let last = camera.clone();
  const steps = [Infinity, Infinity];
  return (seconds) => {
    controls.update(seconds);
    // A boom pulls in at once when something comes between the eye and the target.
    const isPulledIn = hasBoom && !controls.mode.body && camera.distance < last.distance * (1 - 1e-9);
    const step = isPulledIn ? Infinity : pixelsBetween(last, camera);
    last = camera.clone();
    if (seconds === 0) {
      if (!isPulledIn && !(step < 3)) expect.fail(`It jumped ${step} pixels in no time`);
      // A command may start or end a motion at once, so frames are compared only with their own kind.
      steps.fill(Infinity);
      return;
    }
    const [before, middle] = steps.splice(0, 2, steps[1], step);
    if (middle < Infinity && middle > 10 + 6 * Math.max(before, step)) {
      expect.fail(`It jumped: ${before}, ${middle} and ${step} pixels a frame`);
    }
  };
}

test('with every feature and source mixed in, the picture never jumps and the controls come to rest', () => {
  check(setUp, script, ({ mode, features, picks, lens }, steps) => {
    const camera = standardCamera({ position: [0, 8, 16], target: [0, 0, 0], lens });
    const controls = new Controls(camera, {
      mode: MODES[mode](),
      pick: picks ? pick : undefined,
      features: features.map((name) => FEATURES[name]),
    });
    const update = watchForJumps(controls, features.includes('collisions'));
    const clock = { time: 0 };
    const game = gameActions(controls, clock);
    const stops = [];
    for (const [[name, ...args], frames] of steps) {
      const act = game[name] ?? ACTIONS[name]?.bind(undefined, controls) ?? controls[name].bind(controls);
      const result = act(...args);
      if (typeof result === 'function') stops.push(result);
      update(0);
      for (let i = 0; i < frames; i++) {
        clock.time += FRAME;
        update(FRAME);
      }
    }
    for (const stop of stops) stop();
    game.back();
    for (let i = 0; i < 40; i++) update(FRAME);
    controls.release();
    controls.drive({});
    controls.reducedMotion = true;
    // A tremor ends at once.
    if (features.includes('handheld')) update(FRAME);
    update(0);
    for (let frames = 0; controls.active; frames++) {
      if (frames > 10 / FRAME) expect.fail('The controls did not come to rest in 10 seconds');
      update(FRAME);
    }
    expect(controls.update(FRAME)).toBe(false);
  });
});
