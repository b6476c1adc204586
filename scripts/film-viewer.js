// The viewer's pictures for the docs. The animation runs on a stepped clock, so it is smooth on any machine.
import { execFileSync } from 'node:child_process';

const FPS = 15;

/** A screenshot has no cursor, so this draws one. */
function showCursor() {
  const dot = document.body.appendChild(document.createElement('div'));
  dot.style.cssText = `position: fixed; width: 14px; height: 14px; translate: -50% -50%; border: 2px solid white;
    border-radius: 50%; background: #2458b8; box-shadow: 0 0 3px black; pointer-events: none`;
  addEventListener('pointermove', ({ x, y }) => Object.assign(dot.style, { left: `${x}px`, top: `${y}px` }));
}

async function openViewer(browser, address, width, height) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.clock.install();
  await page.goto(address);
  await page.getByText('Courtyard ·').waitFor();
  return page;
}

async function takeStill(page) {
  for (const name of ['Path', 'Turntable']) await page.getByRole('button', { name, exact: true }).click();
  await page.getByRole('button', { name: 'Frame path' }).click();
  await page.waitForTimeout(4000);
  await page.screenshot({ path: 'docs/pictures/viewer.png' });
}

async function takeAnimation(page) {
  const frames = [];
  async function film(seconds, step) {
    const count = Math.round(seconds * FPS);
    for (let i = 1; i <= count; i++) {
      await step?.((1 - Math.cos((Math.PI * i) / count)) / 2);
      await page.clock.runFor(1000 / FPS);
      frames.push(await page.screenshot({ style: 'canvas { outline: none !important }' }));
    }
  }
  let cursor = [400, 300];
  async function glide(seconds, to) {
    await film(seconds, (t) => page.mouse.move(...cursor.map((from, i) => from + t * (to[i] - from))));
    cursor = to;
  }
  async function dragBy(seconds, dx, dy) {
    await page.mouse.down();
    await glide(seconds, [cursor[0] + dx, cursor[1] + dy]);
    await page.mouse.up();
  }

  await page.evaluate(showCursor);
  await page.clock.pauseAt(Date.now() + 5000);
  await glide(0.6, [371, 275]);
  await film(1.2, () => page.mouse.wheel(0, -60));
  await dragBy(1.6, 70, -22);
  await page.keyboard.press('f');
  await film(1.4);
  await glide(0.4, [500, 250]);
  await dragBy(1.2, -70, 22);
  await page.keyboard.press('f');
  await film(1);

  const input = ['-f', 'image2pipe', '-framerate', FPS, '-i', '-'];
  const output = ['-c:v', 'libwebp_anim', '-quality', 50, '-loop', 0, '-y', 'docs/pictures/tour.webp'];
  execFileSync('ffmpeg', ['-loglevel', 'error', ...input, ...output], { input: Buffer.concat(frames) });
}

export async function filmViewer(browser, address) {
  await takeStill(await openViewer(browser, address, 1100, 700));
  await takeAnimation(await openViewer(browser, address, 760, 460));
}
