import {
  type OrthographicCamera,
  type PerspectiveCamera,
  type Camera as ThreeCamera,
  Vector3,
  WebGPUCoordinateSystem,
} from 'three';
import { OPEN_GL } from '../camera/convention.js';
import { edgesOf, type Optics } from '../camera/optics.js';
import type { Controls } from '../controls/controls.js';
import { fail } from '../math/checks.js';
import { type EngineCamera, type Fields, opticsFrom, setMatrix } from './engine-camera.js';
import { type AdapterOptions, EngineControls } from './engine-controls.js';
import { projectionOf } from './projection.js';

export { createCast, createPick } from './three-casts.js';
export type { AdapterOptions };

const DEGREES = 180 / Math.PI;

type Supported = PerspectiveCamera | OrthographicCamera;

/** The window that three would build from the camera's fields, with a perspective one at depth 1. */
function findWindow(out: Float64Array, camera: Supported): Float64Array {
  const { zoom, view } = camera;
  const isPerspective = 'fov' in camera;
  const halfHeight =
    (isPerspective ? Math.tan(camera.fov / DEGREES / 2) : (camera.top - camera.bottom) / 2) / zoom;
  const halfWidth = isPerspective ? halfHeight * camera.aspect : (camera.right - camera.left) / 2 / zoom;
  out[0] = halfWidth;
  out[1] = halfHeight;
  out[2] = isPerspective ? camera.filmOffset / camera.getFilmWidth() : (camera.right + camera.left) / 2;
  out[3] = isPerspective ? 0 : (camera.top + camera.bottom) / 2;
  if (view?.enabled) {
    out[0] = (halfWidth * view.width) / view.fullWidth;
    out[1] = (halfHeight * view.height) / view.fullHeight;
    out[2] += halfWidth * ((2 * view.offsetX + view.width) / view.fullWidth - 1);
    out[3] -= halfHeight * ((2 * view.offsetY + view.height) / view.fullHeight - 1);
  }
  return out;
}

const window = new Float64Array(4);

function writeFields(camera: Supported, optics: Optics): void {
  const { centerX, centerY, halfWidth, halfHeight } = optics;
  if (camera.view) camera.view.enabled = false;
  if ('fov' in camera) {
    const aspect = halfWidth / halfHeight;
    Object.assign(camera, { fov: 2 * Math.atan(halfHeight * camera.zoom) * DEGREES, aspect, filmOffset: 0 });
    if (centerX || centerY)
      camera.setViewOffset(aspect, 1, centerX / halfHeight / 2, -centerY / halfHeight / 2, aspect, 1);
  } else {
    // The size goes into `zoom`, so that a program which sets the edges on a resize keeps it.
    camera.zoom = (camera.top - camera.bottom) / 2 / halfHeight;
    const unzoomed = { ...optics, halfWidth: halfWidth * camera.zoom, halfHeight: halfHeight * camera.zoom };
    Object.assign(camera, edgesOf(unzoomed, 1));
  }
}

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
function updateMatrices(camera: Supported): void {
  const { scale, parent, children, matrix, matrixWorld, matrixWorldInverse } = camera;
  const isAlone = !parent && children.length === 0 && scale.x === 1 && scale.y === 1 && scale.z === 1;
  camera.updateMatrix();
  // three's own update takes the matrix apart again to look for a scale.
  if (isAlone && camera.matrixWorldAutoUpdate) {
    matrixWorld.copy(matrix);
    invertRigid(matrixWorldInverse.elements, matrix.elements);
  } else camera.updateMatrixWorld();
}

function engineOf(camera: Supported): EngineCamera {
  const isPerspective = 'fov' in camera;
  const { updateProjectionMatrix } = camera;

  let isOwnKind = true;

  /** The lens's fields leave out what a resize handler sets without meaning a new lens: the aspect, or edges that are not in use. */
  function readLensFields({ lens, viewport }: Fields): void {
    const { view } = camera;
    viewport[1] = 1;
    if (!('fov' in camera)) {
      findWindow(window, camera);
      for (let i = 0; i < 4; i++) lens[i] = isOwnKind ? window[i] : 0;
      viewport[0] = window[0] / window[1];
      return;
    }
    lens[0] = camera.fov;
    lens[1] = camera.zoom;
    lens[2] = camera.filmOffset;
    lens[3] = view?.enabled ? view.width / view.fullWidth : 1;
    lens[4] = view?.enabled ? view.height / view.fullHeight : 1;
    lens[5] = view?.enabled ? view.offsetX / view.fullWidth : 0;
    lens[6] = view?.enabled ? view.offsetY / view.fullHeight : 0;
    viewport[0] = (camera.aspect * lens[3]) / lens[4];
  }

  function setKind(isParallel: boolean, rebuild = updateProjectionMatrix): void {
    // Shaders and `Raycaster` go by these flags.
    Object.assign(camera, { isPerspectiveCamera: !isParallel, isOrthographicCamera: isParallel });
    camera.updateProjectionMatrix = rebuild;
    camera.updateProjectionMatrix();
  }

  return {
    convention: OPEN_GL,
    worldUp: camera.up,
    readPoseFields(out) {
      camera.position.toArray(out.position);
      camera.quaternion.toArray(out.rotation);
      setMatrix(out.matrix, camera.matrixAutoUpdate ? undefined : camera.matrix.elements);
    },
    readOtherFields(out) {
      readLensFields(out);
      out.clipRange[0] = camera.near;
      out.clipRange[1] = camera.far;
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
    readOptics: () => opticsFrom(isPerspective, [...findWindow(window, camera)], camera.near, camera.far),
    writePose({ position, orientation }) {
      camera.position.fromArray(position);
      camera.quaternion.fromArray(orientation);
      updateMatrices(camera);
    },
    writeOptics(optics) {
      isOwnKind = optics.b === Number(isPerspective);
      Object.assign(camera, { near: optics.near, far: optics.far });
      if (isOwnKind) writeFields(camera, optics);
      if (isOwnKind && optics.far < Infinity) {
        setKind(!isPerspective);
        return;
      }
      // Renderers and resize handlers call this at will, and would put three's own matrix back.
      setKind(optics.b === 0, () => {
        const reversedDepth = camera.reversedDepth === true;
        const isZeroToOne = reversedDepth || camera.coordinateSystem === WebGPUCoordinateSystem;
        const depth = isZeroToOne ? 'zero-to-one' : OPEN_GL.depth;
        camera.projectionMatrix.fromArray(projectionOf(optics, { ...OPEN_GL, depth, reversedDepth }));
        camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
      });
    },
    release: () => setKind(!isPerspective),
  };
}

/**
 * Controls for a three.js camera. They start from its pose, lens and `up`; `update` writes to it, and
 * notices when the program has.
 *
 * @throws TypeError unless it is a `PerspectiveCamera` or an `OrthographicCamera`.
 */
export function createControls(camera: ThreeCamera, options?: AdapterOptions): Controls {
  const { isCamera, isArrayCamera, updateProjectionMatrix } = Object(camera);
  if (!isCamera || isArrayCamera || !updateProjectionMatrix) {
    const kind = isArrayCamera ? 'ArrayCamera' : (camera?.type ?? camera);
    fail('camera', "three's PerspectiveCamera or OrthographicCamera", kind, TypeError);
  }
  return new EngineControls(engineOf(camera as Supported), options);
}
