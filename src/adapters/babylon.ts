import type { Camera as BabylonCamera } from '@babylonjs/core/Cameras/camera.js';
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Ray as BabylonRay } from '@babylonjs/core/Culling/ray.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { conventions } from '../camera/conventions.js';
import { edgesOf } from '../camera/optics.js';
import type { Controls } from '../controls/controls.js';
import type { Cast } from '../controls/features/collisions/probe.js';
import type { Picker } from '../controls/picking.js';
import { fail } from '../math/checks.js';
import type { Ray, Vec2 } from '../math/types.js';
import { type EngineCamera, hasAspect, opticsFrom } from './engine-camera.js';
import { type AdapterOptions, EngineControls } from './engine-controls.js';
import { projectionOf } from './projection.js';

export type { AdapterOptions };

// The values of Babylon's `Camera` constants.
const [PERSPECTIVE, ORTHOGRAPHIC] = [0, 1];
const VERTICAL_FOV = 0;

/** The others work out their own pose on each frame. */
const SUPPORTED = [
  'TargetCamera',
  'FreeCamera',
  'UniversalCamera',
  'TouchCamera',
  'GamepadCamera',
  'FlyCamera',
];

function engineOf(camera: TargetCamera): EngineCamera {
  const engine = camera.getEngine();
  const isRightHanded = camera.getScene().useRightHandedSystem;
  const convention = isRightHanded ? conventions.openGL : conventions.direct3D;
  const { updateUpVectorFromRotation } = camera;

  function viewport(): Vec2 {
    const { width, height } = camera.viewport;
    return [engine.getRenderWidth() * width, engine.getRenderHeight() * height];
  }

  function readPose() {
    camera.getViewMatrix(true);
    const { m } = camera.getWorldMatrix();
    const [up, ahead, eye] = [4, 8, 12].map((i) => new Vector3(m[i], m[i + 1], m[i + 2]));
    // The matrix is float32, and the camera's own position is not.
    return {
      position: camera.parent ? eye : camera.position,
      up,
      forward: isRightHanded ? ahead.negate() : ahead,
    };
  }

  // Babylon turns `upVector` with a camera that rolls. Then it is the camera's up, and says nothing of the world's.
  const isOwnUp = Vector3.Distance(readPose().up, camera.upVector) < 1e-4;
  const isOnAxis = camera.upVector.asArray().some((part) => Math.abs(part) > 1 - 1e-6);
  const worldUp = isOwnUp && !isOnAxis ? Vector3.Up() : camera.upVector.normalizeToNew();
  const isYUp = worldUp.y > 1 - 1e-9;
  const reach = Vector3.Distance(camera.getTarget(), camera.position);

  return {
    convention,
    worldUp,
    // Until `setTarget` is called, the target is just one unit ahead.
    distance: Math.abs(reach - 1) > 1e-4 && !camera.parent ? reach : undefined,
    fields: () => ({
      position: camera.position.asArray(),
      rotation: (camera.rotationQuaternion ?? camera.rotation).asArray(),
      lens: [
        camera.mode,
        camera.fov,
        camera.fovMode,
        camera.orthoLeft,
        camera.orthoRight,
        camera.orthoBottom,
        camera.orthoTop,
      ],
      clipRange: [camera.minZ, camera.maxZ],
    }),
    parentMatrix: () => camera.parent?.computeWorldMatrix(true).m,
    viewport,
    // `setTarget` gives a rotation with no roll about Y, and counts on `upVector` to stand the camera upright.
    readPose: () => ({
      ...readPose(),
      ...(!isYUp && camera.rotation.z === 0 && !camera.parent && { up: worldUp }),
    }),
    readOptics() {
      const [width, height] = viewport();
      if (camera.mode === PERSPECTIVE) {
        const unit = Math.tan(camera.fov / 2) / (camera.fovMode === VERTICAL_FOV ? height : width);
        return opticsFrom(
          true,
          [unit * width, unit * height],
          camera.minZ > 0 ? camera.minZ : 0.1,
          camera.maxZ || Infinity,
        );
      }
      const [left, right] = [camera.orthoLeft ?? -width / 2, camera.orthoRight ?? width / 2];
      const [bottom, top] = [camera.orthoBottom ?? -height / 2, camera.orthoTop ?? height / 2];
      const window = [right - left, top - bottom, right + left, top + bottom].map((twice) => twice / 2);
      return opticsFrom(false, window, camera.minZ, camera.maxZ);
    },
    writePose(local) {
      camera.position.set(...local.position);
      camera.rotationQuaternion?.set(...local.orientation);
      camera.rotation.set(...eulerAnglesOf(local.worldMatrix()));
      // Otherwise the view is a look-at with a fixed up, which has no roll and fails at the poles.
      camera.updateUpVectorFromRotation = true;
      camera.getViewMatrix(true);
    },
    writeOptics(optics) {
      const { a, b, centerX, centerY, halfWidth, halfHeight, near, far } = optics;
      Object.assign(camera, {
        mode: b ? PERSPECTIVE : ORTHOGRAPHIC,
        minZ: near,
        maxZ: far < Infinity ? far : 0,
      });
      if (b === 0) {
        const { left, right, bottom, top } = edgesOf(optics, 1);
        Object.assign(camera, { orthoLeft: left, orthoRight: right, orthoBottom: bottom, orthoTop: top });
      }
      if (a === 0) camera.fov = 2 * Math.atan(camera.fovMode === VERTICAL_FOV ? halfHeight : halfWidth);
      const isCentred = !centerX && !centerY && hasAspect(optics, engine.getAspectRatio(camera));
      if (b === 0 || (a === 0 && isCentred)) camera.unfreezeProjectionMatrix();
      else {
        const depth = engine.isNDCHalfZRange ? 'zero-to-one' : 'negative-one-to-one';
        const clipSpace = { ...convention, depth, reversedDepth: engine.useReverseDepthBuffer } as const;
        camera.freezeProjectionMatrix(Matrix.FromArray(projectionOf(optics, clipSpace)));
      }
      camera.getProjectionMatrix(true);
    },
    release() {
      if (!isYUp) camera.upVector.copyFrom(worldUp);
      camera.updateUpVectorFromRotation = updateUpVectorFromRotation;
      camera.unfreezeProjectionMatrix();
      camera.getProjectionMatrix(true);
    },
  };
}

