// One library at one kind of work. It reports its result, warms up, and then takes a sample on each request.
import { WORK } from './work.js';

const SAMPLE_MILLISECONDS = 25;

const [work, library, scale] = process.argv.slice(2);
const { cases, items = 1, steps = 1 } = WORK[work];
const { step, result } = await cases[library](items * scale);

function repeat(count) {
  const start = performance.now();
  for (let i = 0; i < count; i++) step(i);
  return performance.now() - start;
}

repeat(steps);
const outcome = [...result()];

let count = 1;
for (let round = 0; round < 30; round++) {
  count = Math.ceil(count * Math.min(SAMPLE_MILLISECONDS / repeat(count), 4));
}

process.on('message', () => {
  gc({ type: 'minor' });
  const before = process.memoryUsage().heapUsed;
  const milliseconds = repeat(count);
  const bytes = process.memoryUsage().heapUsed - before;
  const units = count * items * scale;
  process.send({ time: (milliseconds * 1e6) / units, bytes: bytes / units });
});
process.send(outcome);
