export { type AdjustOptions, type AdjustResult, type Alignment, adjustCameras } from './analysis/adjust.js';
export { type CheckOptions, type CheckResult, checkCameras } from './analysis/check.js';
export type { Finding, Remedy } from './analysis/findings.js';
export { type CameraInfo, fromCameraInfo } from './codecs/camera-info.js';
export { type ImagePathOptions, withImagePaths } from './image-paths.js';
export { FormatError } from './parsing/files.js';
export { readCameras } from './read.js';
export { framesOf, pathOf } from './scene/frames.js';
export type {
  CameraFile,
  FormatName,
  NamedCamera,
  Points,
  PoseDirection,
  ReadOptions,
  ReadResult,
  RotationOrder,
  WriteOptions,
} from './types.js';
export { writeCameras } from './write.js';
