export type { Allow } from './allow.js';
export { type Animation, animate, type FrameSource } from './animate.js';
export { type Attachment, type AttachOptions, attach, type InputOptions } from './attach.js';
export {
  type Binding,
  type Button,
  type ButtonBinding,
  defaultBindings,
  type KeyBinding,
  type Modifier,
} from './bindings.js';
export { attachEdgeScroll, type EdgeScrollOptions } from './devices/edge-scroll.js';
export { attachGamepad, type GamepadOptions } from './devices/gamepad.js';
export { attachGyroscope } from './devices/gyroscope.js';
export { attachPointerLock, type PointerLockOptions } from './devices/pointer-lock.js';
export type { RemoteControls, Sensitivity } from './input.js';
export { presets } from './presets.js';
export { type Port, receiveInput, remoteControls } from './worker.js';
