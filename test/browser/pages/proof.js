// A renderer gives a camera, and a function that draws unlit balls with it, in the order given.
import { cameraFromJSON, conventions, convert, convertPoint } from 'eyepoint';

const RENDERERS = {
  WebGL2: async (canvas) => (await import('./renderers/webgl2.js')).start(canvas),
  WebGPU: async (canvas) => (await import('./renderers/webgpu.js')).start(canvas),
  'three.js': async (canvas) => (await import('./renderers/three.js')).start(canvas, false),
  'three.js with reversed depth': async (canvas) =>
    (await import('./renderers/three.js')).start(canvas, true),
  'Babylon.js': async (canvas) => (await import('./renderers/babylon.js')).start(canvas, false),
  'Babylon.js, right-handed': async (canvas) => (await import('./renderers/babylon.js')).start(canvas, true),
  PlayCanvas: async (canvas) => (await import('./renderers/playcanvas.js')).start(canvas),
};

let renderer;

/** Takes a camera and balls in the OpenGL convention, and carries both into the renderer's own. */
window.show = async (name, saved, balls) => {
  renderer ??= await RENDERERS[name](document.querySelector('canvas'));
  const { camera, draw } = renderer;
  camera.setViewport(...saved.viewport);
  camera.setView(convert(cameraFromJSON(saved), camera.convention).getView());
  await draw(
    balls.map((ball) => ({
      ...ball,
      center: convertPoint(ball.center, conventions.openGL, camera.convention),
    })),
  );
};
