// Many scripts of made-up events. The browser tests run fewer, with real ones.
import fc from 'fast-check';
import { test } from 'vitest';
import { fakeElement } from '../support/fake-element.js';
import { makePair } from '../support/orbit-pair.js';
import { expectAlike, KINDS, script } from '../support/orbit-scripts.js';

const keysOf = (modifier) => ({ shiftKey: modifier === 'Shift', ctrlKey: modifier === 'Control' });

function play({ send, drag }, pair, step) {
  const { type, from, by, spread, modifier } = step;
  const finger = (pointerId) => ({ pointerId, pointerType: 'touch' });
  if (type === 'write') pair.write(step.write);
  if (type === 'wheel') send('wheel', step.at, { deltaY: step.deltaY });
  if (type === 'key') send('keydown', undefined, { code: step.code, ...keysOf(modifier) });
  if (type === 'drag') drag(from, by, { button: step.button, ...keysOf(modifier) }, pair.draw);
  if (type === 'touch' && !spread) drag(from, by, finger(1), pair.draw);
  if (type !== 'touch' || !spread || !pair.takesTwoFingers()) return;
  const other = [from[0] + 120, from[1]];
  send('pointerdown', from, finger(1));
  drag(other, [spread, by[1] / 2], finger(2), pair.draw);
  send('pointerup', from, finger(1));
}

test.each(KINDS)('scripts end as they do with %s', (kind) => {
  const property = fc.property(script, ({ setUp, steps }) => {
    const page = fakeElement();
    const pair = makePair(kind, setUp, page.element, page.element);
    try {
      pair.rest();
      for (const step of steps) {
        play(page, pair, step);
        expectAlike(pair.rest(), step);
      }
    } finally {
      pair.dispose();
    }
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 60) });
});
