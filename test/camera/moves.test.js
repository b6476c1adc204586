import { Camera, cameraFromJSON, conventions, orthographic, project, unproject } from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  angle,
  between,
  cameraMaker,
  check,
  convention,
  direction,
  levelCameraMaker,
  pixelAt,
  point,
  spot,
} from '../support/arbitraries.js';
import {
  add,
  DEGREE,
  distance,
  dot,
  poseOf,
  QUARTER,
  standardCamera,
  subtract,
  times,
  unit,
} from '../support/geometry.js';

const mix = (a, b, turn) => add(times(a, Math.cos(turn)), times(b, Math.sin(turn)));
const pixelOf = (camera, world) => project(camera, world).slice(0, 2);

function expectOrthonormal({ right, up, forward }) {
  const products = [right, up, forward].flatMap((a) => [right, up, forward].map((b) => dot(a, b)));
  expect(products).toBeNear([1, 0, 0, 0, 1, 0, 0, 0, 1]);
}

describe('an aircraft camera', () => {
  test("turns with the pilot's signs in every convention", () => {
    check(cameraMaker(), angle, (make, turn) => {
      const { position, right, up, forward } = make();
      const after = (move) => {
        const camera = make();
        camera[move](turn);
        expect(camera.position).toEqual(position);
        return camera;
      };
      expect([after('yaw').forward, after('yaw').up]).toBeNear([mix(forward, right, turn), up]);
      expect([after('pitch').forward, after('pitch').right]).toBeNear([mix(forward, up, turn), right]);
      expect([after('roll').right, after('roll').forward]).toBeNear([mix(right, up, -turn), forward]);
    });
  });

  test('strafes, flies, walks and slides along its own axes', () => {
    check(cameraMaker(), point(), (make, [r, u, f]) => {
      const [stepped, slid] = [make(), make()];
      const want = [times(slid.right, r), times(slid.up, u), times(slid.forward, f)].reduce(
        add,
        slid.position,
      );
      stepped.strafe(r);
      stepped.fly(u);
      stepped.walk(f);
      slid.setMovement('land');
      slid.slide(r, u, f);
      expect([stepped.position, slid.position]).toBeNear([want, want]);
    });
  });

  test('keeps orthonormal axes through a million turns', () => {
    const camera = new Camera();
    const turns = fc.sample(angle, 997);
    for (let i = 0; i < 1e6; i++) camera[['yaw', 'pitch', 'roll'][i % 3]](turns[i % 997]);
    expectOrthonormal(camera);
  });
});

describe('a land camera', () => {
  const land = { movement: fc.constant('land') };

  test('walks along its heading at full speed at any pitch, the poles included', () => {
    const pitch = fc.oneof(between(-QUARTER, QUARTER), fc.constantFrom(QUARTER, -QUARTER));
    check(levelCameraMaker({ ...land, pitch: fc.constant(0) }), pitch, (make, tilt) => {
      const camera = make();
      const { position, right, up, forward } = camera;
      camera.pitch(tilt);
      camera.walk(3);
      camera.strafe(2);
      camera.fly(1);
      expect(camera.position).toBeNear([times(forward, 3), times(right, 2), up].reduce(add, position), 1e-9);
    });
  });

  test('stays on the ground plane even when rolled onto its side', () => {
    const camera = new Camera({ movement: 'land' });
    camera.setAngles({ roll: QUARTER });
    camera.strafe(2);
    camera.walk(1);
    expect(camera.position).toBeNear([2, 0, -1]);
  });

  test("stops pitching at the poles, yaws about the world's up, and never rolls", () => {
    check(levelCameraMaker(land), fc.constantFrom(1, -1), (make, sign) => {
      const camera = make();
      const { right } = camera;
      for (let i = 0; i < 3; i++) camera.pitch(sign * 3);
      camera.roll(1);
      expect([camera.forward, camera.right]).toBeNear([times(camera.worldUp, sign), right]);
      camera.pitch(-sign * 0.5);
      camera.yaw(0.7);
      expect(camera.getAngles()).toMatchObject({ pitch: expect.closeTo(sign * (QUARTER - 0.5), 12) });
      expect(camera.getAngles().roll).toBeNear(0);
    });
  });
});

