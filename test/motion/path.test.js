import { conventions, convertPoint, createPath, limits, pathFromJSON, perspective, playPath } from 'eyepoint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { between, cameraMaker, check, lens, point } from '../support/arbitraries.js';
import { FRAME, run, settle, standardControls } from '../support/frames.js';
import { angleBetween, distance, dot, standardCamera, subtract, times } from '../support/geometry.js';

const along = (x, time) => ({ position: [x, 0, 10], target: [x, 0, 0], time });
const ring = [
  [10, 2, 0],
  [0, 5, -6],
  [-14, 2, 1],
  [0, 1, 9],
].map((position) => ({ position, target: [0, 0, 0] }));

const sample = (path, count, camera = standardCamera()) =>
  Array.from({ length: count + 1 }, (_, i) => {
    camera.setView(path.viewAt((path.duration * i) / count));
    const { position, right, up, forward } = camera;
    return { position, right, up, forward };
  });

const stepsOf = (samples, measure) => samples.slice(1).map((next, i) => measure(samples[i], next));
const keys = fc.array(fc.record({ position: point(), target: point(), lens }), {
  minLength: 1,
  maxLength: 5,
});
const options = fc.record({ loop: fc.boolean(), pivot: fc.constantFrom('eye', 'target') });

describe('a path', () => {
  test('passes through its keys, level all the way, with no flip, and survives JSON', () => {
    check(cameraMaker(), keys, options, fc.boolean(), (make, keys, options, isTimed) => {
      fc.pre(keys.every(({ position, target }) => distance(position, target) > 1));
      const timed = keys.map((key, i) => ({ ...key, time: isTimed ? i ** 1.5 : undefined }));
      const path = createPath(make(), timed, options);
      path.keys.forEach(({ time }, i) => {
        expect(path.viewAt(time).position).toBeNear(keys[i].position, 1e-9);
      });
      const samples = sample(path, 40, make());
      const { worldUp } = make();
      expect(samples.map(({ right }) => dot(right, worldUp))).toBeNear(samples.map(() => 0));
      expect(Math.min(...samples.map(({ up }) => dot(up, worldUp)))).toBeGreaterThan(-1e-9);
      const copy = pathFromJSON(JSON.stringify(path));
      expect(copy.viewAt(0.37 * path.duration)).toEqual(path.viewAt(0.37 * path.duration));
      expect(copy.toJSON()).toEqual(path.toJSON());
    });
  });

  test('never goes back between uneven keys, nor below a floor that it runs along', () => {
    const gaps = fc.array(fc.tuple(between(-3, 2), between(-2, 1)), { minLength: 2, maxLength: 6 });
    check(gaps, (gaps) => {
      const keys = [along(0, 0)];
      for (const [far, long] of gaps)
        keys.push(along(keys.at(-1).position[0] + 10 ** far, keys.at(-1).time + 10 ** long));
      keys.push({ position: [500, 90, 10], target: [500, 90, 0], time: keys.at(-1).time + 1 });
      const samples = sample(createPath(standardCamera(), keys), 200);
      expect(Math.min(...stepsOf(samples, (a, b) => b.position[0] - a.position[0]))).toBeGreaterThan(-1e-12);
      expect(Math.min(...samples.map(({ position }) => position[1]))).toBeGreaterThan(-1e-12);
    });
  });

  test('has no kink at a key, the seam of a loop included', () => {
    const path = createPath(
      standardCamera(),
      ring.map((key, i) => ({ ...key, time: i ** 1.3 })),
      { loop: true, pivot: 'eye' },
    );
    const velocity = (from, to) =>
      times(subtract(path.viewAt(to).position, path.viewAt(from).position), 1 / (to - from));
    for (const { time } of path.keys) {
      expect(velocity(time - 1e-6, time)).toBeWithin(velocity(time, time + 1e-6), 1e-3);
      expect(Math.hypot(...velocity(time, time + 1e-6))).toBeGreaterThan(1);
    }
    expect(path.viewAt(1.5 + 3 * path.duration).position).toBeNear(path.viewAt(1.5).position, 1e-9);
  });

  test.each(['eye', 'target'])('without times moves the eye at constant speed (pivot %s)', (pivot) => {
    const path = createPath(standardCamera(), ring, { loop: true, duration: 10, pivot });
    const steps = stepsOf(sample(path, 500), (a, b) => distance(a.position, b.position));
    expect(Math.max(...steps) / Math.min(...steps)).toBeLessThan(1.01);
  });

  test('gives time to a stretch that only turns', () => {
    const path = createPath(standardCamera(), [along(0), { target: [10, 0, 10] }, { position: [5, 0, 10] }]);
    const turns = stepsOf(sample(path, 200), (a, b) => angleBetween(a.forward, b.forward));
    expect(Math.max(...turns)).toBeLessThan(0.3);
  });

  test('flies a loop over the pole without spinning', () => {
    const camera = standardCamera();
    const loop = [0, 1, 2, 3, 4, 5].map(
      () => [camera.getView(), camera.walk(3), camera.pitch(Math.PI / 3)][0],
    );
    const samples = sample(createPath(camera, loop, { loop: true }), 60);
    expect(samples.map(({ right }) => right)).toBeNear(
      samples.map(() => [1, 0, 0]),
      1e-9,
    );
  });

  test('is the same in another convention', () => {
    const carried = (point) => convertPoint(point, conventions.openGL, conventions.unreal);
    const unrealKeys = ring.map(({ position, target }) => ({ position: carried(position), target }));
    const unreal = createPath(standardCamera({ convention: conventions.unreal }), unrealKeys);
    expect(unreal.viewAt(2.5).position).toBeNear(
      carried(createPath(standardCamera(), ring).viewAt(2.5).position),
      1e-9,
    );
  });

  test('saved in format version 1 still opens', () => {
    const view =
      '"orientation":[0,0,0,1],"distance":10,"lens":{"kind":"perspective","fovY":1,"near":0.1,"far":null}';
    const saved = `{"format":"eyepoint-path","version":1,
      "camera":{"format":"eyepoint-camera","version":1,"convention":{"world":"RUB","node":"RUB","view":"RUB",
        "depth":"negative-one-to-one","reversedDepth":false,"clipYDown":false},"position":[0,0,10],${view},
        "viewport":[800,600],"worldUp":[0,1,0],"movement":"aircraft"},
      "keys":[{"time":0,"position":[0,0,10],${view}},{"time":4,"position":[8,0,10],${view}}],
      "options":{"loop":false,"pivot":"eye"}}`;
    const { position, lens } = pathFromJSON(saved).viewAt(1);
    expect(position).toBeNear([2, 0, 10]);
    expect(lens).toEqual(perspective({ fovY: 1, far: Infinity }));
    expect(() => pathFromJSON(saved.replace('"version":1', '"version":2'))).toThrow('version must be 1');
    expect(() => pathFromJSON(saved.replace('"position":[8,0,10],', ''))).toThrow(
      'position must be 3 numbers',
    );
  });

  test.each([
    [[], {}, 'keys must be an array of at least one key, got []'],
    [
      [along(0, 0), along(1, 2), along(2, 2)],
      {},
      'keys[2].time must be later than the key before (2), got 2',
    ],
    [[along(0, 0), along(1)], {}, 'keys[1].time must be a finite number, got undefined'],
    [[along(0), {}], {}, 'keys[1] must be a view or { position, target }'],
    [ring, { duration: 0 }, 'duration must be greater than 0, got 0'],
    [
      [along(0, 0), along(1, 2)],
      { loop: true, duration: 2 },
      "duration must be more than the last key's time (2)",
    ],
  ])('refuses %j with %j', (keys, options, message) => {
    expect(() => createPath(standardCamera(), keys, options)).toThrow(message);
  });
});

