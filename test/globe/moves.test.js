import {
  blendViews,
  Controls,
  clipPlanes,
  collisions,
  createDirector,
  createPath,
  flightMode,
  flyTo,
  follow,
  frameGroup,
  limits,
  mapMode,
  moveTo,
  orbitMode,
  orthographic,
  pathFromJSON,
  playPath,
  project,
  viewFrom,
  viewToFit,
  walkMode,
} from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { run, settle, standardControls } from '../support/frames.js';
import { turnBetween } from '../support/game.js';
import { add, angleBetween, distance, dot, subtract, times, unit } from '../support/geometry.js';
import { controlsOver, EARTH, PARIS, RADIUS, SYDNEY, terrainPick, WORLDS } from '../support/globes.js';

const heightOf = ({ globe, camera }) => globe.eyeOf(camera).height;
const upAt = (place) =>
  subtract(EARTH.pointAt({ ...place, height: 1 }), EARTH.pointAt({ ...place, height: 0 }));

const ENDS = {
  Sydney: SYDNEY,
  'the antipode': { latitude: -PARIS.latitude, longitude: PARIS.longitude - 180 },
  'beyond the pole': { latitude: 60, longitude: PARIS.longitude - 180 },
  'the pole': { latitude: 90, longitude: 0 },
};

const WAYS = {
  moveTo: (controls, view) => moveTo(controls, view, { duration: 3 }),
  flyTo: (controls, view) => flyTo(controls, view, { duration: 3 }),
  'a moving destination': (controls, view) => moveTo(controls, () => view, { duration: 3 }),
  'a path': (controls, view) =>
    playPath(controls, createPath(controls.camera, [controls.goalView, view], { duration: 3 })),
  "a director's blend": (controls, view) => createDirector(controls).show(view, { duration: 3 }),
};

describe.each(Object.keys(WAYS))('%s', (way) => {
  test.each(Object.keys(ENDS))('goes over the surface to %s, stays level and lands exactly', (end) => {
    for (const [world, { globe, radius }] of Object.entries(WORLDS)) {
      const low = { distance: 3e-4 * radius, pitch: -0.6 };
      const controls = controlsOver({ ...PARIS, ...low }, { world });
      const { camera } = controls;
      const view = globe.viewWithTarget(camera, { ...ENDS[end], ...low, yaw: 1 });
      WAYS[way](controls, view);
      let last = camera.clone();
      settle(controls, () => {
        expect(heightOf(controls) / radius).toBeGreaterThan(1.6e-4);
        expect(camera.getAngles().roll).toBeWithin(0, 1e-5);
        expect(turnBetween(last, camera)).toBeLessThan(0.3);
        last = camera.clone();
      });
      expect([camera.position, camera.orientation]).toBeNear([view.position, view.orientation], 1e-12);
    }
  });
});

test('a flight pulls back far enough to see the way, and looks down from there', () => {
  const controls = controlsOver({ ...PARIS, distance: 2000, pitch: -0.6 });
  flyTo(controls, EARTH.viewWithTarget(controls.camera, { ...SYDNEY, pitch: -0.6 }));
  let [highest, steepest] = [0, 0];
  settle(controls, () => {
    highest = Math.max(highest, heightOf(controls));
    steepest = Math.min(steepest, controls.camera.getAngles().pitch);
  });
  expect(steepest).toBeLessThan(-1.4);
  expect(highest).toBeGreaterThan(RADIUS);
});

test.each([
  [
    'position and target',
    {
      position: EARTH.pointAt({ latitude: -34, longitude: 151, height: 900 }),
      target: EARTH.pointAt(SYDNEY),
    },
  ],
  ['a target and angles', { target: EARTH.pointAt(SYDNEY), yaw: 2, distance: 700 }],
  ['a position and angles', { position: EARTH.pointAt({ ...SYDNEY, height: 900 }), pitch: -0.2 }],
])('a destination of %s arrives level', (_, destination) => {
  const controls = controlsOver({ ...PARIS, distance: 2000, pitch: -0.6 });
  flyTo(controls, destination);
  settle(controls);
  const { camera } = controls;
  expect(dot(camera.right, upAt(SYDNEY))).toBeWithin(0, 1e-5);
  expect(dot(camera.up, upAt(SYDNEY))).toBeGreaterThan(0.5);
  for (const key of ['position', 'target'])
    if (destination[key]) expect(camera[key]).toBeWithin(destination[key], 1e-6);
});

