import {
  Controls,
  cameraFromJSON,
  flyTo,
  limits,
  moveTo,
  orthographic,
  perspective,
  physical,
  pickRay,
  pixelToNdc,
  project,
  unproject,
  viewFrom,
  viewToFit,
  viewWithProjection,
  walkMode,
} from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  angle,
  between,
  cameraMaker,
  check,
  lens,
  levelCameraMaker,
  pixelAt,
  point,
  spot,
} from '../support/arbitraries.js';
import { FRAME, RATES, run, settle, spread, standardControls } from '../support/frames.js';
import {
  add,
  angleBetween,
  DEGREE,
  distance,
  dot,
  poseOf,
  QUARTER,
  times,
  toNdc,
} from '../support/geometry.js';

const BEHIND = { position: [0, 0, -10], target: [0, 0, 0] };
const LINEAR = { duration: 1, easing: 'linear' };

const viewsOf = (roll) =>
  fc.record({
    position: point(),
    yaw: angle,
    pitch: between(-QUARTER, QUARTER),
    roll,
    distance: between(2, 30),
    lens,
  });

function viewFor(camera, { position, distance, lens, ...angles }) {
  camera.setAngles(angles);
  return { ...camera.getView(), position, distance, lens };
}

describe.each([moveTo, flyTo])('%o', (move) => {
  test('goes from any view to any other without a jump, and lands exactly', () => {
    check(cameraMaker(), viewsOf(angle), (make, wanted) => {
      const view = viewFor(make(), wanted);
      const controls = new Controls(make());
      const { camera } = controls;
      // Three points of the target's plane tell whether the picture is continuous.
      const marks = () =>
        [
          [0, 0],
          [400, 0],
          [0, 400],
        ].map((pixel) => unproject(camera, [...pixel, camera.distance]));
      const first = marks();
      move(controls, view, { duration: 1 });
      controls.update(1e-4);
      expect(marks()).toBeNear(first, 1e-3);
      for (const seconds of [0.25, 0.25, 0.25, 0.25 - 2e-4]) {
        controls.update(seconds);
        expect(camera.viewProjectionMatrix()).toBeAllFinite();
      }
      const last = marks();
      controls.update(1e-4);
      expect(marks()).toBeNear(last, 1e-3);
      expect(camera.getView()).toEqual(view);
      expect(controls.active).toBe(false);
    });
  });

  test('keeps a level horizon level, and turns no more than half a turn', () => {
    check(levelCameraMaker(), viewsOf(fc.constant(0)), (make, wanted) => {
      const controls = new Controls(make());
      const { camera } = controls;
      move(controls, viewFor(make(), wanted), LINEAR);
      let { right } = camera;
      const after = () => {
        expect(dot(camera.right, camera.worldUp)).toBeNear(0);
        expect(angleBetween(right, camera.right)).toBeLessThan(Math.PI / 8 + 1e-9);
        right = camera.right;
      };
      run(controls, 1, { rate: 8, after });
    });
  });

  test('is at the same place at the same time at any frame rate', () => {
    const samples = RATES.map((rate) => {
      const controls = standardControls();
      move(controls, { position: [80, 20, -30], target: [75, 0, -20] }, { duration: 1 });
      run(controls, 1 / 3, { rate });
      return controls.camera.position;
    });
    expect(distance(samples[0], [0, 0, 10])).toBeGreaterThan(1);
    expect(spread(samples)).toBeLessThan(1e-9);
  });
});