describe('playing a path', () => {
  const paused = createPath(standardCamera(), [along(0, 0), along(4, 1), along(4, 2), along(8, 3)]);

  test('shows what sampling it gives, and stays active through a pause', async () => {
    const controls = standardControls();
    const outcome = playPath(controls, paused);
    run(controls, 1.25, {
      after: (time) => expect(controls.camera.position).toBeNear(paused.viewAt(time).position, 1e-9),
    });
    expect([controls.update(0.25), controls.active]).toEqual([false, true]);
    expect(settle(controls)).toBeNear(1.5);
    expect([await outcome, controls.camera.position]).toEqual(['finished', [8, 0, 10]]);
  });

  test('can start part-way and faster, and respects limits', () => {
    const controls = standardControls({
      features: [limits({ target: { min: [-6, 0, 0], max: [6, 0, 0] } })],
    });
    playPath(controls, paused, { from: 2, speed: 4 });
    expect(settle(controls)).toBeNear(0.25);
    expect(controls.camera.position).toBeNear([6, 0, 10]);
  });

  test('loops until it is interrupted', async () => {
    const controls = standardControls();
    const path = createPath(controls.camera, ring, { loop: true, duration: 1 });
    const outcome = playPath(controls, path);
    run(controls, 3.5);
    expect(controls.camera.position).toBeNear(path.viewAt(0.5).position, 1e-9);
    controls.grab(0, 0);
    expect([await outcome, controls.update(FRAME)]).toEqual(['interrupted', false]);
  });

  test('cuts from key to key under reduced motion', () => {
    const controls = Object.assign(standardControls(), { reducedMotion: true });
    const seen = new Set();
    playPath(controls, paused);
    settle(controls, () => seen.add(controls.camera.position[0]));
    expect([...seen]).toEqual([0, 4, 8]);
  });
});
