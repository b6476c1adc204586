// Serves the project as `npm start` does, and the viewer as it is built for the package.
import { build, createServer, preview } from 'vite';

export default async function serve({ provide, name }) {
  const server = await createServer({
    server: { port: 0, hmr: false, watch: null },
    cacheDir: `node_modules/.vite/${name}-tests`,
    optimizeDeps: { force: true },
    logLevel: 'warn',
  });
  await server.listen();
  provide('address', server.resolvedUrls.local[0]);

  const config = {
    build: { outDir: `node_modules/.cache/${name}-viewer` },
    preview: { port: 0 },
    logLevel: 'warn',
  };
  await build(config);
  const built = await preview(config);
  provide('builtViewer', built.resolvedUrls.local[0]);
  return () => Promise.all([server.close(), built.close()]);
}
