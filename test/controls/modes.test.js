import {
  Controls,
  conventions,
  flightMode,
  mapMode,
  orbitMode,
  orthographic,
  pickRay,
  project,
  trackballMode,
  unproject,
  walkMode,
} from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, cameraMaker, check, levelCameraMaker, pixelAt, spot } from '../support/arbitraries.js';
import { run, settle, standardControls } from '../support/frames.js';
import { add, DEGREE, distance, dot, poseOf, QUARTER, subtract, times } from '../support/geometry.js';
import { FLOOR, planePick, sceneOf } from '../support/scenes.js';

function hold(controls, rates, seconds) {
  controls.drive(rates);
  run(controls, seconds);
  controls.drive({});
  settle(controls);
}

/** The pixels by which a point just in front of the target moves under a command. */
function nearSideShift(controls, command) {
  const { camera } = controls;
  const point = subtract(camera.target, times(camera.forward, camera.distance / 10));
  const before = project(camera, point);
  command();
  settle(controls);
  return subtract(project(camera, point), before).slice(0, 2);
}

describe('orbit mode', () => {
  test.each([-1, 1])('stops exactly on the pole (%i), and a further drag neither flips nor snaps', (side) => {
    check(levelCameraMaker(), (make) => {
      const controls = new Controls(make());
      const { camera } = controls;
      const { right } = camera;
      for (const step of [3, 2, 0.001]) {
        controls.grab(10, 10);
        controls.orbit(0, side * step);
        controls.release();
        settle(controls, () => expect(camera.right).toBeNear(right), 0.05);
        expect(camera.forward).toBeWithin(times(camera.worldUp, side), 1e-12);
      }
      controls.orbit(0, -side * 0.5);
      settle(controls);
      expect(camera.right).toBeNear(right);
      expect(camera.getAngles().pitch).toBeNear(side * (QUARTER - 0.5));
    });
  });

  test('shows a vertical edge as one pixel from the top', () => {
    const controls = standardControls({}, { lens: orthographic({ height: 12 }) });
    controls.orbit(0.7, -2);
    settle(controls);
    const [top, bottom] = [5, -5].map((y) => project(controls.camera, [2, y, 1]).slice(0, 2));
    expect(top).toBeWithin(bottom, 1e-9);
    expect(controls.camera.getAngles().yaw).toBeNear(0.7);
  });

  test('may go on over the poles, and sideways drags still follow the hand', () => {
    check(levelCameraMaker({ pitch: fc.constant(0) }), between(0, 2 * Math.PI), (make, pitch) => {
      fc.pre(Math.abs(Math.cos(pitch)) > 0.1);
      const controls = new Controls(make(), { mode: orbitMode({ overPoles: true }) });
      controls.orbit(0, -pitch);
      settle(controls);
      expect(dot(controls.camera.up, controls.camera.worldUp)).toBeNear(Math.cos(pitch));
      expect(nearSideShift(controls, () => controls.orbit(0.05, 0))[0]).toBeGreaterThan(0);
      expect(dot(controls.camera.right, controls.camera.worldUp)).toBeNear(0);
    });
  });

  test('leaves a rolled camera alone until it is turned', () => {
    const controls = standardControls();
    controls.camera.roll(0.5);
    controls.dolly(0.5);
    settle(controls);
    expect(controls.camera.getAngles().roll).toBeNear(0.5);
    controls.orbit(0.1, 0.2);
    settle(controls);
    expect(controls.camera.getAngles()).toBeNear({ yaw: 0.1, pitch: 0.2, roll: 0 });
  });
});

test('in trackball mode the near side of the scene follows the drag, from any pose', () => {
  const plain = { lens: fc.constant(undefined) };
  check(cameraMaker(plain), between(-Math.PI, Math.PI), (make, heading) => {
    const controls = new Controls(make(), { mode: trackballMode() });
    const drag = [Math.cos(heading), Math.sin(heading)];
    const shift = nearSideShift(controls, () => controls.orbit(0.3 * drag[0], -0.3 * drag[1]));
    expect(times(shift, 1 / Math.hypot(...shift))).toBeNear(drag, 1e-9);
    expect(controls.camera.target).toBeNear(make().target, 1e-10);
  });
});

test.each([
  [orbitMode, -QUARTER],
  [orbitMode, QUARTER],
  [mapMode, -QUARTER],
  [trackballMode, 0.3],
  [flightMode, 0.3],
])('a twist turns the picture clockwise in %o at pitch %f', (mode, pitch) => {
  check(levelCameraMaker({ lens: fc.constant(undefined), pitch: fc.constant(pitch) }), (make) => {
    const controls = new Controls(make(), { mode: mode() });
    const [x, y] = pixelAt(controls.camera, [0.5, 0.5]);
    const point = unproject(controls.camera, [x + 100, y, 5]);
    controls.twist(QUARTER);
    settle(controls);
    expect(project(controls.camera, point)).toBeWithin([x, y + 100, 5], 1e-8);
  });
});

