import { defineConfig } from 'vite';
import { alias } from './source-alias.js';

// Vite's own lines have colour codes inside the address, which scripts cannot follow.
const plainAddress = {
  name: 'plain-address',
  configureServer(server) {
    server.printUrls = () => console.log(`  Viewer:   ${server.resolvedUrls.local[0]}`);
  },
};

export default defineConfig({
  resolve: { alias },
  plugins: [plainAddress],
  server: { host: '127.0.0.1' },
  appType: 'mpa',
  clearScreen: false,
  // Found late, a dependency makes the page reload.
  optimizeDeps: { entries: ['index.html', 'examples/*.html', 'test/browser/pages/*.html'] },
});
