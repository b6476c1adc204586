import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { findWebKit } from './scripts/find-browsers.js';
import { alias } from './source-alias.js';

const GESTURES = '{pointers,pointer-lock,wheel-and-keys,allow}';

const common = {
  resolve: { alias },
  test: {
    setupFiles: ['test/support/setup.js'],
    // Chromium renders in software on machines without a GPU.
    testTimeout: 90_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
};

const project = (name, groupOrder, test) => ({
  ...common,
  test: { ...common.test, name, sequence: { groupOrder }, maxWorkers: '100%', ...test },
});

const inBrowser = (name, browser, groupOrder, files, test) =>
  project(name, groupOrder, {
    include: [`test/browser/${files}.test.js`],
    provide: { browser },
    globalSetup: 'test/support/serve.js',
    ...test,
  });

export default defineConfig({
  test: {
    silent: 'passed-only',
    projects: [
      project('node', 0, { include: ['test/**/*.test.js'], exclude: ['test/browser'], isolate: false }),
      inBrowser('pages', 'chromium', 1, '**/*', {
        exclude: [`**/${GESTURES}.test.js`, '**/core-gestures.*'],
        // These spend part of their time waiting for frames, which one more worker fills.
        maxWorkers: availableParallelism() + 1,
      }),
      // Gestures have time-outs of their own, which the load of drawing in software would trip.
      inBrowser('gestures', 'chromium', 2, GESTURES),
      inBrowser('firefox', 'firefox', 2, `{${GESTURES},viewer/smoke}`),
      ...(findWebKit() ? [inBrowser('webkit', 'webkit', 2, '{core-gestures,viewer/smoke}')] : []),
    ],
  },
});
