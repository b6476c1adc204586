import { expect, test } from 'vitest';
import { redBoxObj, textFile } from '../../support/meshes.js';
import { folderWith, photographedProject } from '../../support/projects.js';
import { expectFramed, useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();
const TABS = ['View', 'Inspect', 'Outside', 'Path', 'Keys'];

/** The pairs of cards that overlap, and the cards and numbers that are cut off. */
function faultsOfLayout() {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const cards = shown('.card, #image-frame').map((card) => [
    card.id || card.tagName,
    card.getBoundingClientRect(),
  ]);
  const overlap = (a, b) =>
    Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left),
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    );
  return [
    ...cards.flatMap(([name, a], i) =>
      cards.slice(i + 1).flatMap(([other, b]) => (overlap(a, b) > 0.5 ? `${name} on ${other}` : [])),
    ),
    ...cards.flatMap(([name, { left, top, right, bottom }]) =>
      Math.min(left, top, innerWidth - right, innerHeight - bottom) < 0 ? `${name} leaves the window` : [],
    ),
    ...shown('#side > *').flatMap((card) => (card.clientHeight < 100 ? `${card.id} is too low` : [])),
    ...shown('#side > *, #inspector :is(input, textarea)').flatMap((box) =>
      box.scrollWidth > box.clientWidth + 1 ? `${box.id || box.value} is clipped` : [],
    ),
  ];
}

test.each([
  [1280, 720],
  [800, 600],
  [768, 1024],
  [640, 360],
  [320, 568],
])('at %i by %i no card covers the model, a message, the image or another', async (width, height) => {
  const page = await openViewer(redBoxObj([3, 1, 2]), { viewport: { width, height } });
  expect(await page.locator('#side > :visible').count()).toBe(0);
  for (const tab of TABS) {
    await page.push(tab);
    expectFramed(await page.red(), await page.room());
    expect(await page.evaluate(faultsOfLayout), tab).toEqual([]);
  }
  await page.choose(textFile('bad.stl', 'no'));
  expect(await page.evaluate(faultsOfLayout)).toEqual([]);

  await page.choose(folderWith({ ...photographedProject().files, 'notes.txt': '' }), 1);
  await page.push('Next camera');
  for (const tab of ['Check', 'Inspect']) {
    await page.push(tab);
    await page.rest();
    expect(await page.locator('#image-frame').isVisible()).toBe(true);
    expect(await page.evaluate(faultsOfLayout), tab).toEqual([]);
  }
});