test.each(Object.keys(ENDS))('a target and a distance at %s keep the heading and the pitch', (end) => {
  const controls = controlsOver({ ...SYDNEY, latitude: -30, distance: 500, pitch: -0.6, yaw: 1 });
  const { camera } = controls;
  flyTo(controls, { target: EARTH.pointAt(ENDS[end]), distance: 2000 });
  settle(controls);
  expect([camera.target, camera.distance]).toBeWithin([EARTH.pointAt(ENDS[end]), 2000], 1e-6);
  expect(heightOf(controls)).toBeWithin(2000 * Math.sin(0.6), 0.3);
  // At a pole, rounding says which way north is.
  if (end !== 'the pole') expect(camera.getAngles()).toBeWithin([1, -0.6, 0], 1e-9);
});

test.each([
  ['a map', mapMode, 1000],
  ['a map', mapMode, 1e6],
  ['a flier', flightMode, 1000],
])('%s keeps its angles at a position from which the target is hidden (%#)', (_, modeOf, height) => {
  const controls = controlsOver({ ...PARIS, distance: 2000, pitch: -0.6 }, { mode: modeOf() });
  const { camera } = controls;
  const [position, angles] = [EARTH.pointAt({ ...SYDNEY, height }), camera.getAngles()];
  flyTo(controls, { position });
  settle(controls, () => expect(heightOf(controls)).toBeGreaterThan(999));
  expect(camera.position).toBeWithin(position, 1e-6);
  expect(camera.getAngles()).toBeWithin(angles, 2e-3);
  if (modeOf === mapMode) expect(EARTH.placeOf(camera.target).height).toBeWithin(0, 1e-6);
});

test.each([0, -30])('a position from which a target at %d m can be seen keeps that', (height) => {
  const controls = controlsOver({ ...PARIS, height, distance: 2000, pitch: -0.6 });
  const { target } = controls.camera;
  moveTo(controls, { position: EARTH.pointAt({ ...PARIS, latitude: 49.2, height: 1000 }) });
  settle(controls);
  expect(controls.camera.target).toBeWithin(target, 1e-6);
});

test("a distance from the planet's centre backs away over the same place", () => {
  const controls = controlsOver({ latitude: 0, longitude: 40, distance: 2000 });
  moveTo(controls, { target: [0, 0, 0], distance: 3 * RADIUS });
  settle(controls);
  expect(EARTH.placeOf(controls.camera.position)).toBeWithin([0, 40, 2 * RADIUS], 1e-6);
});

test("a destination that looks at the planet's centre arrives with north up", () => {
  const controls = controlsOver({ ...PARIS, distance: 2000, pitch: -0.6 });
  moveTo(controls, { position: EARTH.pointAt({ ...SYDNEY, height: 1e7 }), target: [0, 0, 0] });
  settle(controls);
  expect(EARTH.eyeOf(controls.camera)).toBeWithin([-33.86, 151.21, 1e7, 0, -Math.PI / 2, 0], 1e-6);
});

