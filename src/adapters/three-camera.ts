import { type Camera, Vector3 } from 'three';
import { OPEN_GL } from '../camera/convention.js';
import { fail } from '../math/checks.js';
import { type EngineCamera, setMatrix } from './engine-camera.js';
import type { ThreeCamera } from './three-fields.js';
import { ThreeLens } from './three-lens.js';

/** The inverse of a rotation and a translation. Both matrices end in (0, 0, 0, 1) already. */
function invertRigid(out: number[], m: number[]): void {
  for (let i = 0; i < 3; i++) {
    const x = m[4 * i];
    const y = m[4 * i + 1];
    const z = m[4 * i + 2];
    out[i] = x;
    out[4 + i] = y;
    out[8 + i] = z;
    out[12 + i] = -(x * m[12] + y * m[13] + z * m[14]);
  }
}

/** Programs project and cast rays between our update and their render, so the matrices must be current. */
function updateMatrices(camera: ThreeCamera): void {
  const { scale, parent, children, matrix, matrixWorld, matrixWorldInverse } = camera;
  const isAlone = !parent && children.length === 0 && scale.x === 1 && scale.y === 1 && scale.z === 1;
  camera.updateMatrix();
  // three's own update takes the matrix apart again to look for a scale.
  if (isAlone && camera.matrixWorldAutoUpdate) {
    matrixWorld.copy(matrix);
    invertRigid(matrixWorldInverse.elements, matrix.elements);
  } else camera.updateMatrixWorld();
}

export function checkCamera(camera: Camera): ThreeCamera {
  const { isCamera, isArrayCamera, updateProjectionMatrix } = Object(camera);
  if (isCamera && !isArrayCamera && updateProjectionMatrix) return camera as ThreeCamera;
  const kind = isArrayCamera ? 'ArrayCamera' : (camera?.type ?? camera);
  return fail('camera', "three's PerspectiveCamera or OrthographicCamera", kind, TypeError);
}

export function engineOf(given: Camera): EngineCamera {
  const camera = checkCamera(given);
  const lens = new ThreeLens(camera);
  return {
    native: camera,
    convention: OPEN_GL,
    worldUp: camera.up,
    readPoseFields(out) {
      camera.position.toArray(out.position);
      camera.quaternion.toArray(out.rotation);
      setMatrix(out.matrix, camera.matrixAutoUpdate ? undefined : camera.matrix.elements);
    },
    readOtherFields(out) {
      lens.readFields(out);
      camera.up.toArray(out.worldUp);
      camera.parent?.updateWorldMatrix(true, false);
      setMatrix(out.parent, camera.parent?.matrixWorld.elements);
    },
    readPose() {
      camera.matrixWorldNeedsUpdate = true;
      camera.updateWorldMatrix(true, false);
      const [up, back, position] = [1, 2, 3].map((i) =>
        new Vector3().setFromMatrixColumn(camera.matrixWorld, i),
      );
      return { position, up, forward: back.negate() };
    },
    readOptics: () => lens.read(),
    isInXr: () => lens.isFromHeadset,
    writePose({ position, orientation }) {
      camera.position.fromArray(position);
      camera.quaternion.fromArray(orientation);
      updateMatrices(camera);
    },
    writeOptics: (optics) => lens.write(optics),
    release: () => lens.release(),
  };
}
