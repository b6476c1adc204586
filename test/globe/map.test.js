import {
  aimAt,
  Camera,
  Controls,
  flightMode,
  inertia,
  limits,
  mapMode,
  moveTo,
  orbitMode,
  orthographic,
  pickRay,
  project,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { FRAME, RATES, run, settle, spread } from '../support/frames.js';
import { recorderOf, turnBetween } from '../support/game.js';
import { add, distance, times } from '../support/geometry.js';
import {
  controlsOver,
  EARTH,
  PARIS,
  RADIUS,
  SYDNEY,
  slipOf,
  terrainPick,
  WORLDS,
} from '../support/globes.js';

const heightOf = ({ globe, camera }) => globe.eyeOf(camera).height;

function groundAt({ camera, globe, pick }, pixel) {
  const ray = pickRay(camera, ...pixel);
  return add(ray.origin, times(ray.direction, pick?.(ray) ?? globe.pick(ray)));
}

/** Drags at an even pace, a step a frame, and comes to rest. */
function drag(controls, from, [dx, dy], { steps = 20, after } = {}) {
  controls.grab(...from);
  run(controls, steps * FRAME, { before: () => controls.pan(dx / steps, dy / steps), after });
  settle(controls, after);
  controls.release();
}

const PLACES = {
  Paris: PARIS,
  'the date line': { latitude: -16, longitude: 180 },
  'the north pole': { latitude: 90, longitude: 0 },
  'near the south pole': { latitude: -89.9999, longitude: 40 },
  'the Arctic': { latitude: 80, longitude: -100 },
};

describe.each(Object.keys(WORLDS))('on %s', (world) => {
  const { radius } = WORLDS[world];

  test.each(Object.keys(PLACES))(
    'the grabbed ground stays under the cursor at any height, over %s',
    (name) => {
      for (const [radii, pitch] of [
        [3e-7, -1],
        [1e-4, -0.5],
        [0.03, -Math.PI / 2],
        [0.3, -1.1],
        [2, -Math.PI / 2],
        [6, -Math.PI / 2],
      ]) {
        const target = { ...PLACES[name], distance: radii * radius, pitch, yaw: 0.6 };
        const controls = controlsOver(target, { world });
        const scale = Math.min(1 / radii, 1);
        const [from, by] = [
          [400 - 90 * scale, 300 + 80 * scale],
          [170 * scale, -130 * scale],
        ];
        const point = groundAt(controls, from);
        drag(controls, from, by);
        expect(slipOf(controls.camera, point, add(from, by))).toBeLessThan(0.001);
        const { camera, globe } = controls;
        const kept = [
          globe.placeOf(camera.target).height / radius,
          camera.distance / radius,
          camera.getAngles().pitch,
        ];
        expect(kept).toBeWithin([0, radii, pitch], 1e-8);
      }
    },
  );

  test('the wheel goes to the cursor from far out down to the ground, and never through it', () => {
    const controls = controlsOver({ ...PARIS, distance: 6.3 * radius }, { world });
    const cursor = [440, 265];
    const point = groundAt(controls, cursor);
    const check = () => {
      expect(heightOf(controls)).toBeGreaterThan(0);
      expect(slipOf(controls.camera, point, cursor)).toBeLessThan(0.1);
    };
    run(controls, 5, { before: () => controls.dolly(0.9, cursor), after: check });
    settle(controls, check);
    expect(heightOf(controls) * (RADIUS / radius)).toBeLessThan(1);
    expect(slipOf(controls.camera, point, cursor)).toBeLessThan(0.1);
    expect(controls.camera.getAngles().yaw).toBeWithin(0, 1e-6);
  });
});

test('with no smoothing the ground is under the cursor on every frame, also in an orthographic view', () => {
  for (const lens of [undefined, orthographic({ height: 1.5e7 }), orthographic({ height: 50 })]) {
    const controls = controlsOver({ ...SYDNEY, distance: 1e7, pitch: -1.3 }, { smoothing: 0, lens });
    const point = groundAt(controls, [330, 300]);
    const after = (time = 1 / 3) =>
      expect(slipOf(controls.camera, point, [330 + 360 * time, 300])).toBeLessThan(0.001);
    drag(controls, [330, 300], [120, 0], { after });
  }
});

test('ten drags keep the height and the heading', () => {
  const controls = controlsOver({ ...PARIS, distance: 200_000, yaw: 0.4 });
  for (let i = 0; i < 10; i++) drag(controls, [600, 200], [-400, 100]);
  expect(EARTH.placeOf(controls.camera.target).longitude).toBeGreaterThan(15);
  expect([heightOf(controls), controls.camera.getAngles().yaw]).toBeNear([200_000, 0.4], 1e-10);
});

test('a drag across a pole turns the heading smoothly, and one call turns north up', () => {
  const controls = controlsOver({ latitude: 70, longitude: 0, distance: 8e6 });
  const { camera } = controls;
  let last = camera.clone();
  const after = () => {
    expect(turnBetween(last, camera)).toBeLessThan(0.04);
    last = camera.clone();
  };
  drag(controls, [400, 200], [5, 300], { steps: 60, after });
  expect(Math.abs(EARTH.placeOf(camera.target).longitude)).toBeGreaterThan(150);
  const { target } = camera;
  moveTo(controls, { yaw: 0 });
  settle(controls);
  expect([camera.target, EARTH.eyeOf(camera).yaw]).toBeWithin([target, 0], 1e-6);
});

test.each([
  ['past the limb', [400, 300]],
  ['from the sky', [100, 300]],
])('a drag %s goes on turning the globe, with no jump', (_, from) => {
  const controls = controlsOver({ latitude: 0, longitude: 0, distance: 2e7 }, { smoothing: 0 });
  const { camera } = controls;
  let last = camera.clone();
  controls.grab(...from);
  for (let i = 0; i < 390; i++) {
    controls.pan(1, 0);
    controls.update(FRAME);
    expect(turnBetween(last, camera)).toBeWithin(0.04, 0.035);
    last = camera.clone();
  }
  expect(heightOf(controls)).toBeWithin(2e7, 1e-3);
});

test('on the way out, tilt eases away and the planet ends centred', () => {
  const controls = controlsOver({ ...PARIS, distance: 300, pitch: -0.3, yaw: 1 });
  const { camera } = controls;
  let last = camera.getAngles().pitch;
  const after = () => {
    const { pitch } = camera.getAngles();
    expect(last - pitch).toBeWithin(0.025, 0.025 + 1e-9);
    last = pitch;
  };
  run(controls, 2, { before: () => controls.dolly(1.1, [600, 450]), after });
  settle(controls, after);
  expect(slipOf(camera, [0, 0, 0], [400, 300])).toBeLessThan(0.5);
});

test("the wheel stops on the host's terrain, above the ellipsoid or below it", () => {
  for (const level of [2000, -30]) {
    const heightAt = ({ longitude }) => level + 20 * Math.sin(3000 * longitude * (Math.PI / 180));
    const controls = controlsOver(
      { ...PARIS, distance: 3e4, pitch: -1 },
      { pick: terrainPick(EARTH, heightAt) },
    );
    const clearance = () => heightOf(controls) - heightAt(EARTH.eyeOf(controls.camera));
    const point = groundAt(controls, [500, 400]);
    run(controls, 2, {
      before: () => controls.dolly(0.85, [500, 400]),
      after: () => expect(clearance()).toBeGreaterThan(0.3),
    });
    settle(controls);
    expect(clearance()).toBeLessThan(1);
    expect(slipOf(controls.camera, point, [500, 400])).toBeLessThan(1);
  }
});

const ridges = ({ longitude }) => 500 + 500 * Math.sin(200 * longitude);
const IN_A_VALLEY = { latitude: 0, longitude: -Math.PI / 400, distance: 300, pitch: -0.8 };

test.each([
  ['drags', []],
  ['flicks', [inertia()]],
])('%s toward a ridge climb it, and keep their pace', (_, features) => {
  const controls = controlsOver(IN_A_VALLEY, { pick: terrainPick(EARTH, ridges), features });
  const { camera } = controls;
  const clearance = () => heightOf(controls) - ridges(EARTH.eyeOf(camera));
  for (let i = 0; i < 8; i++) {
    const { position } = camera;
    controls.grab(700, 300);
    run(controls, 0.5, { before: () => controls.pan(-20, 0) });
    controls.release();
    settle(controls, () => expect(clearance()).toBeGreaterThan(25));
    expect(distance(camera.position, position)).toBeGreaterThan(50);
  }
  expect(camera.getAngles()).toBeWithin([0, -0.8, 0], 1e-6);
});

test('a drag gives room to an eye that terrain has pushed up, and moves the map', () => {
  const pick = terrainPick(EARTH, () => 3000);
  const controls = controlsOver({ ...PARIS, distance: 2000, pitch: -0.6 }, { pick });
  settle(controls);
  drag(controls, [400, 300], [100, 0]);
  expect(heightOf(controls)).toBeWithin(3000 + 500 * Math.sin(0.6), 0.01);
  expect(
    distance(EARTH.pointAt({ ...EARTH.placeOf(controls.camera.target), height: 0 }), EARTH.pointAt(PARIS)),
  ).toBeGreaterThan(80);
});

test.each([
  ['a pan', mapMode, (controls) => controls.pan(1, 0)],
  ['keys', mapMode, (controls) => controls.drive({ right: 1 })],
  ['the wheel', mapMode, (controls) => controls.dolly(1.01, [500, 400])],
  ["an orbit's pan", orbitMode, (controls) => controls.pan(1, 0)],
])('%s lifts a buried eye without tilting it', (_, modeOf, step) => {
  const controls = controlsOver({ ...PARIS, distance: 2000, pitch: -0.6 }, { mode: modeOf() });
  settle(controls);
  controls.camera.setPosition(EARTH.pointAt({ ...PARIS, height: -500 }));
  settle(controls);
  step(controls);
  run(controls, 0.1);
  controls.drive({});
  settle(controls);
  expect(heightOf(controls)).toBeGreaterThan(0.3);
  expect(controls.camera.getAngles().pitch).toBeWithin(-0.6, 1e-3);
});

test('the room that drags keep does not outlast a zoom or a write', () => {
  const low = { ...PARIS, distance: 20 };
  for (const descend of [
    (controls) => controls.dolly(0.01),
    ({ camera }) => camera.setView(EARTH.viewWithTarget(camera, low)),
  ]) {
    const controls = controlsOver({ ...PARIS, distance: 2000 });
    drag(controls, [400, 300], [50, 0]);
    descend(controls);
    drag(controls, [400, 300], [50, 0]);
    expect(heightOf(controls)).toBeWithin(20, 1e-4);
  }
});

describe('terrain that loads', () => {
  function restingOverTerrain() {
    const terrain = { height: 0, casts: 0 };
    const cast = terrainPick(EARTH, () => terrain.height);
    const pick = (ray) => ++terrain.casts && cast(ray);
    const controls = controlsOver({ ...PARIS, distance: 2000, pitch: -0.6 }, { pick });
    settle(controls);
    Object.assign(terrain, { height: 3000, casts: 0 });
    return { controls, terrain, pick };
  }

  test('lifts a resting eye for a few casts a second, while updates are called', () => {
    const { controls, terrain } = restingOverTerrain();
    run(controls, 0.3);
    expect(heightOf(controls)).toBeGreaterThan(3000.3);
    settle(controls);
    terrain.casts = 0;
    run(controls, 1);
    expect(terrain.casts).toBeWithin(4, 1);
  });

  test('lifts the eye when `pick` is set again', () => {
    const { controls, pick } = restingOverTerrain();
    controls.pick = pick;
    expect(EARTH.placeOf(controls.goalView.position).height).toBeWithin(3000.32, 0.01);
    settle(controls, () => expect(heightOf(controls)).toBeWithin(3000.32, 0.02));
    expect(heightOf(controls)).toBeWithin(3000.32, 0.01);
  });

  test('lifts the eye on the first frame of the next move', () => {
    const { controls } = restingOverTerrain();
    controls.orbit(0.01, 0);
    controls.update(FRAME);
    expect(heightOf(controls)).toBeGreaterThan(3000.3);
  });

  test('does not interrupt a flight', async () => {
    const { controls, pick } = restingOverTerrain();
    const outcome = moveTo(controls, { distance: 9000 }, { duration: 0.5 });
    settle(controls, () => {
      controls.pick = pick;
    });
    expect(await outcome).toBe('finished');
  });
});

test('a run of the wheel casts a few times a second, not for each event', () => {
  let casts = 0;
  const pick = (ray) => ++casts && EARTH.pick(ray);
  const controls = controlsOver({ ...PARIS, distance: 3e4 }, { pick });
  run(controls, 1, { before: () => [1, 2, 3, 4].map(() => controls.dolly(0.995, [500, 400])) });
  expect(casts).toBeLessThan(20);
});

test('an orthographic wheel goes to the cursor', () => {
  const controls = controlsOver({ ...PARIS, distance: 1e7 }, { lens: orthographic({ height: 2e7 }) });
  const point = groundAt(controls, [480, 250]);
  run(controls, 2, { before: () => controls.dolly(0.9, [480, 250]) });
  settle(controls);
  expect(controls.camera.lens.height).toBeNear(2e7 * 0.9 ** 120, 1e-9);
  expect(slipOf(controls.camera, point, [480, 250])).toBeLessThan(0.1);
});

test('a flick spins the globe on, and keeps north up', () => {
  const controls = controlsOver({ latitude: 20, longitude: 0, distance: 1.5e7 }, { features: [inertia()] });
  controls.grab(350, 300);
  run(controls, 0.1, { before: () => controls.pan(10, 0) });
  controls.release();
  const goal = EARTH.placeOf(controls.goalView.position).longitude;
  settle(controls);
  const { longitude, yaw, height } = EARTH.eyeOf(controls.camera);
  expect(longitude).toBeLessThan(2 * goal);
  expect([yaw, height]).toBeWithin([0, 1.5e7], 1e-5);
});

test('a drag takes much the same way at any frame rate, and ends alike', () => {
  const [ways, ends] = [[], []];
  for (const rate of RATES) {
    const controls = controlsOver({ ...PARIS, distance: 1e7 });
    controls.grab(300, 300);
    run(controls, 1 / 3, { rate, before: (seconds) => controls.pan(450 * seconds, 90 * seconds) });
    ways.push(project(controls.camera, EARTH.pointAt(PARIS)).slice(0, 2));
    settle(controls);
    ends.push(controls.camera.position);
  }
  expect(spread(ways)).toBeLessThan(0.5);
  expect(spread(ends)).toBeLessThan(0.001);
});

test('a double click brings a place to the middle, and keys travel along a parallel', () => {
  const controls = controlsOver({ ...PARIS, distance: 6e6 });
  const point = groundAt(controls, [600, 400]);
  controls.focus(600, 400);
  settle(controls);
  expect(controls.camera.target).toBeWithin(point, 1e-6);
  controls.drive({ right: 1 });
  run(controls, 1);
  expect(distance(controls.camera.target, point)).toBeGreaterThan(3e6);
  expect(EARTH.placeOf(controls.camera.target).latitude).toBeWithin(EARTH.placeOf(point).latitude, 0.2);
});

test.each([40, -40])(
  "a camera that looks at the planet's centre from latitude %d keeps north up",
  (latitude) => {
    const position = EARTH.pointAt({ latitude, longitude: 30, height: 2e7 });
    const camera = new Camera({ position, target: [0, 0, 0], worldUp: [0, 0, 1], viewport: [800, 600] });
    const controls = new Controls(camera, { globe: EARTH, mode: mapMode() });
    expect([camera.position, EARTH.placeOf(camera.target).height]).toBeWithin([position, 0], 1e-6);
    drag(controls, [400, 300], [30, 0]);
    const { yaw, roll } = camera.getAngles();
    expect([yaw, roll]).toBeWithin([0, 0], 1e-6);
  },
);

test.each([500, 2e7])('a flier at %d m who changes to a map looks down at the ground', (height) => {
  const controls = controlsOver({ ...PARIS, height, distance: 10, pitch: 0 }, { mode: flightMode() });
  const { position } = controls.camera;
  controls.setMode(mapMode());
  settle(controls);
  expect(EARTH.placeOf(controls.camera.target).height).toBeWithin(0, 1e-8 * height);
  expect(distance(controls.camera.position, position)).toBeLessThan(1e-3 * height);
});

test.each([2, 1000, 4e5, 2e7])('a flier at %d m who changes to a map turns on the spot', (height) => {
  for (const maxTilt of [1.4, 0.5]) {
    const controls = controlsOver({ ...PARIS, distance: 10 }, { mode: flightMode() });
    const { camera } = controls;
    camera.setView(EARTH.viewWithEye(camera, { ...PARIS, height, yaw: 1, pitch: 0, roll: 0.3 }));
    settle(controls);
    const { position } = camera;
    controls.setMode(mapMode({ maxTilt }));
    settle(controls, () => expect(distance(camera.position, position)).toBeLessThan(1e-7 * height));
    const { pitch, roll } = camera.getAngles();
    expect(pitch).toBeWithin(Math.min(-Math.PI / 6, maxTilt - Math.PI / 2), 0.005);
    expect(roll).toBeWithin(0, 1e-7);
  }
});

describe('a target that is left far above the ground', () => {
  const position = EARTH.pointAt({ ...PARIS, height: 1e5 });
  const targetHeightAfter = (move, options) => {
    const controls = controlsOver({ ...PARIS, distance: 20, pitch: -1 }, options);
    settle(controls);
    move(controls);
    settle(controls);
    expect(controls.camera.position).toBeWithin(position, 1e-6);
    return EARTH.placeOf(controls.camera.target).height;
  };
  const write = ({ camera }) => camera.setPosition(position);

  test('goes down to it in a map, after a write or a move', () => {
    expect(targetHeightAfter(write)).toBeWithin(0, 1e-6);
    expect(targetHeightAfter((controls) => moveTo(controls, { position, pitch: -1 }))).toBeWithin(0, 1e-6);
  });

  test('stays in an orbit, or on something that is picked', () => {
    expect(targetHeightAfter(write, { mode: orbitMode() })).toBeGreaterThan(99_900);
    const tower = (ray) => (distance(ray.origin, position) < 1 && EARTH.pick(ray) > 1.1e5 ? 20 : undefined);
    expect(targetHeightAfter(write, { pick: tower })).toBeGreaterThan(99_900);
  });
});

test('limits on height stop the wheel and the tilt, and leave the target on the ground', () => {
  const features = [limits({ height: [500, 1e7] })];
  const controls = controlsOver({ ...PARIS, distance: 3000, pitch: -1 }, { features });
  const after = () => expect(heightOf(controls)).toBeWithin(5e6 + 250, 5e6 - 250 + 1e-3);
  for (const [step, height] of [
    [() => controls.orbit(0, 0.05), 500],
    [() => controls.dolly(1.2), 1e7],
    [() => controls.dolly(0.8, [450, 300]), 500],
  ]) {
    run(controls, 1.5, { before: step, after });
    settle(controls, after);
    expect(heightOf(controls)).toBeNear(height, 1e-3);
    expect(EARTH.placeOf(controls.camera.target).height).toBeWithin(0, 2);
  }
});

test('a drag holds terrain at the height where it was grabbed', () => {
  const pick = terrainPick(EARTH, () => 1500);
  const controls = controlsOver({ ...PARIS, distance: 5000, pitch: -0.9 }, { pick });
  const point = groundAt(controls, [300, 350]);
  drag(controls, [300, 350], [200, 60]);
  expect(slipOf(controls.camera, point, [500, 410])).toBeLessThan(0.01);
});

test('the planet shows from orbit with no `clipPlanes`', () => {
  const controls = controlsOver({ ...PARIS, distance: 2e6 });
  settle(controls);
  const { near, far } = controls.camera.lens;
  expect(near).toBeLessThan(2e6);
  expect(far).toBeGreaterThan(Math.sqrt((RADIUS + 2e6) ** 2 - RADIUS ** 2));
});

test('an aim from far off eases onto its subject', () => {
  const controls = controlsOver({ ...PARIS, distance: 5e6 });
  const recorder = recorderOf(controls.camera);
  aimAt(controls, EARTH.pointAt({ latitude: 41.9, longitude: 12.5 }));
  run(controls, 2, { after: recorder.record });
  // Its lag closes a ninth of the turn in a frame, and that is at most a half turn.
  expect(recorder.worstTurn()).toBeLessThan(Math.PI / 9);
});

test('setting an angle to what it is turns nothing', () => {
  const { camera } = controlsOver({ ...PARIS, distance: 5e5, pitch: -1.3, yaw: 1 });
  const before = camera.clone();
  camera.setAngles({ roll: 0 });
  expect(turnBetween(before, camera)).toBeLessThan(1e-9);
});
