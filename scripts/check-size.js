// What a user's bundle gains from the built package, minified and gzipped. The ceilings catch growth.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const THREE = "export { createControls } from 'eyepoint/three';";

const MAP_NAME = 'eyepoint/three, mapMode, clipPlanes and flyTo';
const MAP = `${THREE} export { mapMode, clipPlanes, flyTo } from 'eyepoint';`;

const MOVES_NAME = 'eyepoint/three, moveTo and the framing functions';
const MOVES = `${THREE} export { moveTo, viewFrom, viewToFit, viewWithProjection } from 'eyepoint';`;
const PARTS = [
  'Marker',
  'ViewCube',
  'Buttons',
  'Pivot',
  'ScaleBar',
  'Joystick',
  'ClickToWalk',
  'Hash',
  'Guides',
];

/** A name, the user's imports, the most bytes, and a bundle that is not counted in them. The peers have no ceiling. */
const BUNDLES = [
  ['Camera', "export { Camera } from 'eyepoint'", 10_000],
  [
    'Camera, Controls and attach',
    "export { Camera, Controls } from 'eyepoint'; export { attach } from 'eyepoint/dom'",
    27_000,
  ],
  [MAP_NAME, MAP],
  ['createGlobe beside those', `${MAP} export { createGlobe } from 'eyepoint/globe'`, 6000, MAP_NAME],
  ['readCameras', "export { readCameras } from 'eyepoint/formats'", 145_000],
  ['eyepoint/three', THREE, 31_000],
  [
    'eyepoint/three, limits, collisions, moveTo and viewToFit',
    `${THREE} export { limits, collisions, moveTo, viewToFit } from 'eyepoint'`,
  ],
  [MOVES_NAME, MOVES],
  ...PARTS.map((part) => [
    `attach${part} beside those`,
    `${MOVES} export { attach${part} } from 'eyepoint/ui'`,
    4000,
    MOVES_NAME,
  ]),
  ['eyepoint/orbit-controls', "export { OrbitControls } from 'eyepoint/orbit-controls'", 34_000],
  ['eyepoint/camera-controls', "export { default } from 'eyepoint/camera-controls'", 42_000],
  ["three's OrbitControls", "export * from 'three/addons/controls/OrbitControls.js'"],
  ['camera-controls', "export { default } from 'camera-controls'"],
];

const withoutThree = {
  name: 'without-three',
  setup: ({ onResolve }) => onResolve({ filter: /^three$/ }, () => ({ external: true })),
};

const sizes = new Map();
for (const [name, contents, most, base] of BUNDLES) {
  const { outputFiles, warnings } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    plugins: [withoutThree],
    // An empty tsconfig makes the name resolve to the build, as it does for users.
    tsconfigRaw: '{}',
  });
  const bytes = gzipSync(outputFiles[0].contents, { level: 9 }).length - (sizes.get(base) ?? 0);
  sizes.set(name, bytes);
  console.log(`${name}: ${bytes} bytes${most ? `, of at most ${most}` : ''}`);
  if (bytes > most || warnings.length > 0) process.exitCode = 1;
}