describe('a fit', () => {
  const center = EARTH.pointAt(SYDNEY);
  const bounds = { center, radius: 500 };
  const cameraAtParis = (distance = 2000) => controlsOver({ ...PARIS, distance, pitch: -0.6, yaw: 1 }).camera;

  test.each([500, 5e5])('of a sphere of %d m keeps its angles to the ground, also off centre', (radius) => {
    const camera = cameraAtParis();
    camera.setView(viewToFit(camera, { center, radius }, { padding: { left: 200 } }));
    expect(camera.getAngles()).toBeWithin([1, -0.6, 0], 1e-4);
    expect(project(camera, center)[0]).toBeWithin(500, 30);
    expect(EARTH.eyeOf(camera).height).toBeGreaterThan(radius);
  });

  test('of a box round a continent is level too', () => {
    const camera = cameraAtParis();
    const [min, max] = [-3e6, 3e6].map((half) => center.map((x) => x + half));
    camera.setView(viewToFit(camera, { min, max }, { padding: { left: 200, bottom: 100 } }));
    expect(camera.getAngles().roll).toBeWithin(0, 1e-6);
  });

  test.each([
    ['top', [0, -Math.PI / 2, 0]],
    ['isometric', [-Math.PI / 4, -Math.atan(Math.SQRT1_2), 0]],
  ])('from the side %s has the angles of that side, at the bounds or from far off', (side, angles) => {
    for (const options of [{ bounds }, {}]) {
      const camera = cameraAtParis(1e7);
      camera.setView(viewFrom(camera, side, options));
      expect(camera.getAngles()).toBeWithin(angles, 1e-7);
      expect(camera.target).toBeWithin(options.bounds ? center : EARTH.pointAt(PARIS), 1e-6);
    }
  });

  test('from a direction keeps that, and is level', () => {
    for (const place of [SYDNEY, PARIS]) {
      const camera = cameraAtParis();
      const side = unit(add(upAt(place), [0.3, 0.4, 0.2]));
      camera.setView(viewFrom(camera, side, place === SYDNEY ? { bounds } : {}));
      expect([camera.forward, dot(camera.right, upAt(place))]).toBeWithin([times(side, -1), 0], 1e-8);
      expect(dot(camera.up, upAt(place))).toBeGreaterThan(0);
    }
  });

  test('of the whole planet keeps its direction, or from a given one has north up', () => {
    const planet = { center: [0, 0, 0], radius: RADIUS };
    const camera = cameraAtParis();
    expect(viewToFit(camera, planet).orientation).toEqual(camera.orientation);
    camera.setView(viewFrom(camera, [0, 1, 0], { bounds: planet }));
    expect([camera.position, camera.up]).toBeWithin([0, 2 * RADIUS, 0, 0, 0, 1], 1e-6);
  });
});

test('a blend passes over the date line by the short way', () => {
  const { camera } = controlsOver({ ...PARIS, distance: 1e5 });
  const [from, to] = [170, -160].map((longitude) => EARTH.viewWithTarget(camera, { latitude: 0, longitude }));
  camera.setView(blendViews(camera, from, to, 0.5));
  expect(EARTH.eyeOf(camera)).toBeWithin([0, -175, 1e5, 0, -Math.PI / 2, 0], 1e-6);
});

describe('a path through several continents', () => {
  const { camera } = controlsOver({ ...PARIS, distance: 1e5 });
  const places = [PARIS, { latitude: 20, longitude: 80 }, SYDNEY, { latitude: 21, longitude: -158 }];
  const keys = places.map((place, i) => ({ ...EARTH.viewWithTarget(camera, place), time: i }));
  const path = createPath(camera, keys);

  test('has no kink at a key', () => {
    for (const time of [1, 2]) {
      const [before, at, after] = [-1e-5, 0, 1e-5].map((step) => path.viewAt(time + step).position);
      expect(angleBetween(unit(subtract(at, before)), unit(subtract(after, at)))).toBeLessThan(0.01);
    }
  });

  test('opens again on its globe, and says so if it is given none', () => {
    const text = JSON.stringify(path);
    expect(pathFromJSON(text, EARTH).viewAt(1.4).position).toBeWithin(path.viewAt(1.4).position, 1e-6);
    expect(() => pathFromJSON(text)).toThrow(/globe .*this path was made on/);
  });
});

const hills = ({ longitude }) => -30 + 5 * Math.sin(500 * longitude);

test('one comes down from space and walks a street that is under the ellipsoid, with no jump', () => {
  const pick = terrainPick(EARTH, hills);
  const controls = controlsOver({ ...SYDNEY, distance: 3e7 }, { pick, features: [clipPlanes()] });
  const { camera } = controls;
  flyTo(
    controls,
    EARTH.viewWithEye(camera, { ...PARIS, height: hills(PARIS) + 2, pitch: -0.1, yaw: Math.PI / 2 }),
  );
  settle(controls);
  const landed = camera.clone();
  controls.setMode(walkMode({ ground: pick, speed: 5 }));
  controls.update(0);
  expect([camera.position, camera.forward]).toBeWithin([landed.position, landed.forward], 1e-8);
  controls.drive({ forward: 1 });
  run(controls, 10);
  controls.drive({});
  settle(controls);
  const eye = EARTH.eyeOf(camera);
  expect(distance(camera.position, landed.position)).toBeWithin(50, 0.2);
  expect([eye.height - hills(eye), eye.roll, eye.pitch]).toBeWithin([1.7, 0, -0.1], 1e-5);
  expect(camera.lens.near).toBeLessThan(0.1);
});

