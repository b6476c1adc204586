import { collisions, walkMode } from 'eyepoint';
import { indexSplats } from 'eyepoint/splats';
import fc from 'fast-check';
import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createRoom, PILLAR, ROOM } from '../../examples/scenes/splat-room.js';
import { between, check, direction, point } from '../support/arbitraries.js';
import { run, standardControls } from '../support/frames.js';
import { angleBetween, unit } from '../support/geometry.js';
import { gapToBox, solidsOf } from '../support/solids.js';

const { colors: _, ...SPLATS } = createRoom(60_000);
const room = indexSplats(SPLATS);
const EXACT = solidsOf(ROOM, PILLAR);

/** Rays all round, from a place in the room. */
const RAYS = Array.from({ length: 600 }, (_, i) => {
  const y = 1 - (2 * i + 1) / 600;
  const r = Math.sqrt(1 - y * y);
  return { origin: [-2, 1.6, 1], direction: [r * Math.cos(2.4 * i), y, r * Math.sin(2.4 * i)] };
});
const share = (values, holds) => values.filter(holds).length / values.length;

/** Every splat, with no tree, by its inverse covariance and three's arithmetic. */
function bruteForce(splats, ray) {
  const [origin, way] = [new Vector3(...ray.origin), new Vector3(...ray.direction)];
  const crossings = splats.flatMap(({ center, scale, rotation, opacity }) => {
    const shape = new Matrix4().compose(
      new Vector3(),
      new Quaternion(...rotation).normalize(),
      new Vector3(...scale),
    );
    const root = new Matrix3().setFromMatrix4(shape);
    const precision = root.clone().multiply(root.clone().transpose()).invert();
    const offset = origin.clone().sub(new Vector3(...center));
    const pulled = way.clone().applyMatrix3(precision);
    const distance = -offset.dot(pulled) / way.dot(pulled);
    offset.addScaledVector(way, distance);
    const squared = offset.dot(offset.clone().applyMatrix3(precision));
    const alpha = opacity * Math.exp(-squared / 2);
    return distance >= 0 && squared <= 2.8 ** 2 && alpha > 1e-3 ? [{ distance, alpha }] : [];
  });
  let light = 1;
  for (const { distance, alpha } of crossings.sort((a, b) => a.distance - b.distance)) {
    light *= 1 - alpha;
    if (light <= 0.5) return distance;
  }
  return undefined;
}

test('a ray stops where a sum over every splat reaches half opacity', () => {
  const size = between(-4, 0.7).map(Math.exp);
  const rotation = fc.tuple(direction, between(-1, 1)).map((parts) => parts.flat());
  const splat = fc.record({
    center: point(3),
    scale: fc.tuple(size, size, size),
    rotation,
    opacity: between(0, 1),
  });
  let hits = 0;
  check(fc.array(splat, { minLength: 60, maxLength: 150 }), point(2), direction, (splats, origin, way) => {
    const [positions, scales, rotations, opacities] = ['center', 'scale', 'rotation', 'opacity'].map((key) =>
      splats.flatMap((each) => each[key]),
    );
    const ray = { origin, direction: unit(way) };
    const expected = bruteForce(splats, ray);
    if (expected !== undefined) hits++;
    expect(indexSplats({ positions, scales, rotations, opacities }).pick(ray) ?? -1).toBeNear(
      expected ?? -1,
      1e-7,
    );
  });
  expect(hits).toBeGreaterThan(0);
});

