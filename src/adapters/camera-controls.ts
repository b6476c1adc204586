export type { Action } from './camera-controls/actions.js';
export {
  CameraControls as default,
  type CameraControlsLerpState,
} from './camera-controls/camera-controls.js';
export { type CameraControlsEvent, EventDispatcher } from './camera-controls/events.js';
export type { FitToOptions } from './camera-controls/fitting.js';