describe('map mode', () => {
  const groundAt = (camera, pixel) => {
    const ray = pickRay(camera, ...pixel);
    const reach =
      dot(subtract(camera.target, ray.origin), camera.worldUp) / dot(ray.direction, camera.worldUp);
    return add(ray.origin, times(ray.direction, reach));
  };

  test('keeps the ground under the cursor, from straight above to near the horizon', () => {
    const pitch = fc.oneof(fc.constant(-QUARTER), between(-QUARTER, -5 * DEGREE));
    check(levelCameraMaker({ pitch }), spot, spot, (make, from, to) => {
      const controls = new Controls(make(), { mode: mapMode() });
      const { camera } = controls;
      const [start, end] = [pixelAt(camera, from), pixelAt(camera, to)];
      const depths = [start, end].map((pixel) => project(camera, groundAt(camera, pixel))[2]);
      fc.pre(depths.every((depth) => depth > 0 && depth < 19 * camera.distance));
      const point = groundAt(camera, start);
      controls.grab(...start);
      run(controls, 0.1, { before: () => controls.pan(...times(subtract(end, start), 1 / 6)) });
      settle(controls);
      expect(project(camera, point).slice(0, 2)).toBeWithin(end, 1e-6);
      expect(dot(camera.position, camera.worldUp)).toBeNear(dot(make().position, camera.worldUp), 1e-10);
    });
  });

  test("keeps the target's height in a Z-up world", () => {
    const pose = { convention: conventions.blender, position: [0, -7, 7], target: [0, 0, 0] };
    const controls = standardControls({ mode: mapMode() }, pose);
    controls.pan(0, 100);
    settle(controls, () => expect(controls.camera.target[2]).toBeNear(0));
    expect(project(controls.camera, [0, 0, 0]).slice(0, 2)).toBeWithin([400, 400], 1e-9);
  });

  test('keeps the target on the ground through a dolly to the cursor', () => {
    check(levelCameraMaker({ pitch: between(-QUARTER, -1.2) }), spot, (make, spot) => {
      const controls = new Controls(make(), { mode: mapMode() });
      const { camera } = controls;
      fc.pre(dot(pickRay(camera, ...pixelAt(camera, spot)).direction, camera.worldUp) < -0.1);
      controls.dolly(0.6, pixelAt(camera, spot));
      settle(controls);
      expect(dot(subtract(camera.target, make().target), camera.worldUp)).toBeWithin(0, 1e-9);
    });
  });

  test('is not flung by a drag into the sky, or from it', () => {
    for (const [y, dy] of [
      [590, -5],
      [10, 5],
    ]) {
      const controls = standardControls({ mode: mapMode() }, { position: [0, 1, 10], target: [0, 0, 0] });
      controls.grab(400, y);
      for (let i = 0; i < 116; i++) controls.pan(0, dy);
      settle(controls);
      expect(Math.sign(controls.camera.target[2])).toBe(-Math.sign(dy));
      expect(Math.abs(controls.camera.target[2])).toBeLessThan(220);
      expect(controls.camera.position[1]).toBeNear(1);
    }
  });

  test('limits tilt', () => {
    const controls = standardControls(
      { mode: mapMode({ maxTilt: 1 }) },
      { position: [0, 10, 1], target: [0, 0, 0] },
    );
    controls.orbit(0, 3);
    settle(controls);
    expect(controls.camera.getAngles().pitch).toBeNear(1 - QUARTER);
  });
});

describe('walk mode', () => {
  test('walks 2 units a second along the ground at any pitch, and runs 6', () => {
    check(levelCameraMaker({ pitch: between(-QUARTER, QUARTER) }), fc.boolean(), (make, run) => {
      const controls = new Controls(make(), { mode: walkMode() });
      hold(controls, { forward: 1, run }, 0.5);
      const land = make();
      land.setMovement('land');
      land.walk(run ? 3 : 1);
      expect(poseOf(controls.camera)).toBeNear(poseOf(land), 1e-10);
      expect(controls.camera.movement).toBe('aircraft');
    });
  });

  test('keeps its eye height over the ground, in any world', () => {
    check(levelCameraMaker(), (make) => {
      const { position, worldUp, right } = make();
      const floor = subtract(position, times(worldUp, 5));
      const ground = planePick(floor, subtract(worldUp, times(right, 0.3)));
      const controls = new Controls(make(), { mode: walkMode({ ground, eyeHeight: 1.5 }) });
      const height = () => ground({ origin: controls.camera.position, direction: times(worldUp, -1) });
      settle(controls);
      expect(height()).toBeWithin(1.5, 1e-9);
      hold(controls, { right: 1, up: 1 }, 0.5);
      expect(height()).toBeWithin(1.5, 1e-8);
      expect(dot(subtract(controls.camera.position, floor), worldUp)).toBeWithin(1.8, 1e-8);
    });
  });

  test('keeps its height where there is no ground', () => {
    const controls = standardControls(
      { mode: walkMode({ ground: sceneOf(FLOOR).pick }) },
      { position: [0, 1.7, -499] },
    );
    hold(controls, { forward: 1 }, 2);
    expect(controls.camera.position).toBeNear([0, 1.7, -503], 1e-9);
  });
});

