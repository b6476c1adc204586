import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** The names under which users import the package's parts. */
export const entries = Object.keys(manifest.exports)
  .filter((path) => manifest.exports[path].types)
  .map((path) => `eyepoint${path.slice(1)}`);

/** Gives what the command prints, and throws if it fails. */
export const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Calls `use` with a temporary folder, and the path of the built package's tarball in it. */
export async function withTarball(use) {
  const scratch = mkdtempSync(join(tmpdir(), 'eyepoint-'));
  try {
    run('.', 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', scratch);
    await use(scratch, join(scratch, `${manifest.name}-${manifest.version}.tgz`));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
