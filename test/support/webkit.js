// Playwright drives only its own patched WebKit. This speaks WebDriver to WebKitGTK, under Playwright's names.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { vi } from 'vitest';
import { findWebKit } from '../../scripts/find-browsers.js';

/** WebDriver's codes for the keys that type nothing. */
const KEYS = {
  Shift: '\uE008',
  Control: '\uE009',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
};
const PATIENTLY = { timeout: 30_000 };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function launchWebKit() {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['--auto-servernum', findWebKit(), `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  });
  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await vi.waitFor(() => send('GET', 'status'), PATIENTLY);
  const { sessionId } = await send('POST', 'session', { capabilities: {} });
  return {
    send: (method, path, body) => send(method, `session/${sessionId}/${path}`, body),
    // The display and the browser are in the driver's process group.
    close: () => process.kill(-driver.pid),
  };
}

function noteProblems() {
  window.problems = [];
  addEventListener('error', ({ message }) => problems.push(message));
  addEventListener('unhandledrejection', ({ reason }) => problems.push(String(reason)));
  console.error = (...words) => problems.push(words.join(' '));
}

/** The browser's one window. What goes wrong in a page once it has loaded is added to `problems`. */
export async function newWebKitPage({ send }, { viewport }, problems) {
  const evaluate = (action, argument = null) =>
    send('POST', 'execute/sync', { script: `return (${action})(arguments[0])`, args: [argument] });
  const act = (type, ...actions) => send('POST', 'actions', { actions: [{ type, id: type, actions }] });
  const key = (type) => (name) => act('key', { type, value: KEYS[name] ?? name });
  const frame = await evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
  await send('POST', 'window/rect', { width: viewport.width + frame[0], height: viewport.height + frame[1] });
  let place = { x: 0, y: 0 };
  return {
    evaluate,
    goto: (url) => send('POST', 'url', { url }).then(() => evaluate(noteProblems)),
    waitForFunction: (action) => vi.waitUntil(() => evaluate(`() => !!(${action})()`), PATIENTLY),
    screenshot: async () => Buffer.from(await send('GET', 'screenshot'), 'base64'),
    async close() {
      problems.push(...(await evaluate(() => window.problems)));
      await send('DELETE', 'actions');
    },
    mouse: {
      move(x, y) {
        place = { x, y };
        return act('pointer', { type: 'pointerMove', ...place });
      },
      down: () => act('pointer', { type: 'pointerDown', button: 0 }),
      up: () => act('pointer', { type: 'pointerUp', button: 0 }),
      wheel: (deltaX, deltaY) => act('wheel', { type: 'scroll', ...place, deltaX, deltaY }),
    },
    keyboard: { down: key('keyDown'), up: key('keyUp') },
  };
}
