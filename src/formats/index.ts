export { type AdjustOptions, type AdjustResult, type Alignment, adjustCameras } from './adjust.js';
export { type CameraInfo, fromCameraInfo } from './camera-info.js';
export { type CheckOptions, type CheckResult, checkCameras } from './check.js';
export { FormatError } from './files.js';
export type { Finding } from './findings.js';
export { framesOf, pathOf } from './frames.js';
export { type ImagePathOptions, withImagePaths } from './image-paths.js';
export { readCameras } from './read.js';
export type {
  CameraFile,
  FormatName,
  NamedCamera,
  Points,
  PoseDirection,
  ReadOptions,
  ReadResult,
  WriteOptions,
} from './types.js';
export { writeCameras } from './write.js';
