import { readFileSync, rmSync } from 'node:fs';
import { defineConfig } from 'rolldown';
import license from 'rollup-plugin-license';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const sourceOf = (built) => built.replace(/dist(.*)js$/, 'src$1ts');

// gl-matrix builds some functions in closures that run on import. Marked pure, the unused ones are dropped.
const pureClosures = {
  name: 'pure-gl-matrix-closures',
  transform: {
    filter: { id: /gl-matrix/ },
    handler: (code) => code.replace(/^(export var \w+ =) (function \(\))/gm, '$1 /* @__PURE__ */ $2'),
  },
};

const markAsCommonJs = {
  name: 'mark-as-commonjs',
  generateBundle() {
    const source = JSON.stringify({ type: 'commonjs', sideEffects: false });
    this.emitFile({ type: 'asset', fileName: 'package.json', source });
  },
};

/** Writes out the licences of the libraries that a build takes in, and fails on one that may not be shipped. */
const licensesIn = (file) =>
  license({
    thirdParty: {
      output: `dist/licenses/${file}`,
      allow: {
        test: '(MIT OR ISC OR BSD-3-Clause OR Apache-2.0)',
        failOnUnlicensed: true,
        failOnViolation: true,
      },
    },
  });

// The engines are the user's. Every other library is built in, so that the package has no dependencies.
const external = Object.keys(manifest.peerDependencies).map((name) => new RegExp(`^${name}(/|$)`));

const modules = {
  // One file a module lets users' bundlers drop whole files, scratch vectors included.
  preserveModules: true,
  preserveModulesRoot: 'src',
  // npm does not publish a folder called node_modules.
  entryFileNames: ({ name }) => `${name.replace(/.*node_modules\//, 'vendor/')}.js`,
};

const library = {
  input: Object.values(manifest.exports).flatMap((entry) => (entry.default ? sourceOf(entry.default) : [])),
  external,
  // Without these two, bare imports are left behind, of which users' bundlers warn.
  optimization: { inlineConst: false },
  treeshake: { moduleSideEffects: false },
  // 'use client' survives, since modules are kept apart.
  checks: { moduleLevelDirective: false },
  // Libraries must run in a page too, for the CommonJS build as well.
  platform: 'browser',
};

const singleFile = (entry, output) => ({
  input: `src/standalone/${entry}.ts`,
  external,
  plugins: [pureClosures],
  output: {
    minify: true,
    postBanner: `/*! Eyepoint ${manifest.version}, with parts of gl-matrix. MIT licence: see LICENSE in the package. */`,
    ...output,
  },
});

rmSync('dist', { recursive: true, force: true });

export default defineConfig([
  { ...library, plugins: [pureClosures, licensesIn('library.txt')], output: { ...modules, dir: 'dist' } },
  {
    ...library,
    plugins: [pureClosures, markAsCommonJs],
    output: { ...modules, dir: 'dist/cjs', format: 'cjs', strict: true, exports: 'named' },
  },
  {
    input: sourceOf(manifest.bin.eyepoint),
    platform: 'node',
    // jsonc-parser's main file loads its parts in a way that no bundler can follow.
    resolve: { mainFields: ['module', 'main'] },
    plugins: [licensesIn('command.txt')],
    output: { file: manifest.bin.eyepoint },
  },
  singleFile('core', { file: 'dist/eyepoint.min.js' }),
  singleFile('core', { file: manifest.unpkg, format: 'iife', name: 'Eyepoint' }),
  singleFile('three', { file: 'dist/eyepoint.three.min.js' }),
]);