describe('flight mode', () => {
  test('flies 5 units a second along its own axes', () => {
    check(cameraMaker(), (make) => {
      const controls = new Controls(make(), { mode: flightMode() });
      hold(controls, { forward: 1, right: -0.5, up: 0.25 }, 0.4);
      const aircraft = make();
      aircraft.slide(-1, 0.5, 2);
      expect(poseOf(controls.camera)).toBeNear(poseOf(aircraft), 1e-10);
    });
  });

  test.each(['yaw', 'pitch', 'roll'])("holds %s with the pilot's sign", (axis) => {
    check(cameraMaker(), (make) => {
      const controls = new Controls(make(), { mode: flightMode() });
      hold(controls, { [axis]: 1 }, 0.5);
      const aircraft = make();
      aircraft[axis](QUARTER / 2);
      expect(poseOf(controls.camera)).toBeNear(poseOf(aircraft), 1e-10);
    });
  });

  test('may level itself once roll is let go, and still loop', () => {
    const controls = standardControls({ mode: flightMode({ selfLevel: 0.3 }) });
    controls.drive({ roll: 1 });
    run(controls, 0.5);
    expect(controls.camera.getAngles().roll).toBeGreaterThan(0.6);
    hold(controls, {}, 0);
    expect(controls.camera.getAngles().roll).toBeWithin(0, 1e-9);
    hold(controls, { pitch: 1 }, 4);
    expect(controls.camera.up).toBeNear([0, 1, 0], 1e-9);
  });
});

test.each([walkMode, flightMode])('focus in %o turns to face the point', (mode) => {
  check(levelCameraMaker({ lens: fc.constant(undefined) }), spot, (make, spot) => {
    const controls = new Controls(make(), { mode: mode() });
    const pixel = pixelAt(controls.camera, spot);
    controls.focus(...pixel);
    settle(controls);
    expect(controls.camera.forward).toBeNear(pickRay(make(), ...pixel).direction, 1e-9);
    expect(controls.camera.position).toEqual(make().position);
  });
});

describe('switching modes', () => {
  const mode = fc.constantFrom(orbitMode(), trackballMode(), mapMode(), walkMode(), flightMode());

  test('changes no pixel, in mid-motion too, and the motion goes on without a jump', () => {
    check(cameraMaker(), mode, mode, (make, first, second) => {
      const controls = new Controls(make(), { mode: first });
      const { camera } = controls;
      controls.orbit(1, 0.2);
      controls.pan(50, 0);
      controls.dolly(0.8);
      controls.update(0.02);
      const before = camera.getView();
      controls.setMode(second);
      controls.update(0);
      expect(camera.getView()).toEqual(before);
      controls.update(1e-6);
      expect(distance(camera.position, before.position)).toBeLessThan(0.01);
      expect(distance(camera.orientation, before.orientation)).toBeLessThan(1e-4);
    });
  });

  test.each([orbitMode, walkMode])('to %o eases the roll out and keeps the gaze', (upright) => {
    check(cameraMaker({ pitch: between(-1.5, 1.5) }), (make) => {
      const controls = new Controls(make(), { mode: flightMode() });
      controls.setMode(upright());
      controls.update(0.05);
      // By half in a half-life, unless that is faster than 2.5 radians a second.
      const { roll } = make().getAngles();
      if (Math.abs(roll) < 0.18) expect(controls.camera.getAngles().roll).toBeNear(roll / 2, 1e-9);
      if (Math.abs(roll) > 0.31)
        expect(Math.abs(roll - controls.camera.getAngles().roll)).toBeNear(0.125, 1e-9);
      settle(controls);
      expect(controls.camera.getAngles().roll).toBeNear(0, 1e-10);
      expect(controls.camera.target).toBeNear(make().target, 1e-10);
    });
  });
});

test("a mode of one's own needs only what it changes", () => {
  const elevator = { drag: 'orbit', orbit: (goal, _yaw, pitch) => goal.walk(0, pitch, 0) };
  const controls = standardControls({ mode: elevator });
  controls.orbit(1, 2);
  controls.dolly(0.5);
  controls.twist(1);
  settle(controls);
  expect(controls.camera.position).toBeNear([0, 2, 5]);
});
