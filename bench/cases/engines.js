// What users run: an engine's camera, with damping and limits on distance and pitch, up to its world matrix.
import { casesOf } from './orbit.js';
import { babylonCamera, EYE, HEIGHT, threeCamera, WIDTH } from './scene.js';

const FRAME = 1 / 60;
const [NEAREST, FARTHEST, STEEPEST] = [2, 50, 1.2];
/** The half-life of OrbitControls's default damping, 5% a frame. */
const HALF_LIFE = -FRAME / Math.log2(0.95);
const DEGREES = 180 / Math.PI;

async function throughAdapter(adapter, camera, matrix) {
  const [{ limits }, { createControls }] = [await import('eyepoint'), await import(`eyepoint/${adapter}`)];
  const features = [limits({ distance: [NEAREST, FARTHEST], pitch: [-STEEPEST, STEEPEST] })];
  const controls = createControls(camera, { target: [0, 0, 0], smoothing: HALF_LIFE, features });
  controls.camera.setViewport(WIDTH, HEIGHT);
  return { orbit: (yaw, pitch) => controls.orbit(yaw, pitch), update: () => controls.update(FRAME), matrix };
}

const THREE_LIMITS = {
  minDistance: NEAREST,
  maxDistance: FARTHEST,
  minPolarAngle: Math.PI / 2 - STEEPEST,
  maxPolarAngle: Math.PI / 2 + STEEPEST,
};

const worldMatrixOf = (camera) => () => {
  camera.updateMatrixWorld();
  return camera.matrixWorld.elements;
};

/** @param turn Calls what the pointer's handler does. The public forms would each add an update. */
async function asOrbitControls(module, turn) {
  const { OrbitControls } = await import(module);
  const { camera } = await threeCamera();
  const controls = Object.assign(new OrbitControls(camera), { enableDamping: true, ...THREE_LIMITS });
  return { orbit: turn(controls), update: () => controls.update(FRAME), matrix: worldMatrixOf(camera) };
}

async function asCameraControls(CameraControls) {
  const { THREE, camera } = await threeCamera();
  globalThis.DOMRect ??= class {};
  CameraControls.install({ THREE });
  const controls = Object.assign(new CameraControls(camera), THREE_LIMITS);
  return {
    orbit(yaw, pitch) {
      controls.rotate(-yaw, pitch, true);
      // Each of the original's calls adds a listener for its promise. With no rest, they would pile up and slow it.
      controls.removeAllEventListeners('rest');
    },
    update: () => controls.update(FRAME),
    matrix: worldMatrixOf(camera),
  };
}

const THREE_RIGS = {
  async 'eyepoint/three'() {
    const { camera } = await threeCamera();
    return throughAdapter('three', camera, worldMatrixOf(camera));
  },
  'eyepoint/orbit-controls': () =>
    asOrbitControls(
      'eyepoint/orbit-controls',
      ({ driver }) =>
        (yaw, pitch) =>
          driver.rotate(yaw, -pitch),
    ),
  OrbitControls: () =>
    asOrbitControls('three/addons/controls/OrbitControls.js', (controls) => (yaw, pitch) => {
      controls._rotateLeft(yaw);
      controls._rotateUp(-pitch);
    }),
};

const CAMERA_CONTROLS_RIGS = {
  'eyepoint/camera-controls': async () =>
    asCameraControls((await import('eyepoint/camera-controls')).default),
  'camera-controls': async () => asCameraControls((await import('camera-controls')).default),
};

const BABYLON_RIGS = {
  async 'eyepoint/babylon'() {
    const { BABYLON, camera: arc } = await babylonCamera();
    const camera = new BABYLON.FreeCamera('', new BABYLON.Vector3(...EYE), arc.getScene());
    return throughAdapter('babylon', camera, () => camera.getViewMatrix().m);
  },
  async ArcRotateCamera() {
    const { camera } = await babylonCamera();
    Object.assign(camera, {
      lowerRadiusLimit: NEAREST,
      upperRadiusLimit: FARTHEST,
      lowerBetaLimit: Math.PI / 2 - STEEPEST,
      upperBetaLimit: Math.PI / 2 + STEEPEST,
    });
    return {
      orbit(yaw, pitch) {
        camera.alpha += yaw;
        camera.beta += pitch;
      },
      update: () => camera.update(),
      matrix: () => camera.getViewMatrix().m,
    };
  },
};

async function playCanvasCamera() {
  const pc = await import('playcanvas');
  const canvas = { id: 'canvas', width: WIDTH, height: HEIGHT, getBoundingClientRect: () => canvas };
  const app = new pc.Application(canvas, { graphicsDevice: new pc.NullGraphicsDevice(canvas) });
  const entity = new pc.Entity();
  app.root.addChild(entity);
  entity.addComponent('camera');
  entity.setPosition(...EYE);
  return { pc, entity, matrix: () => entity.getWorldTransform().data };
}

const PLAYCANVAS_RIGS = {
  async 'eyepoint/playcanvas'() {
    const { entity, matrix } = await playCanvasCamera();
    return throughAdapter('playcanvas', entity, matrix);
  },
  async OrbitController() {
    const { pc, entity, matrix } = await playCanvasCamera();
    const controller = Object.assign(new pc.OrbitController(), {
      zoomRange: new pc.Vec2(NEAREST, FARTHEST),
      pitchRange: new pc.Vec2(-STEEPEST * DEGREES, STEEPEST * DEGREES),
    });
    controller.attach(new pc.Pose().look(entity.getPosition(), pc.Vec3.ZERO), false);
    const frame = new pc.InputFrame({ move: [0, 0, 0], rotate: [0, 0, 0] });
    return {
      orbit: (yaw, pitch) => frame.deltas.rotate.append([yaw * DEGREES, -pitch * DEGREES, 0]),
      // As the engine's camera-controls script does.
      update() {
        const { position, angles } = controller.update(frame, FRAME);
        entity.setPosition(position);
        entity.setEulerAngles(angles);
      },
      matrix,
    };
  },
};

export const three = casesOf(THREE_RIGS);
export const cameraControls = casesOf(CAMERA_CONTROLS_RIGS);
export const babylon = casesOf(BABYLON_RIGS);
export const playCanvas = casesOf(PLAYCANVAS_RIGS);
