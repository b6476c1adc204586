// Serves the project as `npm start` does, and the viewer as it is built for the package.
import { build, createServer, preview } from 'vite';
import { entries } from '../../scripts/scratch-project.js';

async function startServers() {
  const source = await createServer({
    server: { port: 0, hmr: false, watch: null },
    cacheDir: 'node_modules/.vite/tests',
    // Bundled, the library is a few requests for each page, and not a few hundred.
    optimizeDeps: { force: true, include: entries },
    logLevel: 'warn',
  });
  await source.listen();
  const config = { build: { outDir: 'node_modules/.cache/viewer' }, preview: { port: 0 }, logLevel: 'warn' };
  await build(config);
  return [source, await preview(config)];
}

export default async function serve(project) {
  // Each browser is a project with its own copy of this module, and all share one pair of servers.
  const isFirst = !project.vitest.servers;
  project.vitest.servers ??= startServers();
  const [source, built] = await project.vitest.servers;
  project.provide('address', source.resolvedUrls.local[0]);
  project.provide('builtViewer', built.resolvedUrls.local[0]);
  return () => isFirst && Promise.all([source.close(), built.close()]);
}
