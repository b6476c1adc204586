export type { FloatArray } from './arrays.js';
export { boxBuffers, pointBuffers, sphereBuffers } from './buffers.js';
export { cullBoxes, cullSpheres } from './cull.js';
export { projectPoints } from './project-points.js';
