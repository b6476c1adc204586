export { FormatError } from './files.js';
export { type ReadResult, readCameras } from './read.js';
export { type CameraInfo, fromCameraInfo } from './ros.js';
export type { CameraFile, FormatName, NamedCamera, Points, ReadOptions, WriteOptions } from './types.js';
export { writeCameras } from './write.js';
