'use client';

export { CameraControls as CameraControlsImpl } from './camera-controls/camera-controls.js';
export type { DreiControls } from './orbit-controls/drei-controls.js';
export { CameraControls, type CameraControlsProps } from './react/camera-controls.js';
export { EyepointControls, type EyepointControlsProps } from './react/eyepoint-controls.js';
export type { FiberControls } from './react/fiber-controls.js';
export {
  MapControls,
  type MapControlsProps,
  OrbitControls,
  type OrbitControlsProps,
} from './react/orbit-controls.js';
