import {
  type Intersection,
  Matrix3,
  Matrix4,
  type Object3D,
  type OrthographicCamera,
  type PerspectiveCamera,
  Raycaster,
  type Camera as ThreeCamera,
  Vector3,
  WebGPUCoordinateSystem,
} from 'three';
import { OPEN_GL } from '../camera/convention.js';
import { edgesOf, type Optics } from '../camera/optics.js';
import type { Controls } from '../controls/controls.js';
import type { Cast } from '../controls/features/collisions/probe.js';
import type { Picker } from '../controls/picking.js';
import { fail } from '../math/checks.js';
import type { Ray } from '../math/types.js';
import { type EngineCamera, opticsFrom } from './engine-camera.js';
import { type AdapterOptions, EngineControls } from './engine-controls.js';
import { projectionOf } from './projection.js';

export type { AdapterOptions };

const DEGREES = 180 / Math.PI;

type Supported = PerspectiveCamera | OrthographicCamera;

/** The window that three would build from the camera's fields, with a perspective one at depth 1. */
function windowOf(camera: Supported): number[] {
  const { zoom, view } = camera;
  let [halfWidth, halfHeight, centerX, centerY] = [0, 0, 0, 0];
  if ('fov' in camera) {
    halfHeight = Math.tan(camera.fov / DEGREES / 2) / zoom;
    halfWidth = halfHeight * camera.aspect;
    centerX = camera.filmOffset / camera.getFilmWidth();
  } else {
    [halfWidth, halfHeight] = [
      (camera.right - camera.left) / 2 / zoom,
      (camera.top - camera.bottom) / 2 / zoom,
    ];
    [centerX, centerY] = [(camera.right + camera.left) / 2, (camera.top + camera.bottom) / 2];
  }
  if (!view?.enabled) return [halfWidth, halfHeight, centerX, centerY];
  return [
    (halfWidth * view.width) / view.fullWidth,
    (halfHeight * view.height) / view.fullHeight,
    centerX + halfWidth * ((2 * view.offsetX + view.width) / view.fullWidth - 1),
    centerY - halfHeight * ((2 * view.offsetY + view.height) / view.fullHeight - 1),
  ];
}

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

function engineOf(camera: Supported): EngineCamera {
  const isPerspective = 'fov' in camera;
  const { updateProjectionMatrix } = camera;

  let isOwnKind = true;

  /** Leaves out what a resize handler sets without meaning a new lens: the aspect, or edges that are not in use. */
  function lensFields(): unknown[] {
    if (!('fov' in camera)) return isOwnKind ? windowOf(camera) : [];
    return [
      camera.fov,
      camera.zoom,
      camera.filmOffset,
      ...(camera.view?.enabled ? Object.values(camera.view) : []),
    ];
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
    fields: () => ({
      position: camera.position.toArray(),
      rotation: camera.matrixAutoUpdate ? camera.quaternion.toArray() : [...camera.matrix.elements],
      lens: lensFields(),
      clipRange: [camera.near, camera.far],
    }),
    parentMatrix() {
      camera.parent?.updateWorldMatrix(true, false);
      return camera.parent?.matrixWorld.elements;
    },
    viewport() {
      const [halfWidth, halfHeight] = windowOf(camera);
      return [halfWidth / halfHeight, 1];
    },
    readPose() {
      camera.matrixWorldNeedsUpdate = true;
      camera.updateWorldMatrix(true, false);
      const [up, back, position] = [1, 2, 3].map((i) =>
        new Vector3().setFromMatrixColumn(camera.matrixWorld, i),
      );
      return { position, up, forward: back.negate() };
    },
    readOptics: () => opticsFrom(isPerspective, windowOf(camera), camera.near, camera.far),
    writePose({ position, orientation }) {
      camera.position.set(...position);
      camera.quaternion.set(...orientation);
      camera.updateMatrix();
      camera.updateMatrixWorld();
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

const isShown = (object: Object3D | null): boolean => !object || (object.visible && isShown(object.parent));

/** Only meshes count: lines and points are hit a whole unit away, and sprites need a camera. */
function firstHit(
  objects: Object3D | Object3D[],
  { origin, direction }: Ray,
  reach = Infinity,
): Intersection | undefined {
  const meshes: Object3D[] = [];
  for (const root of [objects].flat())
    if (isShown(root))
      root.traverseVisible((part) => 'isMesh' in part && !('isLineSegments2' in part) && meshes.push(part));
  const raycaster = new Raycaster(new Vector3(...origin), new Vector3(...direction), 0, reach);
  // With three-mesh-bvh installed, this makes it stop at the nearest.
  return Object.assign(raycaster, { firstHitOnly: true }).intersectObjects(meshes, false)[0];
}

/** A `pick` over the visible meshes in and under the objects, by three's `Raycaster`. */
export const createPick =
  (objects: Object3D | Object3D[]): Picker =>
  (ray) =>
    firstHit(objects, ray)?.distance;

/** A `cast` for `collisions` over the same. As in drawing, a face is hit from its material's `side` only. */
export const createCast =
  (objects: Object3D | Object3D[]): Cast =>
  (ray, reach) => {
    const hit = firstHit(objects, ray, reach);
    if (!hit?.face) return undefined;
    const { object, instanceId, distance, face } = hit;
    const placement = new Matrix4();
    if (instanceId !== undefined && 'getMatrixAt' in object)
      Object(object).getMatrixAt(instanceId, placement);
    const turn = new Matrix3().getNormalMatrix(placement.premultiply(object.matrixWorld));
    return { distance, normal: face.normal.clone().applyNormalMatrix(turn) };
  };
