// `createDepthPick`, against the colours that each renderer really draws.
import { describe, expect, test } from 'vitest';
import { WEBGPU_FLAGS } from '../../scripts/find-browsers.js';
import { nextFrames, touchScreen, useBrowser } from '../support/browser.js';

const openPage = useBrowser(WEBGPU_FLAGS);

async function open(options) {
  const page = await openPage('test/browser/pages/depth.html', options);
  await page.waitForFunction(() => window.compareIn);
  return page;
}

function expectAgreement({ pairs, isUnchanged }, name) {
  expect(new Set(pairs.map(([drawn]) => drawn)), name).toEqual(new Set([0, 4]));
  expect(
    pairs.filter(([drawn, picked]) => !(Math.abs(picked - drawn) < 0.005)),
    name,
  ).toEqual([]);
  expect(isUnchanged, name).toBe(true);
}

const ANYWHERE = [
  'plain',
  'skinned',
  'displaced',
  'clipped',
  'alpha-tested',
  'instanced',
  'a sprite',
  'behind glass and a gizmo',
];
const SETTINGS = [
  { ratio: 2 },
  { isParallel: true },
  { logarithmicDepthBuffer: true },
  { reversedDepthBuffer: true },
  { isSplit: true },
];
const bySubject = (subjects) => subjects.map((subject) => ({ subject }));

test('WebGLRenderer: it finds what is drawn, compiles only its own copy, and draws no mirror', async () => {
  const page = await open();
  const subjects = [...ANYWHERE, 'clipped by the renderer', 'points', 'a wide line', 'beside a mirror'];
  for (const options of [
    ...bySubject(subjects),
    ...SETTINGS,
    { subject: 'points', ratio: 2 },
    { hasComposer: true },
  ]) {
    const result = await page.evaluate((options) => window.compare(options), options);
    const name = JSON.stringify(options);
    expectAgreement(result, name);
    expect(result.mirrors, name).toBe(0);
    if (!options.hasComposer) expect(result.newPrograms, name).toBe(1);
  }
});

test.each(['WebGL', 'WebGPU'])('WebGPURenderer on %s: it finds what is drawn', async (nodes) => {
  const page = await open();
  // With a scissor, the WebGPU back end's canvas cannot be photographed.
  const settings = SETTINGS.filter(({ isSplit }) => !isSplit || nodes === 'WebGL');
  for (const options of [...bySubject(ANYWHERE), ...settings])
    expectAgreement(
      await page.evaluate((options) => window.compare(options), { ...options, nodes }),
      JSON.stringify(options),
    );
});

test.each([
  ['babylon', [{}, { isRightHanded: true }, { isParallel: true }]],
  ['playCanvas', [{}, { isParallel: true }]],
])('%s: it finds what is drawn', async (engine, settings) => {
  const page = await open();
  for (const options of settings) {
    const result = await page.evaluate((given) => window.compareIn(...given), [engine, options]);
    expectAgreement(result, JSON.stringify(options));
    expect(result.afterDisposal).toBeUndefined();
  }
});

test('it reaches 5 pixels, and misses the sky, a ray of no pixel, a lost context and after disposal', async () => {
  const page = await open();
  const answers = await page.evaluate(async () => {
    await window.stage();
    const { pick, pickAt, wall, renderer, canvas, draw } = window.staged;
    const event = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
    wall.visible = false;
    // The card's left edge is at x = 104.
    const answers = [
      pickAt(101, 60),
      pickAt(96, 60),
      pickAt(-9, 60),
      pick({ origin: [1, 9, 4], direction: [0, -1, 0] }),
    ];
    await Promise.all(answers);
    answers.push(pickAt(150, 60));
    renderer.forceContextLoss();
    await event('webglcontextlost');
    answers.push(await pickAt(150, 60));
    await new Promise((resolve) => setTimeout(resolve, 50));
    renderer.forceContextRestore();
    await event('webglcontextrestored');
    draw();
    answers.push(await pickAt(150, 60), pickAt(150, 60));
    pick.dispose();
    return (await Promise.all(answers)).map((distance) =>
      distance === undefined ? 'miss' : Math.round(distance),
    );
  });
  expect(answers).toEqual([6, 'miss', 'miss', 'miss', 'miss', 'miss', 6, 'miss']);
});

describe('with real input', () => {
  async function steered(options) {
    const page = await open(options);
    await page.evaluate(async () => {
      await window.stage();
      window.staged.steer();
    });
    const read = (key) =>
      page.evaluate(
        (key) => ({ pivot: staged.controls.pivot, eye: staged.controls.camera.position })[key][2],
        key,
      );
    return { page, read };
  }

  test('the wheel closes in on the card, and stays before it', async () => {
    const { page, read } = await steered();
    await page.mouse.move(150, 60);
    for (let i = 0; i < 12; i++) await page.mouse.wheel(0, -100);
    await expect.poll(() => read('eye')).toBeCloseTo(4 + 6 * Math.exp(-12 * 0.16), 2);
  });

  test('a finger orbits about the card, and a pinch closes in on it', async () => {
    const { page, read } = await steered({ hasTouch: true });
    const touch = await touchScreen(page);
    await touch.down({ 0: [150, 60] });
    await touch.move({ 0: [150, 61] });
    await expect.poll(() => read('pivot')).toBeCloseTo(4, 2);
    await touch.up();
    await nextFrames(page, 30);
    await touch.down({ 0: [140, 60], 1: [160, 60] });
    for (let i = 1; i <= 7; i++) await touch.move({ 0: [140 - 10 * i, 60], 1: [160 + 10 * i, 60] });
    await touch.up();
    await expect.poll(() => read('eye')).toBeWithin(4 + 6 / 8, 0.1);
  });
});
