// Smoothing differs between libraries, so their results are compared at rest.
import { eyepointCamera, threeCamera } from './scene.js';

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
};

/** A steady turn, with a nod that keeps clear of the poles. */
const movingStep =
  ({ orbit, update, matrix }) =>
  (i) => {
    // Two calls, since V8 would allocate a number that is chosen at run time, whichever library takes it.
    if (i & 32) orbit(0.01, 0.002);
    else orbit(0.01, -0.002);
    update();
    matrix();
  };

/** A moving and an idle frame, for each of some libraries. */
export function casesOf(rigs) {
  const caseOf = (make, stepOf) => async () => {
    const rig = await make();
    function result() {
      for (let i = 0; i < 1000; i++) rig.update();
      return rig.matrix();
    }
    return { step: stepOf(rig), result };
  };
  const each = (stepOf) =>
    Object.fromEntries(Object.entries(rigs).map(([library, make]) => [library, caseOf(make, stepOf)]));
  return { moving: each(movingStep), idle: each(({ update }) => update) };
}

export const bare = casesOf(RIGS);
