// What programs build on the controls, with public names only.
import {
  autoRotate,
  blendViews,
  Camera,
  Controls,
  collisions,
  createPath,
  defineFeature,
  flyTo,
  follow,
  inertia,
  limits,
  moveTo,
  orbitMode,
  orthographic,
  playPath,
  shake,
  walkMode,
} from 'eyepoint';
import { describe, expect, test, vi } from 'vitest';
import { between, cameraMaker, check } from '../support/arbitraries.js';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { distance, poseOf, QUARTER, standardCamera } from '../support/geometry.js';
import { sceneOf } from '../support/scenes.js';

const ABOVE = { position: [0, 5, 10], target: [0, 0, 0] };
const LINEAR = { duration: 1, easing: 'linear' };
const featureOf = (hooks) => defineFeature('test', () => hooks);

function drag(controls, yaw, pitch, after) {
  controls.grab(400, 300);
  run(controls, 0.25, { before: () => controls.orbit(yaw / 15, pitch / 15), after });
  controls.release();
}

describe('a floor', () => {
  const floor = defineFeature('floor', () => ({
    constrain(goal) {
      const [, y] = goal.camera.position;
      if (y < 1) goal.translate([0, 1 - y, 0]);
    },
    adjust(camera) {
      const [x, y, z] = camera.position;
      if (y < 1) camera.setPosition([x, 1, z]);
    },
  }));
  const below = { position: [8, -6, 0], target: [0, -2, 0] };
  const dive = (controls) => createPath(controls.camera, [ABOVE, below, { position: [0, 4, -9] }]);

  test.each([
    ['a drag', (controls, after) => drag(controls, 1, 1.5, after)],
    ['a moveTo', (controls) => moveTo(controls, below)],
    ['a flyTo', (controls) => flyTo(controls, below)],
    ['a path', (controls) => playPath(controls, dive(controls))],
  ])('holds on every frame of %s, and cancels nothing', async (_, start) => {
    const controls = standardControls({ features: [floor] }, ABOVE);
    const heights = [];
    const note = () => heights.push(controls.camera.position[1]);
    const outcome = start(controls, note);
    settle(controls, note);
    expect(Math.min(...heights)).toBeWithin(1, 1e-9);
    expect(await outcome).not.toBe('interrupted');
    expect(Math.abs(controls.camera.getAngles().yaw)).toBeGreaterThan(0.999);
    expect(controls.goalView).toEqual(controls.camera.getView());
  });

  test('of `constrain` alone holds through a move, and lets a camera that starts under it rise smoothly', () => {
    const heights = [];
    const constrain = (goal) => goal.translate([0, Math.max(1 - goal.camera.position[1], 0), 0]);
    const controls = standardControls({ features: [featureOf({ constrain })] }, ABOVE);
    playPath(controls, dive(controls));
    settle(controls, () => expect(controls.camera.position[1]).toBeGreaterThan(1 - 1e-9));
    controls.camera.lookAt([0, -5, 10], [0, -5, 0]);
    moveTo(controls, { yaw: 1 }, LINEAR);
    expect(settle(controls, () => heights.push(controls.camera.position[1]))).toBeNear(1);
    expect(Math.max(...heights.map((y, i) => Math.abs(y - (heights[i - 1] ?? -5))))).toBeLessThan(0.5);
    expect(heights.at(-1)).toBeNear(1);
  });
});

test('undo and redo step through what the user did, and not through their own moves', async () => {
  const controls = standardControls({ features: [inertia()] }, ABOVE);
  const history = [controls.goalView];
  let place = 0;
  let isUnsaved = false;
  controls.on('change', () => {
    isUnsaved = controls.movedBy === 'input';
  });
  controls.on('rest', () => {
    if (isUnsaved) history.splice(++place, Infinity, controls.goalView);
    isUnsaved = false;
  });

  const rests = [controls.camera.getView()];
  for (const yaw of [0.5, -1.2]) {
    drag(controls, yaw, 0);
    controls.setMode(orbitMode());
    settle(controls);
    controls.camera.setViewport(500 + yaw, 500);
    settle(controls);
    rests.push(controls.camera.getView());
  }
  for (const [steps, wanted] of [
    [-1, 1],
    [-1, 0],
    [1, 1],
    [1, 2],
  ]) {
    place += steps;
    moveTo(controls, history[place]);
    settle(controls);
    expect(controls.camera.getView()).toEqual(rests[wanted]);
  }
  expect(history).toEqual(rests);
});

