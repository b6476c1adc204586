// Every host, mode, feature and source at once, in a messy scene, at the sizes that people use.
import { expect, test } from 'vitest';
import { check } from '../support/arbitraries.js';
import { CORRECTIONS, script, setUp } from '../support/mix/actions.js';
import { lastingPoses, playWatched } from '../support/mix/play.js';

test('the picture never jumps, the eye stays out of solids, and the controls come to rest', () => {
  check(setUp, script, (setUp, steps) => {
    const { controls } = playWatched(setUp, steps);
    expect(controls.update(0)).toBe(false);
  });
});
