// Installs the dependencies if they are missing or older than the lock file.
import { execSync } from 'node:child_process';
import { modified } from './modified.js';

const installed = modified('node_modules/.package-lock.json');

// When the package is installed from a folder, npm prepares it there without installing anything.
const isNeeded = process.argv.includes('--if-none') ? !installed : installed < modified('package-lock.json');

if (isNeeded) {
  console.log('Installing packages...');
  // With its scripts it would build the package, which neither the development server nor the tests need.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel error', {
    stdio: 'inherit',
  });
}
