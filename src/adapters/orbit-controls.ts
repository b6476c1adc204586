export { MapControls, OrbitControls, type OrbitControlsEventMap } from './orbit-controls/orbit-controls.js';