describe('moveTo', () => {
  test('swings round the subject', () => {
    const controls = standardControls();
    moveTo(controls, BEHIND);
    settle(controls, () =>
      expect([controls.camera.target, controls.camera.distance]).toBeNear([0, 0, 0, 10]),
    );
    expect(controls.camera.position).toEqual(BEHIND.position);
  });

  test('travels 2 degrees from 179 to -179', () => {
    const controls = standardControls();
    const { camera } = controls;
    camera.orbit(-179 * DEGREE, 0);
    const view = camera.getView();
    camera.orbit(-2 * DEGREE, 0);
    moveTo(controls, view);
    settle(controls, () => expect(Math.abs(camera.getAngles().yaw)).toBeGreaterThan(179 * DEGREE - 1e-9));
  });

  test('turns on the spot to a new target, and takes a walker in a straight line', () => {
    const controls = standardControls();
    moveTo(controls, { target: [20, 5, 10] });
    settle(controls, () => expect(controls.camera.position).toEqual([0, 0, 10]));
    expect(controls.camera.target).toBeNear([20, 5, 10]);
    controls.setMode(walkMode());
    moveTo(controls, { position: [0, 0, -20], target: [-20, 0, -20] });
    settle(controls, () => expect(controls.camera.position.slice(0, 2)).toBeNear([0, 0]));
  });

  test.each([
    [{ distance: 4 }, [0, 0, 4], [0, 0, 0]],
    [{ yaw: QUARTER }, [-10, 0, 0], [0, 0, 0]],
    [{ target: [1, 2, 3], pitch: -QUARTER, distance: 5 }, [1, 7, 3], [1, 2, 3]],
    [{ position: [0, 5, 0], yaw: QUARTER }, [0, 5, 0], [10, 5, 0]],
  ])('keeps what %j leaves out', (destination, position, target) => {
    const controls = standardControls();
    moveTo(controls, destination, { duration: 0 });
    expect([controls.camera.position, controls.camera.target]).toBeNear([position, target]);
  });

  test('holds still the point that it zooms toward, at an even pace', () => {
    const controls = standardControls();
    const { camera } = controls;
    const [start, anchor] = [camera.getView(), unproject(camera, [700, 100, 10])];
    camera.dolly(0.01, anchor);
    const close = camera.getView();
    camera.setView(start);
    moveTo(controls, close, LINEAR);
    run(controls, 1, {
      after: (time) => expect(project(camera, anchor)).toBeWithin([700, 100, 10 * 0.01 ** time], 1e-6),
    });
  });

  test.each([
    ['linear', 0.25],
    ['easeIn', 1 / 64],
    ['easeOut', 37 / 64],
    [undefined, 5 / 32],
    [(t) => Math.sin(2 * Math.PI * t) + t, 1.25],
  ])('with easing %s is %f of the way at a quarter of the time', (easing, share) => {
    const controls = standardControls();
    moveTo(controls, { position: [8, 0, 10], target: [8, 0, 0] }, { duration: 1, easing });
    controls.update(0.25);
    expect(controls.camera.position).toBeNear([8 * share, 0, 10]);
  });

  test('takes longer for a longer way, within bounds', () => {
    const [near, far, farthest] = [0.1, 30, 1e9].map((x) => {
      const controls = standardControls();
      moveTo(controls, { position: [x, 0, 10], target: [x, 0, 0] });
      return settle(controls);
    });
    expect([near > 0.1, far > 2 * near, farthest > far, farthest < 2.1]).toEqual([true, true, true, true]);
  });

  test('plays from its start after a long sleep', () => {
    const controls = standardControls();
    moveTo(controls, BEHIND, LINEAR);
    controls.update(30);
    expect(controls.camera.position).toBeNear([0, 0, 10]);
    expect(settle(controls)).toBeNear(1);
  });

  test('stops at the limits, and goes the long way if they bar the short one', async () => {
    const controls = standardControls({
      features: [limits({ distance: [1, 20], yaw: [-170 * DEGREE, 170 * DEGREE] })],
    });
    const { camera } = controls;
    camera.orbit(-160 * DEGREE, 0);
    camera.dolly(5);
    const view = camera.getView();
    camera.orbit(-40 * DEGREE, 0);
    camera.dolly(0.2);
    const outcome = moveTo(controls, view, LINEAR);
    run(controls, 1, {
      after: (time) => expect(camera.getAngles().yaw).toBeNear((160 - 320 * time) * DEGREE, 1e-9),
    });
    expect([await outcome, controls.active]).toEqual(['finished', false]);
    expect(camera.distance).toBeNear(20);
  });

  test('ends exactly on each standard view, in any convention', () => {
    const side = fc.constantFrom('front', 'back', 'left', 'right', 'top', 'bottom', 'isometric');
    check(cameraMaker(), side, side, (make, ...sides) => {
      const controls = new Controls(make());
      for (const side of sides) {
        const view = viewFrom(controls.camera, side);
        moveTo(controls, view);
        settle(controls, () => expect(controls.camera.target).toBeNear(make().target, 1e-9), 0.2);
        expect(controls.camera.getView()).toEqual(view);
      }
    });
  });

  test('arrives at once under reduced motion, unless it is essential', async () => {
    const controls = Object.assign(standardControls(), { reducedMotion: true });
    expect(await moveTo(controls, BEHIND, LINEAR)).toBe('finished');
    expect(controls.camera.position).toEqual(BEHIND.position);
    moveTo(controls, { position: [0, 0, 10] }, { ...LINEAR, essential: true });
    expect(settle(controls)).toBeNear(1);
  });
});

