// What a user's bundle gains from the built package, minified and gzipped. The ceilings catch growth;
// docs/performance.md has the goals, which are lower.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const BUNDLES = [
  ['Camera', "export { Camera } from 'eyepoint'", 9500],
  [
    'Camera, Controls and attach',
    "export { Camera, Controls } from 'eyepoint'; export { attach } from 'eyepoint/dom'",
    22_700,
  ],
];

for (const [name, contents, most] of BUNDLES) {
  const options = {
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  };
  // An empty tsconfig makes the name resolve to the build, as it does for users.
  const { outputFiles } = await build({ ...options, tsconfigRaw: '{}' });
  const bytes = gzipSync(outputFiles[0].contents, { level: 9 }).length;
  console.log(`${name}: ${bytes} bytes, of at most ${most}`);
  if (bytes > most) process.exitCode = 1;
}