test.each([
  ['a walker', walkMode],
  ['a flier', flightMode],
])('%s who goes a quarter of the way round stays level, at one height', (_, modeOf) => {
  const controls = controlsOver(
    { latitude: 0, longitude: 0, height: 100, distance: 1e-9, pitch: 0 },
    { mode: modeOf({ speed: 1e7 }) },
  );
  controls.drive({ forward: 1 });
  run(controls, 1);
  controls.drive({});
  settle(controls);
  const { latitude, height, pitch, roll } = EARTH.eyeOf(controls.camera);
  expect(latitude).toBeWithin(90, 0.1);
  expect([height, pitch, roll]).toBeWithin([100, 0, 0], 1e-5);
});

test('an orbit is about the local vertical, and stops at the ground with its target in place', () => {
  const controls = controlsOver({ ...SYDNEY, height: 10, distance: 100, pitch: -0.5 }, { mode: orbitMode() });
  const { camera } = controls;
  const height = heightOf(controls);
  controls.orbit(2, 0);
  settle(controls, () => expect(heightOf(controls)).toBeWithin(height, 1e-4));
  run(controls, 1, {
    before: () => controls.orbit(0, 0.03),
    after: () => expect(heightOf(controls)).toBeGreaterThan(0.3),
  });
  settle(controls);
  expect([camera.target, heightOf(controls)]).toBeWithin(
    [EARTH.pointAt({ ...SYDNEY, height: 10 }), 0.319],
    1e-3,
  );
});

test("a host's wall stops a walker", () => {
  const controls = controlsOver(
    { ...SYDNEY, height: 1.7, distance: 1, pitch: 0 },
    { mode: walkMode({ ground: EARTH.pick }) },
  );
  const { position, forward } = controls.camera;
  const cast = ({ origin, direction }) => {
    const distance = (5 - dot(subtract(origin, position), forward)) / dot(direction, forward);
    return distance >= 0 ? { distance, normal: times(forward, -1) } : undefined;
  };
  controls.setFeatures([collisions({ cast })]);
  controls.drive({ forward: 1 });
  run(controls, 4);
  expect(controls.camera.position).toBeWithin(add(position, times(forward, 4.7)), 0.01);
});

test.each([
  ['following', false],
  ['a chase', true],
])('%s stays level over a long way', (_, banks) => {
  const placeAt = (time) => ({ latitude: 20 * time, longitude: 0, height: 1000 });
  const controls = controlsOver({ ...placeAt(0), distance: 30, pitch: -0.3 }, { mode: orbitMode() });
  let time = 0;
  const heading = () => subtract(EARTH.pointAt(placeAt(time + 1e-4)), EARTH.pointAt(placeAt(time)));
  const attitude = banks ? { heading, up: () => upAt(placeAt(time)) } : {};
  follow(controls, () => EARTH.pointAt(placeAt(time)), { lag: 0, ...attitude });
  run(controls, 2, { before: (seconds) => (time += seconds) });
  controls.orbit(0, 0);
  run(controls, 3);
  expect(controls.camera.getAngles()).toBeWithin([0, -0.3, 0], 1e-3);
});

describe.each([
  ['with its defaults', {}],
  ['with a dead zone', { lag: 0.3, deadZone: [0.02, 0.02] }],
])('following %s', (_, options) => {
  const at = (place) => EARTH.pointAt({ ...place, height: 3000 });
  const STARTS = {
    'that is far off': (controls, end) => follow(controls, end, options),
    'that leaps': (controls, end) => {
      let subject = at(PARIS);
      follow(controls, () => subject, options);
      run(controls, 0.2);
      subject = end;
    },
    'that takes over from another': (controls, end) => {
      follow(controls, at(PARIS), options);
      run(controls, 0.2);
      follow(controls, end, options);
    },
  };

  test.each(Object.keys(STARTS))('goes over the surface to a subject %s', (start) => {
    for (const end of Object.values(ENDS)) {
      const controls = controlsOver(
        { ...PARIS, height: 3000, distance: 50, pitch: -0.6 },
        { mode: orbitMode() },
      );
      const { camera } = controls;
      STARTS[start](controls, at(end));
      const after = () => {
        expect(EARTH.placeOf(camera.target).height).toBeWithin(3000, 3);
        expect(camera.getAngles().roll).toBeWithin(0, 1e-6);
      };
      run(controls, 10, { rate: 30, after });
      expect(distance(camera.target, at(end))).toBeLessThan(3);
    }
  });
});