describe("a move's promise", () => {
  test('settles for a move to where the camera is, also after an orbit about a picked point', async () => {
    const controls = standardControls({ pick: () => 4 });
    expect(await moveTo(controls, controls.camera.getView())).toBe('finished');
    controls.grab(700, 100);
    controls.orbit(1, -0.3);
    controls.release();
    controls.update(FRAME);
    const outcome = moveTo(controls, BEHIND);
    expect(settle(controls)).toBeLessThan(2.1);
    expect(await outcome).toBe('finished');
    expect(controls.camera.position).toEqual(BEHIND.position);
  });

  test.each([
    ['stop', (controls) => controls.stop()],
    ['a grab', (controls) => controls.grab(1, 1)],
    ['a command', (controls) => controls.dolly(1)],
    ['held rates', (controls) => [controls.drive({ yaw: 1 }), controls.drive({})]],
    ['another move', (controls) => moveTo(controls, controls.camera.getView(), LINEAR)],
    ['the signal', (_, abort) => abort()],
    ['an outside write', ({ camera }) => camera.setDistance(camera.distance * (1 + 1e-15))],
    ['dispose', (controls) => controls.dispose()],
  ])('tells of an interruption by %s, which causes no jump', async (_, interrupt) => {
    const controls = standardControls();
    const aborter = new AbortController();
    const outcome = moveTo(controls, { position: [0, 0, 110] }, { ...LINEAR, signal: aborter.signal });
    controls.update(0.2);
    expect(controls.camera.distance).toBeWithin(16.15, 0.01);
    const held = poseOf(controls.camera);
    interrupt(controls, () => aborter.abort());
    run(controls, 1.5);
    expect(await outcome).toBe('interrupted');
    expect(poseOf(controls.camera)).toBeNear(held);
    expect(controls.active).toBe(false);
  });

  test('is not upset by a resize, a change of mode, disabling, or writes to what the move leaves alone', async () => {
    const controls = standardControls();
    const { camera } = controls;
    const lens = perspective({ fovY: 0.3 });
    const outcome = moveTo(controls, { lens }, LINEAR);
    camera.setViewport(300, 900);
    controls.setMode(walkMode());
    controls.enabled = false;
    run(controls, 1, { before: () => camera.strafe(FRAME) });
    expect(await outcome).toBe('finished');
    expect([camera.lens, camera.position]).toEqual([lens, [expect.closeTo(1, 12), 0, 10]]);
  });

  test('is interrupted from the start by an aborted signal, which leaves an earlier move alone', async () => {
    const controls = standardControls();
    const earlier = moveTo(controls, BEHIND);
    expect(await moveTo(controls, { position: [1, 1, 1] }, { signal: AbortSignal.abort() })).toBe(
      'interrupted',
    );
    settle(controls);
    expect(await earlier).toBe('finished');
  });

  test('settles if the easing fails on the way', async () => {
    const controls = standardControls();
    const outcome = moveTo(controls, BEHIND, { duration: 1, easing: (t) => (t > 0.6 ? Number.NaN : t) });
    expect(() => run(controls, 1)).toThrow("easing's result must be a finite number, got NaN");
    expect(await outcome).toBe('interrupted');
    expect(controls.camera.position).toBeAllFinite();
  });
});

test.each([
  [BEHIND, { duration: -1 }, 'duration must be 0 or more, got -1'],
  [BEHIND, { duration: Number.NaN }, 'duration must be a finite number, got NaN'],
  [BEHIND, { easing: 'bounce' }, /^easing must be one of .* got 'bounce'/],
  [BEHIND, { signal: new AbortController() }, 'signal.addEventListener must be a function'],
  [{ position: [0, Number.NaN, 0] }, {}, /must be finite.*NaN/],
  [{ ...BEHIND, yaw: 1 }, {}, 'destination must be aimed in one way'],
  [{ eye: [0, 0, 0] }, {}, 'destination must be a view or { position, target }'],
])('a bad move (%j, %j) is refused, and the one under way goes on', (destination, options, message) => {
  const controls = standardControls();
  moveTo(controls, { position: [10, 0, 0] });
  expect(() => moveTo(controls, destination, options)).toThrow(message);
  settle(controls);
  expect(controls.camera.position).toEqual([10, 0, 0]);
});

