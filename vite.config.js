import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';
import { alias } from './source-alias.js';

// Vite's own lines have colour codes inside the address, which scripts cannot follow.
const plainAddress = {
  name: 'plain-address',
  configureServer(server) {
    server.printUrls = () => {
      const [address] = server.resolvedUrls.local;
      console.log(`  Viewer:   ${address}\n  Examples: ${address}examples/`);
    };
  },
};

// The viewer names its Draco decoder, so the loader's own choices would be a megabyte that is never fetched.
const oneDracoDecoder = {
  name: 'one-draco-decoder',
  enforce: 'pre',
  transform: {
    filter: { id: /DRACOLoader\.js$/ },
    handler: (code) => code.replaceAll('new URL(', 'new URL(/* @vite-ignore */'),
  },
};

// Vite collects the licences of the page's packages, but not of the worker's.
const workerLicenses = {
  name: 'worker-licenses',
  generateBundle() {
    // biome-ignore format: one line
    const names = ['fast-xml-parser', 'fflate', 'image-size', 'is-any-array', 'is-unsafe', 'ml-array-rescale', 'ml-matrix', 'npyjs', 'papaparse', 'path-expression-matcher', 'strnum', 'yaml', 'zod'];
    for (const path of ['jsonc-parser/LICENSE.md', ...names.map((name) => `${name}/LICENSE`)]) {
      const fileName = `licenses/${path.split('/')[0]}.txt`;
      this.emitFile({ type: 'asset', fileName, source: readFileSync(`node_modules/${path}`) });
    }
  },
};

export default defineConfig({
  resolve: { alias },
  plugins: [plainAddress, workerLicenses],
  server: { host: '127.0.0.1' },
  appType: 'mpa',
  clearScreen: false,
  base: './',
  publicDir: 'viewer/public',
  worker: { format: 'es', plugins: () => [oneDracoDecoder] },
  build: {
    outDir: 'dist/viewer',
    license: { fileName: 'licenses/page.md' },
    // Spark, which is loaded only for splats.
    chunkSizeWarningLimit: 3000,
    // The first with light-dark(). Rewritten for older ones, it would not follow the choice of theme.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
  },
  // Found late, a dependency makes the page reload.
  optimizeDeps: {
    entries: [
      'index.html',
      'viewer/files/worker.ts',
      'examples/*.html',
      'test/browser/pages/*.html',
      'bench/cases/{markers,surfaces}.js',
    ],
  },
});
