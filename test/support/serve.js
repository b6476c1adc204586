// Serves the project for the browser tests, as `npm start` does.
import { createServer } from 'vite';

export default async function serve({ provide }) {
  const server = await createServer({
    server: { port: 0, hmr: false, watch: null },
    cacheDir: 'node_modules/.vite/browser-tests',
    optimizeDeps: { force: true },
    logLevel: 'warn',
  });
  await server.listen();
  provide('address', server.resolvedUrls.local[0]);
  return () => server.close();
}