describe('angles', () => {
  test('are yaw, then pitch, then roll', () => {
    check(convention, between(-3, 3), between(-1.5, 1.5), between(-3, 3), (chosen, yaw, pitch, roll) => {
      const [set, turned] = [0, 1].map(() => new Camera({ convention: chosen }));
      set.setAngles({ yaw, pitch, roll });
      turned.yaw(yaw);
      turned.pitch(pitch);
      turned.roll(roll);
      expect(poseOf(set)).toBeNear(poseOf(turned));
      expect(turned.getAngles()).toBeNear({ yaw, pitch, roll });
    });
  });

  test('describe the same orientation at and beside a pole, where roll is 0', () => {
    for (const offset of [0, 1e-12, 1e-9, 1e-7, 1e-4]) {
      const camera = new Camera();
      camera.setAngles({ yaw: 0.5, pitch: offset - QUARTER, roll: 0.25 });
      const before = poseOf(camera);
      if (offset === 0)
        expect(camera.getAngles()).toEqual({
          yaw: expect.closeTo(0.75, 12),
          pitch: expect.closeTo(-QUARTER, 12),
          roll: 0,
        });
      camera.setAngles(camera.getAngles());
      expect(poseOf(camera)).toBeNear(before, 1e-8);
    }
  });

  test('that are left out keep their value', () => {
    const camera = new Camera();
    camera.setAngles({ yaw: 1, pitch: 0.5, roll: 0.25 });
    camera.setAngles({ pitch: -0.5 });
    expect(camera.getAngles()).toBeNear([1, -0.5, 0.25]);
  });

  test("count yaw from the convention's forward, or keep its right where that is vertical", () => {
    expect(new Camera({ worldUp: [0, 1, 1] }).forward).toBeNear(unit([0, 1, -1]));
    for (const sign of [1, -1]) {
      const camera = new Camera({ worldUp: [0, 0, sign] });
      expect([camera.right, camera.up, camera.forward]).toBeNear([
        [1, 0, 0],
        [0, 0, sign],
        [0, sign, 0],
      ]);
      expect(camera.getAngles()).toBeNear([0, 0, 0]);
    }
  });

  test('level takes out the roll and nothing else', () => {
    check(cameraMaker({ pitch: between(-1.5, 1.5) }), (make) => {
      const camera = make();
      const { position, target } = camera;
      camera.level();
      expect([camera.position, camera.target, camera.getAngles().roll]).toBeNear([position, target, 0]);
    });
  });
});

describe('orbit', () => {
  test('swings the eye to the left when the gaze turns right, and down when it looks up', () => {
    const camera = standardCamera();
    camera.orbit(QUARTER, 0);
    expect(camera.position).toBeNear([-10, 0, 0]);
    camera.orbit(0, QUARTER);
    expect(camera.position).toBeNear([0, -10, 0]);
  });

  test('keeps the pivot on its pixel, as tumble and rotate do', () => {
    check(cameraMaker(), spot, angle, angle, direction, (make, place, a, b, axis) => {
      const camera = make();
      const pixel = [...pixelAt(camera, place), 7];
      const pivot = unproject(camera, pixel);
      camera.orbit(a, b, pivot);
      camera.tumble(b, a, pivot);
      camera.rotate(axis, a, pivot);
      expect(project(camera, pivot)).toBeWithin(pixel, 1e-8);
    });
  });

  test('crosses a pole without a flip', () => {
    const camera = new Camera({ position: [0.001578, 4.999983, 0.00068], target: [0, 0, 0] });
    const { right, position } = camera;
    for (let step = 0; step < 100; step++) {
      camera.orbit(0, -0.0026);
      expect(camera.right).toBeNear(right);
    }
    expect(distance(camera.position, position)).toBeNear(10 * Math.sin(0.13), 1e-5);
  });

  test('comes back level and to its start round a square', () => {
    const camera = standardCamera();
    const start = poseOf(camera);
    for (const [yaw, pitch] of [
      [0.5, 0],
      [0, -0.5],
      [-0.5, 0],
      [0, 0.5],
    ]) {
      camera.orbit(yaw, pitch);
      expect(camera.getAngles().roll).toBeNear(0);
    }
    expect(poseOf(camera)).toBeNear(start);
  });

  test('does not sink on its way round', () => {
    const camera = standardCamera();
    camera.orbit(0, -45 * DEGREE);
    for (let step = 0; step < 100; step++) camera.orbit(0.05, 0);
    expect(camera.getAngles().pitch).toBeNear(-45 * DEGREE);
  });

  test('about the eye is a look-around, and about its own up a tumble', () => {
    check(cameraMaker(), angle, angle, (make, yaw, pitch) => {
      const [orbited, looked, tumbled, flown] = [make(), make(), make(), make()];
      orbited.orbit(yaw, pitch, orbited.position);
      looked.lookAround(yaw, pitch);
      expect(poseOf(looked)).toBeNear(poseOf(orbited));
      tumbled.tumble(yaw, pitch);
      flown.yaw(yaw);
      flown.pitch(pitch);
      expect([tumbled.forward, tumbled.up, tumbled.target]).toBeNear([
        flown.forward,
        flown.up,
        make().target,
      ]);
    });
  });
});

