// Compares the built package's public API with the reports in api/. With --write, updates them.
import { mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const localBuild = process.argv.includes('--write');
const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
mkdirSync('api', { recursive: true });

for (const [path, { types }] of Object.entries(exports)) {
  if (!types) continue;
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { target: 'es2022', module: 'preserve', types: [], skipLibCheck: true },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        includeForgottenExports: path === '.',
        reportFileName: path === '.' ? 'eyepoint' : path.slice(2),
        reportFolder: 'api',
        reportTempFolder: 'node_modules/.cache/api',
      },
      messages: {
        extractorMessageReporting: { default: { logLevel: 'none' } },
        tsdocMessageReporting: { default: { logLevel: 'none' } },
      },
    },
  });
  const messageCallback = (message) => Object.assign(message, { handled: message.logLevel === 'info' });
  if (!Extractor.invoke(config, { localBuild, messageCallback }).succeeded) {
    console.error(
      `The API of ${path} has changed. If that is meant, run "npm run api" and commit the report.`,
    );
    process.exitCode = 1;
  }
}
