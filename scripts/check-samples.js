// Type-checks the TypeScript samples in the README and the docs against the source.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

// Inside the project, so that the engines resolve.
const FOLDER = 'node_modules/.cache/samples';

/** What a sample may take for granted: the reader's own objects. */
const GIVEN = `
declare const camera: import('eyepoint').Camera;
declare const controls: import('eyepoint').Controls;
declare const path: import('eyepoint').Path;
declare const bounds: import('eyepoint').Bounds;
declare const files: import('eyepoint/formats').CameraFile[];
declare const canvas: HTMLCanvasElement;
declare const worker: Worker;
declare const scene: import('three').Scene;
declare const renderer: import('three').WebGLRenderer;
declare const player: import('three').Object3D;
declare function draw(): void;
declare function render(matrix: Float32Array): void;
declare function save(name: string, bytes: Uint8Array): void;
`;
const GIVEN_WITH_THREE = "declare const camera: import('three').PerspectiveCamera;";

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
writeFileSync(join(FOLDER, 'given.d.ts'), GIVEN);

const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
const files = pages
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) => {
    const text = readFileSync(page, 'utf8');
    return [...text.matchAll(/^```tsx?\r?\n(.*?)^```/gms)].map(({ 1: code, index }, count) => {
      // With blank lines first, an error has the line number that it has on the page.
      const padding = '\n'.repeat(text.slice(0, index).split('\n').length);
      const name = `${basename(page)}.${count + 1}.tsx`;
      const given = /'eyepoint\/(three|orbit-controls)'/.test(code) ? GIVEN_WITH_THREE : '';
      writeFileSync(join(FOLDER, name), padding + code + given);
      return name;
    });
  });

const config = {
  extends: resolve('tsconfig.json'),
  compilerOptions: { jsx: 'react-jsx', moduleDetection: 'force' },
  files: ['given.d.ts', ...files],
  include: [],
};
writeFileSync(join(FOLDER, 'tsconfig.json'), JSON.stringify(config));
const { status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', FOLDER], {
  stdio: 'inherit',
});
if (status !== 0 || files.length === 0) process.exit(1);
console.log(`${files.length} samples type-check.`);