test.for(['openGL', 'direct3D'])('rotate turns X toward Y about Z in %s', (name) => {
  const camera = new Camera({ convention: conventions[name], position: [1, 0, 0] });
  camera.rotate([0, 0, 5], QUARTER);
  expect([camera.position, camera.right]).toBeNear([
    [1, 0, 0],
    [0, 1, 0],
  ]);
  camera.rotate([0, 0, 1], QUARTER, [0, 0, 0]);
  expect(camera.position).toBeNear([0, 1, 0]);
});

describe('in every lens and convention', () => {
  const factor = between(0.3, 3);

  /** How far from the target, on screen, a point in the target's plane appears. */
  function measure(camera) {
    const marker = add(camera.target, add(camera.right, camera.up));
    return () => subtract(pixelOf(camera, marker), pixelOf(camera, camera.target));
  }

  test("pan shifts the target's plane by the pixels given", () => {
    check(cameraMaker(), point(300), (make, [dx, dy]) => {
      const camera = make();
      const { target } = camera;
      const before = project(camera, target);
      camera.pan(dx, dy);
      expect(project(camera, target)).toBeWithin(add(before, [dx, dy, 0]), 1e-8);
    });
  });

  test('dolly scales the picture about the target, or about the point given', () => {
    check(cameraMaker(), factor, spot, (make, f, place) => {
      const camera = make();
      const { target, distance: before, lens } = camera;
      const size = measure(camera);
      const sizeBefore = size();
      camera.dolly(f);
      expect([camera.target, size()]).toBeNear([target, times(sizeBefore, 1 / f)], 1e-9);
      if (lens.kind === 'orthographic') expect(camera.distance).toBe(before);
      else expect([camera.distance, camera.lens === lens]).toEqual([before * f, true]);

      const anchor = unproject(camera, [...pixelAt(camera, place), 5]);
      camera.dolly(f, anchor);
      expect(pixelOf(camera, anchor)).toBeWithin(pixelAt(camera, place), 1e-7);
    });
  });

  test('zoom magnifies while the eye stays', () => {
    check(cameraMaker(), factor, (make, f) => {
      const camera = make();
      const size = measure(camera);
      const sizeBefore = size();
      camera.zoom(f);
      expect(size()).toBeNear(times(sizeBefore, f), 1e-9);
      expect(poseOf(camera)).toEqual(poseOf(make()));
      expect(camera.lens.kind).toBe(make().lens.kind);
    });
  });

  test("dolly zoom keeps the size of the target's plane", () => {
    check(cameraMaker(), factor, (make, f) => {
      const camera = make();
      const size = measure(camera);
      const sizeBefore = size();
      camera.dollyZoom(f);
      expect([size(), camera.target, camera.distance]).toBeNear(
        [sizeBefore, make().target, make().distance * f],
        1e-9,
      );
    });
  });

  test('no run of moves, however wild, leaves a camera that cannot be used or saved', () => {
    const size = fc.oneof(between(0.01, 10), fc.constantFrom(1e-50, 1e-20, QUARTER, Math.PI, 1e20, 1e50));
    const amount = fc.oneof(
      size,
      size.map((x) => -x),
      fc.constant(0),
    );
    const place = fc.tuple(amount, amount, amount);
    const call = (names, ...args) => fc.tuple(fc.constantFrom(...names), ...args);
    const move = fc.oneof(
      call(['walk', 'strafe', 'fly', 'pitch', 'yaw', 'roll', 'level'], amount),
      call(['slide', 'pan', 'lookAround'], amount, amount, amount),
      call(['orbit', 'tumble'], amount, amount, fc.option(place, { nil: undefined })),
      call(['dolly', 'zoom', 'dollyZoom', 'setDistance'], size, fc.option(place, { nil: undefined })),
      call(['rotate'], direction, amount, place),
      call(['lookAt'], place, place, direction),
      call(['setTarget', 'setPosition'], place),
      call(['setWorldUp'], direction),
      call(['setMovement'], fc.constantFrom('land', 'aircraft')),
      call(['setViewport'], fc.nat(2000), fc.nat(2)),
    );
    check(cameraMaker(), fc.array(move, { minLength: 20, maxLength: 80 }), (make, moves) => {
      const camera = make();
      for (const [name, ...args] of moves) camera[name](...args);
      expectOrthonormal(camera);
      expect([poseOf(camera), camera.getAngles(), camera.viewProjectionMatrix()]).toBeAllFinite();
      expect(cameraFromJSON(JSON.stringify(camera)).toJSON()).toEqual(camera.toJSON());
    });
  });
});

