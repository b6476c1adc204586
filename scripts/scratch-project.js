import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** The names under which users import the package's parts. */
export const entries = Object.keys(manifest.exports)
  .filter((path) => manifest.exports[path].types)
  .map((path) => `eyepoint${path.slice(1)}`);

/** Gives what the command prints, and throws if it fails. */
export const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Calls `use` with a temporary folder, and the path of the tarball that `npm pack` made. */
export async function withTarball(use) {
  const tarball = resolve(`${manifest.name}-${manifest.version}.tgz`);
  if (!existsSync(tarball)) throw new Error(`There is no ${tarball}. Run "npm pack" first.`);
  const scratch = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  try {
    await use(scratch, tarball);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