test('four views stay together, and none feeds back into the one that leads', () => {
  const features = [limits({ distance: [2, 40] }), inertia()];
  const views = [0, 1, 2, 3].map(() => standardControls({ features }, ABOVE));
  const writes = views.map(() => 0);
  for (const leader of views) {
    leader.on('change', () => {
      if (leader.movedBy === 'write') return;
      views.forEach(({ camera }, i) => {
        if (camera === leader.camera) return;
        writes[i]++;
        camera.setView(leader.camera.getView());
      });
    });
  }
  const alone = standardControls({ features }, ABOVE);
  const all = [...views, alone];
  const frame = () => {
    for (const controls of all) controls.update(FRAME);
    for (const { camera } of views) expect(poseOf(camera)).toBeNear(poseOf(alone.camera));
  };

  for (const index of [2, 0]) {
    writes.fill(0);
    for (const controls of [views[index], alone]) controls.grab(400, 300);
    for (let i = 0; i < 10; i++) {
      for (const controls of [views[index], alone]) controls.orbit(0.05, -0.01);
      frame();
    }
    for (const controls of [views[index], alone]) controls.release();
    for (let i = 0; i < 300; i++) frame();
    expect(writes.map(Boolean)).toEqual(views.map((_, i) => i !== index));
    expect(all.some(({ active }) => active)).toBe(false);
  }
});

describe('a feature', () => {
  test('runs by stage, and within one in the order of the list', () => {
    const order = [];
    const at = (name, stage) => featureOf({ stage, adjust: () => order.push(name) });
    const controls = standardControls();
    controls.addFeature(at('added'));
    controls.setFeatures([
      at(6, 'clipPlanes'),
      at(2),
      at(5, 'shake'),
      at(3, 'limits'),
      at(1, 'follow'),
      at(4, 'collisions'),
    ]);
    controls.update(FRAME);
    expect(order).toEqual([1, 2, 3, 'added', 4, 5, 6]);
  });

  test('keeps the frames coming while it asks for them, and may issue commands as time passes', () => {
    let remaining = 0.5;
    const spinner = defineFeature('spinner', (controls) => ({
      advance(_, seconds) {
        controls.orbit(Math.min(seconds, remaining), 0);
        remaining = Math.max(remaining - seconds, 0);
        return remaining > 0;
      },
    }));
    const controls = standardControls({ features: [spinner] });
    expect(settle(controls)).toBeGreaterThan(0.5);
    expect(controls.camera.getAngles().yaw).toBeNear(0.5);
  });

  test('adjusts what is shown and nothing else, through writes too, and rests', () => {
    const controls = standardControls();
    const { camera } = controls;
    const remove = controls.addFeature(
      featureOf({
        adjust(shown) {
          shown.fly(1);
          shown.zoom(2);
        },
      }),
    );
    run(controls, 0.2, { before: () => camera.roll(0.01) });
    camera.level();
    camera.setDistance(7);
    camera.setDistance(10);
    settle(controls);
    camera.setDistance(7);
    settle(controls);
    expect([camera.position, controls.goalView.position]).toBeNear([0, 1, 10, 0, 0, 10]);
    expect(controls.update(FRAME)).toBe(false);
    remove();
    settle(controls);
    expect(camera.getView()).toEqual({
      ...standardCamera().getView(),
      orientation: camera.orientation,
      distance: 7,
    });
  });

  test('is set up for each controls, and disposed of once', () => {
    const dispose = vi.fn();
    const setUp = vi.fn(() => ({ dispose }));
    const feature = defineFeature('counted', setUp);
    const [listed, added] = [standardControls({ features: [feature] }), standardControls()];
    const remove = added.addFeature(feature);
    listed.setFeatures([feature, inertia()]);
    added.setFeatures([]);
    expect([setUp.mock.calls.map(([controls]) => controls), dispose.mock.calls.length]).toEqual([
      [listed, added],
      0,
    ]);
    remove();
    remove();
    listed.dispose();
    added.dispose();
    expect(dispose).toHaveBeenCalledTimes(2);
  });

  test('can wake a sleeping loop', () => {
    let level = 0;
    let rise;
    const tide = defineFeature('tide', (_, { requestUpdate }) => {
      rise = requestUpdate;
      return { adjust: (camera) => camera.fly(level) };
    });
    const controls = standardControls({ features: [tide] });
    settle(controls);
    controls.on('wake', () => settle(controls));
    level = 3;
    rise();
    expect(controls.camera.position).toEqual([0, 3, 10]);
  });

  test.each(['advance', 'constrain', 'adjust'])('whose %s throws leaves the controls usable', (hook) => {
    let isBroken = false;
    const fail = () => {
      if (isBroken) throw new Error('broken');
    };
    const controls = standardControls({ features: [featureOf({ [hook]: fail })] });
    isBroken = true;
    expect(() => [controls.orbit(1, 0), controls.update(FRAME)]).toThrow('broken');
    expect(controls.camera.position).toEqual([0, 0, 10]);
    isBroken = false;
    controls.orbit(0.5, 0);
    settle(controls);
    expect(controls.camera.getAngles().yaw).toBeNear(1.5);
  });

  test('that throws once does not leave a frame loop asleep for good', () => {
    const controls = standardControls();
    const log = [];
    for (const event of ['wake', 'rest']) controls.on(event, () => log.push(event));
    controls.addFeature(featureOf({ adjust: vi.fn().mockImplementationOnce(() => expect.fail('once')) }));
    expect(() => controls.update(FRAME)).toThrow('once');
    controls.orbit(1, 0);
    expect(log).toEqual(['wake', 'rest', 'wake']);
  });

  test('whose dispose throws does not keep the others from theirs', () => {
    const dispose = vi.fn();
    const features = [featureOf({ dispose: () => expect.fail('first') }), featureOf({ dispose })];
    expect(() => standardControls({ features }).dispose()).toThrow('first');
    expect(dispose).toHaveBeenCalledOnce();
  });

  test.each(['advance', 'adjust'])('that writes to the real camera in %s is obeyed', (hook) => {
    const controls = standardControls();
    controls.addFeature(featureOf({ [hook]: () => controls.camera.setPosition([1, 2, 3]) }));
    settle(controls);
    expect(controls.camera.position).toEqual([1, 2, 3]);
  });

  test('that leaves nothing on the camera lets the controls rest as soon as it is stopped', () => {
    const controls = standardControls();
    follow(controls, [5, 0, 0]);
    run(controls, 0.1);
    const onRest = vi.fn();
    controls.on('rest', onRest);
    controls.stop();
    expect([controls.active, onRest.mock.calls.length]).toEqual([false, 1]);
  });

  test.each([
    [() => defineFeature(() => ({})), 'name must be a string'],
    [() => defineFeature('floor', {}), 'setUp must be a function'],
    [() => defineFeature('floor', () => {}), 'the hooks of floor must be an object, got undefined'],
    [() => featureOf({ adjust: true }), 'test.adjust must be a function'],
    [() => featureOf({ stage: 'last' }), /test.stage must be one of .* got 'last'/],
  ])('that is malformed is refused by name, and the others stay: %s', (make, message) => {
    const controls = standardControls({ features: [limits({ distance: [5, 20] })] });
    const dispose = vi.fn();
    expect(() => {
      const bad = make();
      expect(() => controls.setFeatures([featureOf({ dispose }), bad])).toThrow(message);
      expect(dispose).toHaveBeenCalledOnce();
      controls.addFeature(bad);
    }).toThrow(message);
    controls.dolly(0.1);
    expect(controls.goalView.distance).toBeNear(5);
  });
});

