import { defineConfig } from 'vitest/config';
import { alias } from './source-alias.js';

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['test/**/*.test.js'],
    setupFiles: ['test/support/setup.js'],
    // Chromium renders in software on machines without a GPU.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
