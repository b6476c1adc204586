import { readFileSync } from 'node:fs';
import { defineConfig } from 'rolldown';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const built = [
  ...Object.values(manifest.exports).flatMap((entry) => entry.default ?? []),
  manifest.bin.eyepoint,
];

// gl-matrix builds some functions in closures that run on import. Marked pure, the unused ones are dropped.
const pureClosures = {
  name: 'pure-gl-matrix-closures',
  transform: {
    filter: { id: /gl-matrix/ },
    handler: (code) => code.replace(/^(export var \w+ =) (function \(\))/gm, '$1 /* @__PURE__ */ $2'),
  },
};

export default defineConfig({
  input: built.map((path) => path.replace(/dist(.*)js$/, 'src$1ts')),
  external: ['node:.*', ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })].map(
    (name) => new RegExp(`^${name}(/|$)`),
  ),
  // Or an inlined constant leaves a bare import behind, of which users' bundlers warn.
  optimization: { inlineConst: false },
  plugins: [pureClosures],
  output: {
    dir: 'dist',
    cleanDir: true,
    // One file a module lets users' bundlers drop whole files, scratch vectors included.
    preserveModules: true,
    preserveModulesRoot: 'src',
    // npm does not publish a folder called node_modules.
    entryFileNames: ({ name }) => `${name.replace(/.*node_modules\//, 'vendor/')}.js`,
  },
});
