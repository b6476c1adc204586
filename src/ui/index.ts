export { attachButtons, type ButtonsOptions } from './buttons.js';
export { attachClickToWalk, type ClickToWalkOptions } from './click-to-walk.js';
export { attachGuides, type GuidesOptions } from './guides.js';
export { attachHash, type HashOptions } from './hash.js';
export { attachJoystick, type JoystickOptions } from './joystick.js';
export { attachMarker, type MarkerOptions } from './markers/index.js';
export { attachPivot } from './pivot.js';
export { attachScaleBar, type ScaleBarOptions } from './scale-bar.js';
export { attachViewCube, type ViewCubeOptions } from './view-cube.js';