describe('flyTo', () => {
  test.each([perspective(), orthographic({ height: 20 / Math.sqrt(3) })])(
    'pulls back as van Wijk and Nuij say, and keeps its target in range ($kind)',
    (lens) => {
      const controls = standardControls({}, { lens });
      const { camera } = controls;
      const width = () => distance(...[0, 800].map((x) => unproject(camera, [x, 0, camera.distance])));
      const start = width();
      flyTo(controls, { position: [5000, 0, 10], target: [5000, 0, 0] }, LINEAR);
      // With ρ = √2 the path is a half ellipse: w² + (2u)², measured from its middle, is constant.
      const after = () => {
        expect(Math.hypot(width(), 2 * (camera.target[0] - 2500))).toBeNear(Math.hypot(start, 5000), 1e-9);
        expect(camera.lens.far).toBeGreaterThan(camera.distance);
      };
      run(controls, 0.5, { after });
      expect(camera.target).toBeNear([2500, 0, 0], 1e-9);
      run(controls, 0.5, { after });
      expect(camera.lens).toBe(lens);
    },
  );
});

describe('a change of lens', () => {
  test('keeps its kind on the way where it can', () => {
    const controls = standardControls({}, { lens: physical({ focalLength: 20 }) });
    moveTo(controls, { lens: physical({ focalLength: 80 }) }, LINEAR);
    run(controls, 0.5);
    expect(controls.camera.lens.focalLength).toBeNear(40);
  });

  const other = (camera) =>
    viewWithProjection(camera, camera.lens.kind === 'orthographic' ? 'perspective' : 'orthographic');

  test("between projections keeps the target's plane, and matrices, project and pickRay agree throughout", () => {
    check(cameraMaker(), spot, (make, spot) => {
      const controls = new Controls(make());
      const { camera } = controls;
      const pixel = pixelAt(camera, spot);
      const onPlane = unproject(camera, [...pixel, camera.distance]);
      const beyond = add(onPlane, times(camera.forward, camera.distance));
      fc.pre(other(camera).distance === camera.distance);
      const sideways = [project(camera, beyond)[0]];
      moveTo(controls, other(camera), LINEAR);
      const after = () => {
        expect(project(camera, onPlane).slice(0, 2)).toBeWithin(pixel, 1e-6);
        const [x, y] = project(camera, beyond);
        expect(toNdc(camera.viewProjectionMatrix(), beyond).slice(0, 2)).toBeNear(
          pixelToNdc(camera, x, y),
          1e-9,
        );
        const { origin, direction } = pickRay(camera, x, y);
        expect(add(origin, times(direction, distance(origin, beyond)))).toBeNear(beyond, 1e-9);
        sideways.push(x);
      };
      run(controls, 1, { rate: 10, after });
      // What is off the plane slides steadily from one picture to the other.
      const steps = sideways.slice(1).map((x, i) => x - sideways[i]);
      const total = sideways.at(-1) - sideways[0];
      expect(
        steps.every((step) => step * total >= -1e-9 && Math.abs(step) <= 0.2 * Math.abs(total) + 1e-6),
      ).toBe(true);
    });
  });

  test('that is stopped leaves a camera which can be saved, dollied, fitted and taken on', () => {
    check(levelCameraMaker(), spot, (make, spot) => {
      const controls = new Controls(make());
      const { camera } = controls;
      moveTo(controls, other(camera), LINEAR);
      run(controls, 0.4, { rate: 5 });
      controls.stop();
      expect(camera.lens.kind).toBe('morph');
      expect(cameraFromJSON(JSON.stringify(camera)).getView()).toEqual(camera.getView());

      const pixel = pixelAt(camera, spot);
      const anchor = unproject(camera, [...pixel, camera.distance]);
      controls.dolly(0.5, pixel);
      controls.dollyZoom(1.5);
      settle(controls, undefined, 0.2);
      expect(project(camera, anchor).slice(0, 2)).toBeWithin(pixel, 1e-6);
      expect(viewToFit(camera, { center: [0, 0, 0], radius: 1 }).lens.kind).not.toBe('morph');
      for (const kind of ['perspective', 'orthographic']) {
        const settled = cameraFromJSON(camera.toJSON());
        settled.setView(viewWithProjection(camera, kind));
        expect(project(settled, anchor).slice(0, 2)).toBeWithin(pixel, 1e-6);
      }
    });
  });
});
