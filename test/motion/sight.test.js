// A third-person camera keeps its subject in sight without a jump.
import { collisions, follow } from 'eyepoint';
import { describe, expect, test } from 'vitest';
import { run, standardControls } from '../support/frames.js';
import { recorderOf } from '../support/game.js';
import { distance } from '../support/geometry.js';
import { box, ground, solidsOf } from '../support/solids.js';

/** Follows a hero whose head is at `placeAt(time)`, from 4 behind and 1 above. */
function play(solids, placeAt, seconds, { rate = 60, followOptions, ...options } = {}) {
  const scene = solidsOf(ground(), ...solids);
  let hero = placeAt(0);
  let casts = 0;
  const cast = (ray) => ++casts && scene.cast(ray);
  const view = { position: [hero[0], hero[1] + 1, hero[2] + 4], target: hero };
  const controls = standardControls({ features: [collisions({ cast, radius: 0.2, ...options })] }, view);
  const { camera } = controls;
  follow(controls, () => hero, followOptions);
  run(controls, 1);
  const recorder = recorderOf(camera, rate);
  const seen = { closest: Infinity, longestHidden: 0, mostCasts: 0, camera, recorder };
  let hidden = 0;
  run(controls, seconds, {
    rate,
    before(step, time) {
      hero = placeAt(time + step);
      casts = 0;
    },
    after() {
      recorder.record();
      expect(scene.gapAt(camera.position)).toBeGreaterThan(0.1);
      hidden = scene.isBetween(hero, camera.position) ? hidden + 1 / rate : 0;
      seen.longestHidden = Math.max(seen.longestHidden, hidden);
      seen.closest = Math.min(seen.closest, distance(hero, camera.position));
      seen.mostCasts = Math.max(seen.mostCasts, casts);
    },
  });
  return seen;
}

describe.each([30, 60, 144])('at %i Hz the camera', (rate) => {
  const POSTS = [1, 2, 3, 4, 5].map((i) => box(3 * i, 0, 1, 3 * i + 0.05, 4, 1.05));
  const sideways = (time) => [4 * time, 1.5, 0];

  test('lets thin posts pass', () => {
    const { closest, recorder } = play(POSTS, sideways, 4.5, { rate });
    expect(closest).toBeGreaterThan(4.1);
    expect(recorder.worstStep() * rate).toBeLessThan(4.01);
  });

  test('eases in before a doorway, and out after it', () => {
    const doorway = [
      box(-9, 0, -6.4, -0.7, 4, -6),
      box(0.7, 0, -6.4, 9, 4, -6),
      box(-0.7, 2.1, -6.4, 0.7, 4, -6),
    ];
    const forward = (time) => [0, 1.5, -4 * time];
    const { longestHidden, recorder, camera, mostCasts } = play(doorway, forward, 6, { rate });
    expect(longestHidden).toBeLessThan(0.15);
    expect(recorder.worstStep() * rate).toBeLessThan(12);
    expect(camera.distance).toBeWithin(Math.hypot(1, 4), 1e-3);
    expect(mostCasts).toBeLessThanOrEqual(12);
  });

  test('follows round a corner', () => {
    const round = (time) => (time < 1.5 ? [0, 1.5, -4 * time] : [Math.min(4 * (time - 1.5), 6), 1.5, -6]);
    const { longestHidden, recorder } = play([box(1, 0, -5, 20, 4, 9)], round, 5, { rate });
    expect(longestHidden).toBeLessThan(0.4);
    expect(recorder.worstStep() * rate).toBeLessThan(30);
  });

  test('rises over a hero who backs up to a wall', () => {
    const backward = (time) => [0, 1.5, Math.min(2 * time, 5.6)];
    const { closest, longestHidden, recorder } = play([box(-9, 0, 6, 9, 9, 7)], backward, 5, { rate });
    expect(closest).toBeGreaterThan(0.9);
    expect(longestHidden).toBe(0);
    expect(recorder.worstStep() * rate).toBeLessThan(6);
  });

  test('swings aside where a ceiling leaves no room to rise', () => {
    const backward = (time) => [0, 1.5, Math.min(2 * time, 5.6)];
    const room = [box(-9, 0, 6, 9, 9, 7), box(-9, 2.1, 4.6, 9, 9, 7)];
    const { closest, longestHidden } = play(room, backward, 6, { rate });
    expect(closest).toBeGreaterThan(0.7);
    expect(longestHidden).toBeLessThan(0.15);
  });

  test('stays over the runway while its subject rolls', () => {
    let time = 0;
    const up = () => [Math.sin(2 * time), Math.cos(2 * time), 0];
    function flying(now) {
      time = now;
      return [0, 0.6, -30 * now];
    }
    const { longestHidden } = play([], flying, 4, { rate, followOptions: { heading: () => [0, 0, -1], up } });
    expect(longestHidden).toBe(0);
  });
});
