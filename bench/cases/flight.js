import { EYE, eyepointCamera, FAR, FOV, HEIGHT, NEAR, threeCamera, WIDTH } from './scene.js';

const [PITCH, YAW, ROLL] = [0.002, 0.003, 0.001];
const [RIGHT, UP, FORWARD] = [0.01, 0.02, 0.03];

export const cases = {
  async Eyepoint() {
    const camera = await eyepointCamera();
    const matrix = new Float64Array(16);
    function step() {
      camera.pitch(PITCH);
      camera.yaw(YAW);
      camera.roll(ROLL);
      camera.slide(RIGHT, UP, FORWARD);
      camera.viewProjectionMatrix(matrix);
    }
    return { step, result: () => matrix };
  },
  async 'three.js'() {
    const { THREE, camera, viewProjection } = await threeCamera();
    const offset = new THREE.Vector3(RIGHT, UP, -FORWARD);
    function step() {
      camera.rotateX(PITCH).rotateY(-YAW).rotateZ(-ROLL).translateOnAxis(offset, 1);
      viewProjection();
    }
    return { step, result: () => viewProjection().elements };
  },
  async 'gl-matrix, by hand'() {
    const { mat4, quat, vec3 } = await import('gl-matrix');
    const [projection, view, matrix] = [0, 1, 2].map(() => new Float64Array(16));
    const [orientation, inverse] = [0, 1].map(() => Float64Array.of(0, 0, 0, 1));
    const [position, offset, turned] = [EYE, [RIGHT, UP, -FORWARD], EYE].map((v) => Float64Array.from(v));
    mat4.perspective(projection, FOV, WIDTH / HEIGHT, NEAR, FAR);
    function step() {
      quat.rotateX(orientation, orientation, PITCH);
      quat.rotateY(orientation, orientation, -YAW);
      quat.rotateZ(orientation, orientation, -ROLL);
      vec3.add(position, position, vec3.transformQuat(turned, offset, orientation));
      mat4.fromQuat(view, quat.conjugate(inverse, orientation));
      mat4.multiply(matrix, projection, mat4.translate(view, view, vec3.negate(turned, position)));
    }
    return { step, result: () => matrix };
  },
};
