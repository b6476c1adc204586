// Every host, mode, feature and source at once, in a messy scene, at the sizes that people use.
import { expect, test } from 'vitest';
import { check } from '../support/arbitraries.js';
import { CORRECTIONS, script, setUp } from '../support/mix/actions.js';
import { FOUND } from '../support/mix/found.js';
import { lastingPoses, playWatched } from '../support/mix/play.js';

test('the picture never jumps, the eye stays out of solids, and the controls come to rest', () => {
  check(setUp, script, (setUp, steps) => {
    const { controls } = playWatched(setUp, steps);
    expect(controls.update(0)).toBe(false);
  });
});

test('shakes, aims and shots leave no trace in the lasting pose', () => {
  check(setUp, script, (setUp, steps) => {
    expect(lastingPoses(setUp, steps)).toBeWithin(lastingPoses(setUp, steps, CORRECTIONS), 1e-6);
  });
});

test('nor does the pull-in at a wall, where no pan or dolly is there to be stopped', () => {
  check(setUp, script, (setUp, steps) => {
    const pulled = { ...setUp, mode: 'orbit', features: ['collisions'] };
    const tracked = [
      [['follow', [[3, -6], 1.5]], 60],
      ...steps.filter(([[name]]) => name !== 'stop' && name !== 'setMode'),
    ];
    expect(lastingPoses(pulled, tracked)).toBeWithin(lastingPoses(pulled, tracked, ['collisions']), 1e-6);
  });
});

test("nor does a tilted map's picture jump at its edges as the lens turns orthographic", () => {
  const low = { host: 'globe', mode: 'map', features: ['edges'], picks: 'none', start: [0, 1.5, 9] };
  const { controls } = playWatched(low, [
    [['morph'], 1],
    [['twist', -0.55], 25],
  ]);
  expect(controls.active).toBe(false);
});

test.each(FOUND)('nor when %s', (_, setUp, steps) => {
  expect(playWatched(setUp, steps).controls.update(0)).toBe(false);
});