/** Babylon's `rotation`: about Z, then X, then Y. Its own conversion snaps near the poles. */
function eulerAnglesOf(m: number[]): [x: number, y: number, z: number] {
  const level = Math.hypot(m[8], m[10]);
  const y = level > 1e-8 ? Math.atan2(m[8], m[10]) : Math.atan2(-m[2], m[0]);
  const along = (column: number) => m[column] * Math.cos(y) - m[column + 2] * Math.sin(y);
  return [Math.atan2(-m[9], level), y, Math.atan2(-along(4), along(0))];
}

/**
 * Controls for a Babylon.js camera, in a left- or right-handed scene. They start from its pose, lens and up;
 * `update` writes to it, and notices when the program has. Do not call the camera's `attachControl` as well.
 *
 * @throws TypeError for a camera that places itself, such as an `ArcRotateCamera` or one with a `lockedTarget`.
 */
export function createControls(camera: BabylonCamera, options?: AdapterOptions): Controls {
  const kind = camera?.getClassName?.() ?? camera;
  if (!SUPPORTED.includes(kind))
    fail('camera', "Babylon's FreeCamera, UniversalCamera or TargetCamera", kind, TypeError);
  const free = camera as TargetCamera;
  if (free.lockedTarget)
    fail("the camera's lockedTarget", 'null', free.lockedTarget.name ?? 'a point', TypeError);
  return new EngineControls(engineOf(free), options);
}

type Predicate = (mesh: AbstractMesh) => boolean;

function firstHit(scene: Scene, { origin, direction }: Ray, reach: number, predicate?: Predicate) {
  const hit = scene.pickWithRay(
    new BabylonRay(new Vector3(...origin), new Vector3(...direction), reach),
    predicate,
  );
  return hit?.hit ? hit : undefined;
}

/** A `pick` by `scene.pickWithRay`: over the pickable meshes, or those that the predicate accepts. */
export const createPick =
  (scene: Scene, predicate?: Predicate): Picker =>
  (ray) =>
    firstHit(scene, ray, Number.MAX_VALUE, predicate)?.distance;

/** A `cast` for `collisions` over the same. */
export const createCast =
  (scene: Scene, predicate?: Predicate): Cast =>
  (ray, reach) => {
    const hit = firstHit(scene, ray, reach, predicate);
    const normal = hit?.getNormal(true, false);
    return hit && normal ? { distance: hit.distance, normal } : undefined;
  };
