// Smoothing differs between libraries, so their results are compared at rest.
import { babylonCamera, eyepointCamera, threeCamera } from './scene.js';

const FRAME = 1 / 60;

const RIGS = {
  async Eyepoint() {
    const { Controls } = await import('eyepoint');
    const camera = await eyepointCamera();
    const controls = new Controls(camera);
    const matrix = new Float32Array(16);
    return {
      orbit: (yaw, pitch) => controls.orbit(yaw, pitch),
      update: () => controls.update(FRAME),
      matrix: () => camera.viewProjectionMatrix(matrix),
    };
  },
  async 'three.js'() {
    const { OrbitControls } = await import('three/addons/controls/OrbitControls.js');
    const { camera, viewProjection } = await threeCamera();
    const controls = Object.assign(new OrbitControls(camera), { enableDamping: true });
    return {
      // What its pointer handler calls. The public forms would each add an update.
      orbit(yaw, pitch) {
        controls._rotateLeft(yaw);
        controls._rotateUp(-pitch);
      },
      update: () => controls.update(FRAME),
      matrix: () => viewProjection().elements,
    };
  },
  async 'camera-controls'() {
    // Node finds its CommonJS build.
    const { default: CameraControls } = (await import('camera-controls')).default;
    const { THREE, camera, viewProjection } = await threeCamera();
    globalThis.DOMRect ??= class {};
    CameraControls.install({ THREE });
    const controls = new CameraControls(camera);
    return {
      orbit(yaw, pitch) {
        controls.rotate(-yaw, pitch, true);
        // Each call adds a listener for its promise. With no rest, they would pile up and slow it.
        controls.removeAllEventListeners('rest');
      },
      update: () => controls.update(FRAME),
      matrix: () => viewProjection().elements,
    };
  },
  async 'Babylon.js'() {
    const { camera, viewProjection } = await babylonCamera();
    return {
      orbit(yaw, pitch) {
        camera.alpha += yaw;
        camera.beta += pitch;
      },
      update: () => camera.update(),
      matrix: () => viewProjection().m,
    };
  },
};

const casesOf = (stepOf) =>
  Object.fromEntries(
    Object.entries(RIGS).map(([library, make]) => [
      library,
      async () => {
        const rig = await make();
        function result() {
          for (let i = 0; i < 1000; i++) rig.update();
          return rig.matrix();
        }
        return { step: stepOf(rig), result };
      },
    ]),
  );

/** A steady turn, with a nod that keeps clear of the poles. */
export const moving = casesOf(({ orbit, update, matrix }) => (i) => {
  // Two calls, since V8 would allocate a number that is chosen at run time, whichever library takes it.
  if (i & 32) orbit(0.01, 0.002);
  else orbit(0.01, -0.002);
  update();
  matrix();
});

export const idle = casesOf(({ update }) => update);
