// The single file for a page with no bundler and no engine.
export * from '../batch/index.js';
export * from '../dom/index.js';
export { createGlobe } from '../globe/index.js';
export * from '../index.js';
export * from '../ui/index.js';
