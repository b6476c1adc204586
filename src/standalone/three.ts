// The single file for a page that has three.js in its import map.
export { default } from '../adapters/camera-controls.js';
export * from '../adapters/orbit-controls.js';
export * from '../adapters/three.js';
export * from './core.js';
