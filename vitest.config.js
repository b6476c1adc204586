import { defineConfig } from 'vitest/config';
import { alias } from './source-alias.js';

const inBrowser = (name, browser, include, groupOrder) => ({
  extends: true,
  test: {
    name,
    include,
    provide: { browser },
    globalSetup: 'test/support/serve.js',
    // Gestures have time-outs of their own, which a second browser's load would trip.
    fileParallelism: false,
    sequence: { groupOrder },
  },
});

export default defineConfig({
  resolve: { alias },
  test: {
    silent: 'passed-only',
    setupFiles: ['test/support/setup.js'],
    // Chromium renders in software on machines without a GPU.
    testTimeout: 90_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      { extends: true, test: { name: 'node', include: ['test/**/*.test.js'], exclude: ['test/browser'] } },
      inBrowser('browser', 'chromium', ['test/browser/**/*.test.js'], 1),
      inBrowser(
        'firefox',
        'firefox',
        ['test/browser/{pointers,pointer-lock,wheel-and-keys,allow,viewer/smoke}.test.js'],
        2,
      ),
    ],
  },
});
