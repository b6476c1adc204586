// Installs the dependencies if they are missing or older than the lock file.
import { execSync } from 'node:child_process';
import { modified } from './modified.js';

const installed = modified('node_modules/.package-lock.json');

// When the package is installed from a folder, npm prepares it there without installing anything.
if (process.argv.includes('--if-none')) {
  if (!installed) execSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit' });
} else if (installed < modified('package-lock.json')) {
  execSync('npm ci --include=dev', { stdio: 'inherit' });
}