describe('degenerate geometry', () => {
  test('up along the gaze gives a valid view of the target', () => {
    const camera = new Camera();
    camera.lookAt([0, 0, 5], [0, 0, 0], [0, 0, -5]);
    expect([camera.target, camera.up]).toBeNear([
      [0, 0, 0],
      [0, 1, 0],
    ]);
  });

  test('looking straight down keeps the heading', () => {
    const camera = new Camera();
    camera.setAngles({ yaw: 1, pitch: 0.3, roll: 0.4 });
    camera.lookAt([0, 5, 0], [0, 0, 0]);
    expect(camera.getAngles()).toBeNear([1, -QUARTER, 0]);
  });

  test('the eye on the target keeps the orientation', () => {
    const camera = standardCamera({ position: [1, 2, 3], target: [0, 0, 0] });
    const { orientation } = camera;
    camera.lookAt([4, 4, 4], [4, 4, 4]);
    expect(camera).toMatchObject({ position: [4, 4, 4], orientation });
  });

  test('a top view is exact, and keeps its heading on the way out', () => {
    const camera = standardCamera({ lens: orthographic({ height: 4 }) });
    camera.orbit(0.7, -QUARTER);
    expect(pixelOf(camera, [1, 5, 1])).toBeWithin(pixelOf(camera, [1, -5, 1]), 1e-9);
    camera.orbit(0, 0.1);
    expect(camera.getAngles()).toBeNear([0.7, 0.1 - QUARTER, 0]);
  });

  test('an empty viewport keeps the last aspect', () => {
    const camera = standardCamera();
    const before = camera.projectionMatrix();
    camera.setViewport(800, 0);
    camera.pan(5, 5);
    expect(camera.projectionMatrix()).toEqual(before);
    expect(camera.viewport).toEqual([800, 0]);
    expect(camera.position).toBeAllFinite();
  });
});

describe("the GLM tutorial camera's drags, as the porting table gives them", () => {
  const [dx, dy, s] = [0.1, 0.05, 2];

  test('its pan moves eye and look-at point against the cursor', () => {
    const camera = standardCamera();
    camera.slide(-s * dx, -s * dy, 0);
    expect([camera.position, camera.target]).toBeNear([
      [-0.2, -0.1, 10],
      [-0.2, -0.1, 0],
    ]);
  });

  test('its orbit carries the near side of the scene with the cursor, and its drift the far side', () => {
    const [orbited, drifted] = [standardCamera(), standardCamera()];
    orbited.orbit(s * dx, s * dy);
    drifted.lookAround(-30 * DEGREE * dx, -30 * DEGREE * dy);
    for (const [x, y] of [pixelOf(orbited, [0, 0, 1]), pixelOf(drifted, [0, 0, 0])]) {
      expect([Math.sign(x - 400), Math.sign(300 - y)]).toEqual([1, 1]);
    }
  });
});
