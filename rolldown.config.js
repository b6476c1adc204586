import { defineConfig } from 'rolldown';

// gl-matrix builds some functions in closures that run on import. Marked pure, the unused ones are dropped.
const pureClosures = {
  name: 'pure-gl-matrix-closures',
  transform: {
    filter: { id: /gl-matrix/ },
    handler: (code) => code.replace(/^(export var \w+ =) (function \(\))/gm, '$1 /* @__PURE__ */ $2'),
  },
};

export default defineConfig({
  input: ['src/index.ts', 'src/dom/index.ts'],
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
