import { once } from 'node:events';
import { realpathSync, statSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import send from 'send';
import type { ReadOptions } from '../../formats/index.js';
import type { GivenFile } from './gather.js';

const LOOPBACK = '127.0.0.1';
/** Tried first, so that yesterday's link to a view still leads somewhere. */
const USUAL_PORT = 5180;

/** What the page is to open. */
interface Given {
  readonly files: GivenFile[];
  readonly options: ReadOptions;
  readonly notes: string[];
}

/** Nothing if the file has gone, or if it or one of its folders has become a link. */
function sizeOf({ location }: GivenFile): number | undefined {
  try {
    const stats = statSync(location);
    return stats.isFile() && realpathSync(location) === location ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

/** A browser would resolve a leading "..", so such a path is one word. */
const urlOf = ({ path }: GivenFile) =>
  `files/${(path.startsWith('../') ? [path] : path.split('/')).map(encodeURIComponent).join('/')}`;

function answering(viewer: string, given: Given): RequestListener {
  const byUrl = new Map(given.files.map((file) => [urlOf(file), file]));
  const listing = () =>
    [...byUrl].map(([url, file]) => ({
      path: file.path,
      isChosen: file.isChosen,
      url,
      size: sizeOf(file) ?? 0,
    }));

  return (request, response) => {
    const [url] = (request.url ?? '').slice(1).split('?');
    const file = byUrl.get(url);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    response.setHeader('Cache-Control', 'no-cache');
    // Any site can point a name of its own at loopback, and would then be able to read the files.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '')) {
      response.writeHead(403).end('Open the viewer at 127.0.0.1 or localhost.');
    } else if (url === 'given.json') {
      response
        .setHeader('Content-Type', 'application/json')
        .end(JSON.stringify({ ...given, files: listing() }));
    } else if (file && sizeOf(file) === undefined) {
      response.writeHead(404).end('The file has gone.');
    } else if (file) {
      // Never as a page, whatever its name.
      response.setHeader('Content-Type', 'application/octet-stream');
      send(request, encodeURIComponent(file.location), { dotfiles: 'allow' }).pipe(response);
    } else {
      send(request, `/${url}`, { root: viewer }).pipe(response);
    }
  };
}

/**
 * Serves the built viewer and the given files on loopback.
 *
 * @param viewer The folder that holds the viewer's page.
 * @returns Its address.
 */
export async function serve(viewer: string, given: Given, port?: number): Promise<string> {
  const server = createServer(answering(viewer, given));
  const listen = (port: number) => once(server.listen(port, LOOPBACK), 'listening');
  await listen(port ?? USUAL_PORT).catch((error) => {
    if (port === undefined) return listen(0);
    throw error.code === 'EADDRINUSE'
      ? new Error(`port ${port} is in use; choose another with --port`)
      : error;
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