test('a group on two continents is framed above the horizon from straight above', () => {
  const places = [PARIS, { latitude: 40.75, longitude: -73.99 }];
  const controls = controlsOver({ ...SYDNEY, distance: 1e7 });
  const { camera } = controls;
  frameGroup(controls, () => places.map((place) => ({ center: EARTH.pointAt(place), radius: 100 })));
  run(controls, 8, { rate: 15, after: () => expect(heightOf(controls)).toBeGreaterThan(1e6) });
  for (const place of places) {
    const point = EARTH.pointAt(place);
    expect(dot(subtract(camera.position, point), upAt(place))).toBeGreaterThan(0);
    const [x, y] = project(camera, point);
    expect([x / 800, y / 600]).toBeWithin([0.5, 0.5], 0.5);
  }
});

test('limits measure their angles at the target', () => {
  const features = [limits({ pitch: [-Math.PI / 2, -0.8] })];
  const controls = controlsOver({ ...SYDNEY, distance: 3e6, pitch: -1.2 }, { features });
  controls.orbit(0, 1);
  settle(controls);
  expect(Math.asin(dot(controls.camera.forward, upAt(SYDNEY)))).toBeWithin(-0.8, 1e-7);
});

test("with no globe, a limit on height is along the world's up", () => {
  const controls = standardControls(
    { features: [limits({ height: [1, 4] })] },
    { position: [0, 2, 9], target: [0, 0, 0] },
  );
  for (const [step, height] of [
    [() => controls.orbit(0, 0.02), 1],
    [() => controls.dolly(1.05), 4],
    [() => controls.orbit(0, -0.02), 4],
  ]) {
    run(controls, 1, {
      before: step,
      after: () => expect(controls.camera.position[1]).toBeWithin(2.5, 1.5 + 1e-9),
    });
    settle(controls);
    expect([controls.camera.position[1], controls.camera.target]).toBeWithin([height, 0, 0, 0], 1e-9);
  }
});

test('controls made for a clone of the camera are on its globe', () => {
  expect(new Controls(controlsOver({ ...PARIS, distance: 10 }).camera.clone()).globe).toBe(EARTH);
});

describe('clipPlanes', () => {
  const isSeen = (camera, place) => {
    const [, , depth] = project(camera, EARTH.pointAt(place));
    return depth > camera.lens.near && depth < camera.lens.far;
  };

  test.each([1, 1.7, 300, 1e4, 4e5, 4e7])(
    'reach the horizon from %d m, and keep the ground below',
    (height) => {
      const controls = controlsOver({ ...PARIS, distance: 10 }, { features: [clipPlanes()] });
      const { camera } = controls;
      const dip = Math.acos(RADIUS / (RADIUS + height));
      const eye = { latitude: 0, longitude: 0, height, yaw: Math.PI / 2 };
      camera.setView(EARTH.viewWithEye(camera, { ...eye, pitch: -dip }));
      controls.update(0);
      expect(isSeen(camera, { latitude: 0, longitude: (dip * 180) / Math.PI + 2.9, height: 8800 })).toBe(
        true,
      );
      camera.setView(EARTH.viewWithEye(camera, eye));
      controls.update(0);
      expect(isSeen(camera, { ...eye, height: Math.min(0.9 * height, 8800) })).toBe(true);
      expect(camera.lens.far / camera.lens.near).toBeLessThan(
        Math.max(2e7 / height, 20, height < 2e4 ? 2e4 : 0, height < 1e6 ? 50 : 0),
      );
    },
  );

  test.each([100, 2e7])('hold all the ground of an orthographic view %d m high', (height) => {
    const lens = orthographic({ height });
    const controls = controlsOver(
      { ...PARIS, distance: 10, pitch: -0.7 },
      { lens, features: [clipPlanes()] },
    );
    controls.update(0);
    const span = Math.min(height / 1.5e5, 40);
    for (const step of [-span, 0, span])
      expect(isSeen(controls.camera, { ...PARIS, latitude: PARIS.latitude + step })).toBe(true);
  });

  test('need bounds where there is no globe', () => {
    expect(() => standardControls({ features: [clipPlanes()] })).toThrow(/bounds .*globe/);
  });
});