describe('in a room with haze and floaters', () => {
  /** How far a hit is from the true surface. */
  function errorOf(index, ray) {
    const distance = index.pick(ray);
    const hit = ray.origin.map((x, i) => x + distance * ray.direction[i]);
    return distance === undefined
      ? Infinity
      : Math.min(Math.abs(gapToBox(ROOM, hit)), Math.abs(gapToBox(PILLAR, hit)));
  }

  test('picks land on the surfaces', () => {
    expect(share(RAYS, (ray) => errorOf(room, ray) < 0.1)).toBeGreaterThan(0.98);
  });

  test('and so they do on its centres alone, as a point cloud', () => {
    const cloud = indexSplats({ positions: SPLATS.positions });
    expect(share(RAYS, (ray) => errorOf(cloud, ray) < 0.3)).toBeGreaterThan(0.95);
  });

  test("a cast's normal is the wall's, however the splats lie", () => {
    const angles = RAYS.flatMap((ray) => {
      const hit = room.cast(ray, 99);
      return hit ? [angleBetween(hit.normal.map(Math.abs), EXACT.cast(ray).normal)] : [];
    });
    expect(share(angles, (angle) => angle < 0.1)).toBeGreaterThan(0.8);
  });

  test('a cast reaches no further than it is told', () => {
    const ray = { origin: [-2, 1.6, 1], direction: [0, -1, 0] };
    expect([room.cast(ray, 1.4), room.cast(ray, 1.8).distance]).toEqual([undefined, expect.closeTo(1.6, 1)]);
  });

  test('the bounds leave out the outliers', () => {
    expect(room.bounds).toBeWithin(ROOM, 0.1);
  });

  test('a walker crosses it in any direction, on the floor, and never leaves it', () => {
    for (let i = 0; i < 12; i++) {
      const options = { mode: walkMode({ ground: room.pick }), features: [collisions({ cast: room.cast })] };
      const controls = standardControls(options, { position: [-1, 1.7, 1], target: [0, 1.7, 1] });
      const { camera } = controls;
      let farthest = 0;
      camera.lookAround((2 * Math.PI * i) / 12, 0);
      controls.drive({ forward: 1, run: i % 2 === 1, yaw: i % 3 === 0 ? 0.1 : 0 });
      run(controls, 4, {
        rate: 30,
        after() {
          const [x, y, z] = camera.position;
          farthest = Math.max(farthest, Math.hypot(x + 1, z - 1));
          expect(
            Math.min(-gapToBox(ROOM, camera.position), gapToBox(PILLAR, camera.position)),
          ).toBeGreaterThan(0.1);
          expect(y).toBeWithin(1.7, 0.2);
        },
      });
      expect(farthest).toBeGreaterThan(2);
    }
  });

  test('a matrix places it in the world, far from the origin too', () => {
    const placement = new Matrix4()
      .makeRotationX(Math.PI)
      .scale(new Vector3(2, 2, 2))
      .setPosition(4e6, 0, 0);
    const placed = indexSplats({ ...SPLATS, matrix: placement.elements });
    const { distance, normal } = placed.cast({ origin: [4e6 - 4, -3.2, -2], direction: [0, 1, 0] }, 9);
    expect(distance).toBeNear(2 * room.pick({ origin: [-2, 1.6, 1], direction: [0, -1, 0] }), 1e-7);
    expect(Math.abs(normal[1])).toBeGreaterThan(0.98);
    expect(placed.bounds).toBeWithin([4e6 - 10, -6, -8, 4e6 + 10, 0, 8], 0.2);
  });
});

describe('bad arrays', () => {
  const TWO = {
    positions: [0, 0, 0, 0, 0, -1],
    scales: [1, 1, 1, 1, 1, 1],
    rotations: [0, 0, 0, 1, 0, 0, 0, 1],
    opacities: [1, 1],
  };
  const AHEAD = { origin: [0, 0, 5], direction: [0, 0, -1] };

  test.each([
    [{ positions: undefined }, /positions must be a flat array/],
    [
      {
        positions: [
          [0, 0, 0],
          [0, 0, 1],
        ],
      },
      /positions must be a flat array/,
    ],
    [{ positions: [0, 0, 0, 0] }, /positions.length must be a multiple of 3, got 4/],
    [{ positions: { length: 6e8, 0: 0 } }, /number of splats must be at most/],
    [{ scales: [1, 1] }, /scales.length must be 6/],
    [{ scales: undefined }, /scales must be given with rotations/],
    [{ scales: [1, 1, 1, -4.2, -3, -5] }, /scales\[3\] .* not its logarithm/],
    [{ rotations: [0, 0, 0, 0, 0, 0] }, /rotations.length must be 8/],
    [{ opacities: [1, 255] }, /opacities\[1\] must be from 0 to 1/],
    [{ opacities: [Number.NaN, Number.NaN] }, /2 of 2 that are not/],
    [{ matrix: new Array(16).fill(0) }, /matrix must be one that can be inverted/],
    [{ colours: [] }, /colours/],
  ])('%o is refused by name', (change, message) => {
    expect(() => indexSplats({ ...TWO, ...change })).toThrow(message);
  });

  test.each(Object.keys(TWO))('a splat with a NaN in its %s is skipped', (key) => {
    const index = indexSplats({ ...TWO, [key]: TWO[key].with(0, Number.NaN) });
    expect(index.pick(AHEAD)).toBeNear(6);
  });

  test('no splats are a miss, and many in one place are a hit', () => {
    expect(indexSplats({ positions: [] }).pick(AHEAD)).toBeUndefined();
    expect(
      indexSplats({ positions: new Float32Array(3e4), scales: new Float32Array(3e4).fill(1) }).pick(AHEAD),
    ).toBeNear(5);
  });
});
