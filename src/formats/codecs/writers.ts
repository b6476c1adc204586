// Every format that can be written. They are listed apart, so that a program that only reads is bundled without them.
export { chanWriter } from './chan.js';
export { colmapBinaryWriter, colmapTextWriter } from './colmap/index.js';
export { eurocWriter } from './euroc.js';
export { eyepointWriter } from './eyepoint.js';
export { eyepointPathWriter } from './eyepoint-path.js';
export { gltfWriter } from './gltf/write.js';
export { kittiWriter } from './kitti.js';
export { llffWriter } from './llff.js';
export { nerfWriter } from './nerf/write.js';
export { nerfstudioPathWriter } from './nerfstudio-path.js';
export { opencvWriter } from './opencv.js';
export { posesWriter } from './poses.js';
export { rosWriter } from './ros.js';
export { splatWriter } from './splat.js';
export { tumWriter } from './tum.js';
