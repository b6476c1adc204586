// Generates the API reference in docs/api/ from the source. With --check, fails if the one there is out of date.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Application, Converter, PageEvent, ReflectionKind } from 'typedoc';

const FOLDER = 'docs/api';
const isCheck = process.argv.includes('--check');
const out = isCheck ? 'node_modules/.cache/reference' : FOLDER;

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries(exports)
  .filter(([, { types }]) => types)
  .map(([path, { types }]) => ({
    name: `eyepoint${path.slice(1)}`,
    source: types.replace(/\.\/dist(.*)d\.ts$/, 'src$1ts'),
  }));

const app = await Application.bootstrapWithPlugins({
  name: 'API reference',
  entryPoints: entries.map(({ source }) => source),
  tsconfig: 'tsconfig.build.json',
  plugin: ['typedoc-plugin-markdown'],
  out,
  router: 'module',
  flattenOutputFiles: true,
  readme: 'none',
  logLevel: 'Warn',
  disableSources: true,
  excludeInternal: true,
  // These only shorten the spelling of a type that is exported, or of an engine's own.
  intentionallyNotExported: [
    ...['Across', 'Along', 'AnyOrder', 'Vertical', 'ActionOf', 'EASINGS', 'SIDES', 'makePresets', 'Options'],
    ...['ACTIONS', 'MODIFIERS'],
    ...['Events', 'Numbers', 'Point', 'Predicate', 'ThreeCamera'],
    ...['Area', 'Listener'],
  ],
  groupOrder: ['Classes', 'Functions', 'Variables', '*'],
  sort: ['alphabetical'],
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideModifiers: true },
});

// A module is called what a program imports it as.
app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
  project.getChildrenByKind(ReflectionKind.Module).forEach((module, i) => {
    module.name = entries[i].name;
  });
});

// A class links to its base, and need not repeat it.
app.converter.on(
  Converter.EVENT_RESOLVE_END,
  ({ project }) => {
    for (const { children = [] } of project.getReflectionsByKind(ReflectionKind.Class))
      for (const member of children.filter(({ inheritedFrom }) => inheritedFrom))
        project.removeReflection(member);
  },
  1000,
);

/** Sections that say no more than the signature above them. */
const REPEATS = [
  /^#+ Get Signature\n\n/gm,
  /^#+ Parameters\n\n\| Parameter \| Type \|\n(\|(?!.*\]\().*\n)+\n/gm,
  /^#+ Returns\n\n(?!.*\]\().*\n(\n(?=#|\*\*\*)|$(?!\n))/gm,
];
app.renderer.on(PageEvent.END, (page) => {
  for (const repeat of REPEATS) page.contents = page.contents.replace(repeat, '');
});

const project = await app.convert();
// It warns of a type that a public signature names, and that is not exported.
app.validate(project);
await app.generateOutputs(project);
assert(!app.logger.hasErrors() && !app.logger.hasWarnings(), 'TypeDoc has complaints.');

const pagesIn = (folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
assert(String(pagesIn(out)) === String(pagesIn(FOLDER)), `${FOLDER} is out of date. Run "npm run api".`);
