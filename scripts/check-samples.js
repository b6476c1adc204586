// Type-checks the samples in the README, the docs and the source's comments, against the built declarations.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';

// Inside the project, so that the engines resolve.
const FOLDER = 'node_modules/.cache/samples';

/** What a sample may take for granted, the reader's own objects, with their types. */
const GIVEN = {
  camera: 'Eyepoint.Camera',
  controls: 'Eyepoint.Controls',
  path: 'Eyepoint.Path',
  bounds: 'Eyepoint.Bounds',
  files: "import('eyepoint/formats').CameraFile[]",
  canvas: 'HTMLCanvasElement',
  container: 'HTMLElement',
  label: 'HTMLElement',
  worker: 'Worker',
  scene: 'Three.Scene',
  renderer: 'Three.WebGLRenderer',
  player: 'Three.Object3D',
  enemy: 'Three.Object3D',
  RAPIER: "typeof import('@dimforge/rapier3d-compat').default",
  world: "import('@dimforge/rapier3d-compat').World",
  body: "import('@dimforge/rapier3d-compat').RigidBody",
  app: "import('playcanvas').Application",
  draw: '() => void',
  render: '(matrix: Float32Array) => void',
  save: '(name: string, bytes: Uint8Array) => void',
};

const each = (names, type) => Object.fromEntries(names.map((name) => [name, type]));

const GIVEN_IN_RECIPES = {
  ...each(['model', 'level', 'hero', 'towns', 'building', 'crate', 'house'], 'Three.Object3D'),
  ...each(
    [
      'cab',
      'wheels',
      'doors',
      'fireplace',
      'kitchen',
      'study',
      'door',
      'gyroButton',
      'fitButton',
      'undoButton',
    ],
    'HTMLElement',
  ),
  map: "import('maplibre-gl').Map",
  area: 'Eyepoint.Box',
  showPanorama: '(name: string) => void',
  toMercator: 'Three.Matrix4',
  drawLayer: '(matrix: number[]) => void',
  panes: '{ camera: Three.OrthographicCamera, canvas: HTMLElement, side: Eyepoint.Side }[]',
  draw: '(camera: Three.Camera) => void',
  selection: 'Three.Box3',
  slider: 'HTMLInputElement',
  mesh: "import('@sparkjsdev/spark').SplatMesh",
  play: '(camera: Three.Camera, step: (seconds: number) => void) => void',
  run: '(seconds: number, right?: Eyepoint.Vec3) => void',
  calibration: "Record<'fx' | 'fy' | 'cx' | 'cy' | 'width' | 'height', number>",
  R: 'number[][]',
  t: 'number[]',
};

/** Beside an engine, `camera` is the engine's. */
const ENGINES = [
  [/babylon/, { camera: "import('@babylonjs/core').FreeCamera", scene: "import('@babylonjs/core').Scene" }],
  [/playcanvas/, { camera: "import('playcanvas').Entity" }],
  [/\/(three|orbit-controls|camera-controls)|renderer\.render/, { camera: 'Three.PerspectiveCamera' }],
];

const declarationsOf = (given) =>
  Object.entries(given).map(([name, type]) =>
    `declare const ${name}: ${type};`.replace(
      /(Eyepoint|Three)\./g,
      (_, from) => `import('${from.toLowerCase()}').`,
    ),
  );

/** What an entry point exports, by its page of the reference. */
function exportsOf(entry) {
  const page = readFileSync(`docs/api/${['eyepoint', entry, 'md'].filter(Boolean).join('.')}`, 'utf8');
  return page.match(/(?<=^### )\w+/gm);
}

/** A comment's example has no imports, so it is given the exports of its own entry point and of the main ones. */
function importsFor(source, code) {
  const own =
    source.match(/three|babylon|playcanvas|react|orbit-controls|globe|splats|\bui\b|batch|formats/) ?? [];
  const words = new Set(code.match(/\w+/g));
  const lines = [...own, 'dom', ''].map(
    (entry) =>
      `import { ${exportsOf(entry).filter((name) => words.delete(name))} } from '${posix.join('eyepoint', entry)}';`,
  );
  return [...lines, "import { Canvas } from '@react-three/fiber';"];
}

function samplesIn(source) {
  const isComment = source.startsWith('src/');
  const written = readFileSync(source, 'utf8');
  const text = isComment ? written.replace(/^ *\*(?!\/) ?/gm, '') : written;
  return [...text.matchAll(/^```([jt])sx?\r?\n(.*?)^```/gms)].map(
    ({ 1: language, 2: code, index }, count) => {
      const engine = ENGINES.find(([sign]) => sign.test(isComment ? source : code))?.[1];
      const given = { ...engine, ...(source === 'docs/recipes.md' && GIVEN_IN_RECIPES) };
      const isOwn = (name) => new RegExp(`(const|let|function) (\\[[^\\]]*)?\\b${name}\\b`).test(code);
      const own = Object.fromEntries(Object.entries(given).filter(([name]) => !isOwn(name)));
      // With blank lines first, an error has the line number that it has in its file.
      const padding = '\n'.repeat(text.slice(0, index).split('\n').length);
      const footer = [...declarationsOf(own), ...(isComment ? importsFor(source, code) : [])];
      const name = `${source.replaceAll('/', '.')}.${count + 1}.tsx`;
      return { name, isJavaScript: language === 'j', text: padding + code + footer.join('\n') };
    },
  );
}

const tsc = (...args) =>
  spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { stdio: 'inherit' }).status ===
  0;

function check(name, samples, options) {
  const paths = {
    eyepoint: [resolve('dist/index.d.ts')],
    'eyepoint/*': [resolve('dist/*/index.d.ts'), resolve('dist/adapters/*.d.ts')],
  };
  const compilerOptions = {
    paths,
    jsx: 'react-jsx',
    moduleDetection: 'force',
    verbatimModuleSyntax: false,
    ...options,
  };
  const files = ['given.d.ts', ...samples.map(({ name }) => name)];
  const config = join(FOLDER, `${name}.json`);
  writeFileSync(
    config,
    JSON.stringify({ extends: resolve('tsconfig.json'), compilerOptions, files, include: [] }),
  );
  if (tsc('-p', config) && samples.length > 0) console.log(`${samples.length} ${name} samples type-check.`);
  else process.exitCode = 1;
}

const filesIn = (folder, options) =>
  readdirSync(folder, options).map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
const sources = ['README.md', ...filesIn('docs'), ...filesIn('src', { recursive: true })];
const samples = sources.filter((path) => /\.(md|ts)$/.test(path)).flatMap(samplesIn);

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const { name, text } of samples) writeFileSync(join(FOLDER, name), text);
writeFileSync(join(FOLDER, 'given.d.ts'), declarationsOf(GIVEN).join('\n'));

check(
  'TypeScript',
  samples.filter(({ isJavaScript }) => !isJavaScript),
);
// JavaScript has no annotations, and does not prove that what it looks up is there.
check(
  'JavaScript',
  samples.filter(({ isJavaScript }) => isJavaScript),
  { strict: false },
);
