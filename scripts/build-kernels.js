// Compiles the SIMD kernels into a source file, so that nothing has to be fetched at run time.
// With --check, fails if that file is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const TARGET = 'src/batch/kernel-code.ts';

let binary;
const flags = '-O3 --converge --enable simd --runtime stub --importMemory --noExportMemory --noAssert';
const { error } = await asc.main(['assembly/kernels.ts', '--outFile', 'kernels.wasm', ...flags.split(' ')], {
  stderr: process.stderr,
  // Every helper is inlined: a call would spill the vectors.
  readFile: (name) =>
    name.endsWith('.ts') ? readFileSync(name, 'utf8').replace(/^function /gm, '@inline function ') : null,
  writeFile(_, contents) {
    binary = contents;
  },
});
if (error) throw error;

const text = `// Generated from assembly/kernels.ts by \`npm run kernels\`.
export const KERNEL_CODE: string =
  '${Buffer.from(binary).toString('base64')}';
`;
if (!process.argv.includes('--check')) writeFileSync(TARGET, text);
else if (readFileSync(TARGET, 'utf8') !== text)
  throw new Error(`${TARGET} is out of date: run "npm run kernels"`);
