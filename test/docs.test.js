import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(path, 'utf8');
const linesOf = (code) =>
  code
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** Each sample on a page, with the program of the example that its section links to. */
const samplesOn = (page) =>
  read(page)
    .split('\n## ')
    .flatMap((section) => {
      const sample = section.match(/```jsx?\n(.*?)```/s)?.[1];
      if (!sample) return [];
      const example = section.match(/\(\.\.\/(examples\/.*?)\)/)[1];
      const program = read(example).match(/<script type="module">(.*?)<\/script>/s)?.[1] ?? read(example);
      return [[example, linesOf(sample), linesOf(program)]];
    });

test.each(samplesOn('docs/getting-started.md'))(
  'the first sample is the whole of %s',
  (_, sample, program) => {
    expect(sample).toEqual(program);
  },
);

test.each(samplesOn('docs/recipes.md'))('the recipe is lines of %s, in their order', (_, sample, program) => {
  let place = 0;
  for (const line of sample) {
    place = program.indexOf(line, place) + 1;
    expect(place, line).toBeGreaterThan(0);
  }
});

const anchorsIn = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the docs leads to a file and a heading', () => {
  const pages = [
    'README.md',
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    ...readdirSync('docs').map((name) => `docs/${name}`),
  ];
  const links = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].map((link) => [page, ...link]),
    );
  const broken = links.filter(([page, , path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(50);
  expect(broken).toEqual([]);
});

test('every example links to a heading of the manual', () => {
  for (const name of readdirSync('examples').filter((name) => /^(?!index).*html$/.test(name))) {
    const [, page, anchor] = read(`examples/${name}`).match(/rel="help" href="..\/(.*)#(.*)"/);
    expect(anchorsIn(page), name).toContain(anchor);
  }
});
