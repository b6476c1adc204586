// The one camera that every library is given.

export const [WIDTH, HEIGHT] = [1600, 900];
export const [FOV, NEAR, FAR] = [Math.PI / 3, 0.1, 1000];
export const EYE = [0, 0, 10];

export async function eyepointCamera() {
  const { Camera } = await import('eyepoint');
  return new Camera({ position: EYE, target: [0, 0, 0], viewport: [WIDTH, HEIGHT] });
}

export async function threeCamera() {
  const THREE = await import('three');
  const camera = new THREE.PerspectiveCamera((FOV * 180) / Math.PI, WIDTH / HEIGHT, NEAR, FAR);
  camera.position.set(...EYE);
  const matrix = new THREE.Matrix4();
  function viewProjection() {
    camera.updateMatrixWorld();
    return matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  }
  return { THREE, camera, viewProjection };
}

export async function babylonCamera() {
  const BABYLON = await import('@babylonjs/core');
  const scene = new BABYLON.Scene(new BABYLON.NullEngine({ renderWidth: WIDTH, renderHeight: HEIGHT }));
  scene.useRightHandedSystem = true;
  const camera = new BABYLON.ArcRotateCamera(
    '',
    Math.PI / 2,
    Math.PI / 2,
    EYE[2],
    BABYLON.Vector3.Zero(),
    scene,
  );
  Object.assign(camera, { fov: FOV, minZ: NEAR, maxZ: FAR });
  const matrix = new BABYLON.Matrix();
  const viewProjection = () => camera.getViewMatrix().multiplyToRef(camera.getProjectionMatrix(), matrix);
  return { BABYLON, camera, viewProjection };
}

export async function playCanvasMatrix() {
  const pc = await import('playcanvas');
  const projection = new pc.Mat4().setPerspective((FOV * 180) / Math.PI, WIDTH / HEIGHT, NEAR, FAR);
  return { pc, matrix: projection.mul(new pc.Mat4().setTranslate(...EYE).invert()) };
}
