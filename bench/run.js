// Runs each kind of work with every library that can do it: one process each, taking turns, so that the
// machine's moods fall on all alike. Name kinds of work as arguments to run only those.

import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { measureInBrowser } from './browser.js';
import { measureConverting } from './convert.js';
import { median } from './median.js';
import { measurePicking } from './picking.js';
import { countThirdPersonCasts, measureGlobe } from './scenes.js';
import { WORK } from './work.js';

const ROUNDS = 31;
// A young generation so large that no collection hides what a sample allocates.
const FLAGS = ['--expose-gc', '--min-semi-space-size=256', '--max-semi-space-size=256', '--no-deprecation'];

async function start(work, library, scale = 1) {
  const child = fork(new URL('sampler.js', import.meta.url), [work, library, scale], {
    execArgv: FLAGS,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  child.on('exit', (code) => assert(!code, `${library} failed at "${work}"`));
  const [result] = await once(child, 'message');
  return { library, scale, child, result, samples: [] };
}

async function measure(work, { cases, tolerance, scales, peer = 'three.js' }) {
  const runs = [];
  for (const library of Object.keys(cases)) runs.push(await start(work, library));
  if (scales) runs.push(await start(work, 'Eyepoint', 10));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { child, samples } of runs) {
      child.send('sample');
      samples.push((await once(child, 'message'))[0]);
    }
  }
  for (const { child } of runs) child.disconnect();

  const baseline = runs.find(({ library }) => library === peer);
  console.log(`\n${work}`);
  for (const { library, scale, result, samples } of runs) {
    const ratioTo = (other) => median(samples.map(({ time }, i) => other.samples[i].time / time));
    const [time, bytes] = ['time', 'bytes'].map((key) => median(samples.map((sample) => sample[key])));
    if (scale > 1) {
      console.log(`  Ten times the items take ${(scale / ratioTo(runs[0])).toFixed(1)} times as long`);
      continue;
    }
    const error = Math.max(...result.map((value, i) => Math.abs(value - baseline.result[i])));
    assert(
      result.length === baseline.result.length && error <= tolerance,
      `${library} differs from ${peer} by ${error}`,
    );
    const columns = [`${time.toFixed(1)} ns`, `${bytes.toFixed(0)} B`, `${ratioTo(baseline).toFixed(2)}x`];
    console.log(`  ${library.padEnd(24)}${columns.map((text) => text.padStart(11)).join('')}`);
  }
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
console.log(
  `Time and heap bytes for each step or item, and speed against the peer: medians of ${ROUNDS} rounds.`,
);
const wanted = new RegExp(process.argv.slice(2).join('|'), 'i');
for (const [work, details] of Object.entries(WORK)) if (wanted.test(work)) await measure(work, details);
if (wanted.test('Pick')) await measurePicking();
if (wanted.test('Globe drag')) measureGlobe();
if (wanted.test('Third person')) countThirdPersonCasts();
if (wanted.test('Surfaces')) await measureInBrowser('surfaces');
if (wanted.test('Markers')) await measureInBrowser('markers');
if (wanted.test('Convert files')) measureConverting();
