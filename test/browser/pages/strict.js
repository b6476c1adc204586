import { Camera, conventions } from 'eyepoint';
import { cullSpheres, sphereBuffers } from 'eyepoint/batch';
import { readCameras, writeCameras } from 'eyepoint/formats';

const camera = new Camera({ convention: conventions.openCV, viewport: [640, 480] });
const { xyzr, mask } = sphereBuffers(2);
xyzr.set([0, 0, 5, 1, 0, 0, -5, 1]);
cullSpheres(camera, xyzr, mask);

const formats = ['colmap-text', 'colmap-binary', 'nerf', 'splat', 'gltf', 'ros', 'opencv', 'eyepoint'];
const names = formats.map(
  (format) => readCameras(writeCameras([{ name: 'å', camera }], format).files).cameras[0].name,
);

// Only a WebAssembly memory comes in whole pages.
const isPlain = xyzr.buffer.byteLength < 65_536;
document.documentElement.append(
  Object.assign(document.createElement('output'), { value: `${isPlain} ${mask} ${names.join('')}` }),
);