describe('movedBy', () => {
  const flick = (controls) => drag(controls, 1, 0);

  test.each([
    ['code', 'a command', (controls) => controls.orbit(1, 0)],
    ['code', 'a move', (controls) => moveTo(controls, { yaw: 2 })],
    ['code', 'a shake', (controls) => shake(controls)],
    ['code', 'following', (controls) => follow(controls, [5, 0, 0])],
    ['code', 'auto-rotate', (controls) => controls.addFeature(autoRotate())],
    ['input', 'a drag and its inertia', flick],
    ['input', 'held rates', (controls) => controls.drive({ yaw: 1 })],
    ['write', 'a write', ({ camera }) => camera.walk(1)],
  ])('is %s for %s, whatever came before', (wanted, _, act) => {
    for (const before of [flick, ({ camera }) => camera.fly(1), (controls) => controls.dolly(2)]) {
      const controls = standardControls({ features: [inertia()] });
      expect(controls.movedBy).toBe('code');
      before(controls);
      settle(controls);
      const seen = new Set();
      controls.camera.onChange(() => seen.add(controls.movedBy));
      act(controls);
      run(controls, 1);
      expect([...seen]).toEqual([wanted]);
    }
  });

  test('stays with the user while a boom eases out, and through a resize', () => {
    const { cast } = sceneOf([
      [-5, -9, -3],
      [-4, 9, 3],
    ]);
    const controls = standardControls({ features: [collisions({ cast })] });
    drag(controls, Math.PI, 0);
    settle(controls);
    controls.camera.setViewport(300, 200);
    settle(controls);
    expect([controls.movedBy, controls.camera.distance]).toEqual(['input', 10]);
  });
});

test('a clone is equal and independent, and has no listeners', () => {
  check(cameraMaker(), (make) => {
    const camera = make();
    camera.setMovement('land');
    camera.setViewport(0, 0);
    const listener = vi.fn();
    camera.onChange(listener);
    const [saved, clone] = [camera.toJSON(), camera.clone()];
    expect([clone instanceof Camera, clone.toJSON()]).toEqual([true, saved]);
    expect(clone.viewProjectionMatrix()).toEqual(camera.viewProjectionMatrix());
    clone.setWorldUp([1, 2, 3]);
    clone.setViewport(5, 5);
    clone.orbit(1, 0);
    expect([camera.toJSON(), listener.mock.calls]).toEqual([saved, []]);
  });
});

test('blendViews gives what moveTo passes through, and moves nothing', () => {
  check(cameraMaker(), cameraMaker(), between(0.01, 0.25), (make, makeOther, t) => {
    const [camera, controls] = [make(), new Controls(make())];
    const [from, to] = [camera.getView(), makeOther().getView()];
    moveTo(controls, to, LINEAR);
    controls.update(t);
    expect([blendViews(camera, from, to, 0), blendViews(camera, from, to, 1), camera.getView()]).toEqual([
      from,
      to,
      from,
    ]);
    camera.setView(blendViews(camera, from, to, t));
    expect(camera.viewProjectionMatrix()).toBeNear(controls.camera.viewProjectionMatrix(), 1e-9);
  });
  expect(() => blendViews(standardCamera(), ABOVE, ABOVE, Number.NaN)).toThrow('t must be a finite number');
});

test('goalView is the destination of a move or a path, within the limits', () => {
  const controls = standardControls({ features: [limits({ distance: [1, 20] })] });
  const far = { position: [50, 0, 0], target: [0, 0, 0] };
  for (const start of [
    () => moveTo(controls, far),
    () => playPath(controls, createPath(controls.camera, [ABOVE, far])),
  ]) {
    start();
    controls.update(0.1);
    const { goalView } = controls;
    expect(goalView.position).toBeNear([20, 0, 0]);
    settle(controls);
    expect(controls.camera.getView()).toEqual(goalView);
  }
});

describe('turns', () => {
  test.each([1, -2])('adds %i whole turns of yaw round the target', async (turns) => {
    const controls = standardControls({}, ABOVE);
    const { camera } = controls;
    const view = camera.getView();
    const outcome = moveTo(controls, view, { ...LINEAR, turns });
    const after = (time) => {
      const yaw = 2 * Math.PI * turns * time;
      expect(camera.position).toBeNear([-10 * Math.sin(yaw), 5, 10 * Math.cos(yaw)], 1e-9);
    };
    run(controls, 1, { after });
    expect([await outcome, camera.getView()]).toEqual(['finished', view]);
  });

  test('takes time by default, spins a walker on the spot, and must be whole', () => {
    const controls = standardControls({ mode: walkMode() });
    moveTo(controls, controls.goalView, { turns: 1 });
    expect(settle(controls, () => expect(controls.camera.position).toEqual([0, 0, 10]))).toBeGreaterThan(1);
    expect(() => moveTo(controls, ABOVE, { turns: 0.5 })).toThrow('turns must be a whole number, got 0.5');
  });
});

describe("a change of the world's up", () => {
  const tilt = (controls) => (_, time) => controls.camera.setWorldUp([0.1 * time, 1, 0]);

  test('cancels no move, and causes no jump', async () => {
    const controls = standardControls({}, { ...ABOVE, lens: orthographic({ height: 9 }) });
    const { camera } = controls;
    const outcome = moveTo(controls, { position: [10, 5, 0] }, LINEAR);
    let last = camera.position;
    const after = () => {
      expect(distance(last, camera.position)).toBeLessThan(0.3);
      last = camera.position;
    };
    run(controls, 1, { before: tilt(controls), after });
    expect([await outcome, camera.position, controls.movedBy]).toEqual(['finished', [10, 5, 0], 'code']);
  });

  test('cancels no step and no inertia', () => {
    const [plain, tilted] = [0, 1].map(() => standardControls({ features: [inertia()] }));
    for (const controls of [plain, tilted]) drag(controls, QUARTER / 2, 0);
    run(plain, 2);
    run(tilted, 2, { before: tilt(tilted) });
    expect(tilted.camera.getAngles().yaw).toBeWithin(plain.camera.getAngles().yaw, 0.02);
  });
});

test('a mode says for itself whether the eye is a body, whatever its drag', () => {
  const features = [limits({ target: { min: [-1, -1, -1], max: [1, 1, 1] } })];
  const [body, boom] = [
    { drag: 'pan', body: true },
    { drag: 'look', body: false },
  ].map((mode) => standardControls({ mode, features }).goalView.position);
  expect([body, boom]).toBeNear([0, 0, 1, 0, 0, 10]);
});
