import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Convention } from '../camera/convention.js';
import { conventions } from '../camera/conventions.js';
import { edgesOf } from '../camera/optics.js';
import { fail } from '../math/checks.js';
import type { Frame } from '../math/frame.js';
import { type EngineCamera, hasAspect, opticsFrom, setMatrix } from './engine-camera.js';
import { isSameProjection, opticsOfProjection, projectionOf } from './projection.js';

// The values of Babylon's `Camera` constants.
const [PERSPECTIVE, ORTHOGRAPHIC] = [0, 1];
const VERTICAL_FOV = 0;

/** Babylon's types leave out `Float64Array`, which its code takes as well as any other. */
const asFloats = (array: Float64Array) => array as unknown as number[];

/** In a right-handed scene, Babylon 7's cameras look along their own +Z, and Babylon 9's along -Z. */
function looksAlongZ(camera: TargetCamera): boolean {
  const rotation = camera.rotationQuaternion ?? Quaternion.FromEulerVector(camera.rotation);
  const gaze = camera.getTarget().subtract(camera.position);
  return Vector3.Dot(new Vector3(0, 0, 1).applyRotationQuaternion(rotation), gaze) > 0;
}

/** Adds half a turn about the camera's own up. */
function turnAround({ rotation, rotationQuaternion: q }: TargetCamera): void {
  rotation.set(-rotation.x, rotation.y + Math.PI, -rotation.z);
  q?.set(-q.z, q.w, q.x, -q.y);
}

export function engineOf(camera: TargetCamera): EngineCamera {
  const engine = camera.getEngine();
  const isRightHanded = camera.getScene().useRightHandedSystem;
  const convention = isRightHanded ? conventions.openGL : conventions.direct3D;
  const { updateUpVectorFromRotation } = camera;

  /** The matrix that stands for optics which Babylon has no fields for. */
  let ours: Matrix | undefined;
  /** A perspective window's centre, in half widths and half heights, which Babylon has no fields for. */
  let shift = [0, 0];
  // Babylon has no public way to ask whether it is frozen.
  const frozenByProgram = () =>
    Object(camera)._doNotComputeProjectionMatrix && camera.getProjectionMatrix() !== ours
      ? camera.getProjectionMatrix()
      : undefined;
  const clipSpace = (): Convention => ({
    ...convention,
    depth: engine.isNDCHalfZRange ? 'zero-to-one' : 'negative-one-to-one',
    reversedDepth: engine.useReverseDepthBuffer,
  });
  const isMirrored = () => (camera.parent?.computeWorldMatrix().determinant() ?? 1) < 0;
  const farPlane = () => (camera.ignoreCameraMaxZ && camera.mode === PERSPECTIVE ? 0 : camera.maxZ);

  function findViewport(out: Float64Array): Float64Array {
    out[0] = engine.getRenderWidth() * camera.viewport.width;
    out[1] = engine.getRenderHeight() * camera.viewport.height;
    return out;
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
  const isBackToFront = isRightHanded && looksAlongZ(camera);

  return {
    native: camera,
    convention,
    worldUp,
    // Until `setTarget` is called, the target is just one unit ahead.
    distance: Math.abs(reach - 1) > 1e-4 && !camera.parent ? reach : undefined,
    readPoseFields(out) {
      camera.position.toArray(asFloats(out.position));
      (camera.rotationQuaternion ?? camera.rotation).toArray(asFloats(out.rotation));
    },
    readOtherFields(out) {
      const { lens, clipRange } = out;
      lens[0] = camera.mode;
      lens[1] = camera.fov;
      lens[2] = camera.fovMode;
      lens[3] = camera.orthoLeft ?? Infinity;
      lens[4] = camera.orthoRight ?? Infinity;
      lens[5] = camera.orthoBottom ?? Infinity;
      lens[6] = camera.orthoTop ?? Infinity;
      clipRange[0] = camera.minZ;
      clipRange[1] = farPlane();
      lens[7] = camera.projectionPlaneTilt || camera.oblique?.length || Number(isMirrored());
      lens[8] = frozenByProgram()?.updateFlag ?? 0;
      findViewport(out.viewport);
      out.rect[0] = camera.viewport.x;
      out.rect[1] = camera.viewport.y;
      out.rect[2] = camera.viewport.width;
      out.rect[3] = camera.viewport.height;
      setMatrix(out.parent, camera.parent?.computeWorldMatrix(true).m);
    },
    // `setTarget` gives a rotation with no roll about Y, and counts on `upVector` to stand the camera upright.
    readPose: () => ({
      ...readPose(),
      ...(!isYUp && camera.rotation.z === 0 && !camera.parent && { up: worldUp }),
    }),
    readOptics() {
      const { projectionPlaneTilt, oblique } = camera;
      if (projectionPlaneTilt)
        fail("the camera's projectionPlaneTilt", '0, since no lens has a tilt', projectionPlaneTilt);
      if (oblique?.length)
        fail("the camera's oblique", 'null, since no lens has slanting parallel rays', oblique);
      if (isMirrored())
        fail("the camera's parent", 'unmirrored, since no lens mirrors the picture', camera.parent?.name);
      const frozen = frozenByProgram();
      if (frozen) return opticsOfProjection(frozen.m, clipSpace());
      const [width, height] = findViewport(new Float64Array(2));
      if (camera.mode === PERSPECTIVE) {
        const unit = Math.tan(camera.fov / 2) / (camera.fovMode === VERTICAL_FOV ? height : width);
        return opticsFrom(
          true,
          [unit * width, unit * height, shift[0] * unit * width, shift[1] * unit * height],
          camera.minZ > 0 ? camera.minZ : 0.1,
          farPlane() || Infinity,
        );
      }
      // The default edges are those of the whole canvas, even in a part of it.
      const [x, y] = [engine.getRenderWidth() / 2, engine.getRenderHeight() / 2];
      const [left, right] = [camera.orthoLeft ?? -x, camera.orthoRight ?? x];
      const [bottom, top] = [camera.orthoBottom ?? -y, camera.orthoTop ?? y];
      const window = [right - left, top - bottom, right + left, top + bottom].map((twice) => twice / 2);
      return opticsFrom(false, window, camera.minZ, camera.maxZ);
    },
    writePose(local) {
      camera.position.fromArray(asFloats(local.position));
      camera.rotationQuaternion?.fromArray(asFloats(local.orientation));
      setEulerAngles(camera.rotation, local, isRightHanded ? -1 : 1);
      if (isBackToFront) turnAround(camera);
      // Otherwise the view is a look-at with a fixed up, which has no roll and fails at the poles.
      camera.updateUpVectorFromRotation = true;
      camera.getViewMatrix(true);
    },
    writeOptics(optics) {
      const { a, b, centerX, centerY, halfWidth, halfHeight, near, far } = optics;
      const [projection, frozen] = [projectionOf(optics, clipSpace()), frozenByProgram()];
      if (frozen && isSameProjection(projection, frozen.m)) return;
      Object.assign(camera, {
        mode: b ? PERSPECTIVE : ORTHOGRAPHIC,
        minZ: near,
        maxZ: far < Infinity ? far : camera.ignoreCameraMaxZ ? camera.maxZ : 0,
      });
      if (b === 0) {
        const { left, right, bottom, top } = edgesOf(optics, 1);
        Object.assign(camera, { orthoLeft: left, orthoRight: right, orthoBottom: bottom, orthoTop: top });
      }
      if (a === 0) camera.fov = 2 * Math.atan(camera.fovMode === VERTICAL_FOV ? halfHeight : halfWidth);
      shift = [centerX / halfWidth, centerY / halfHeight];
      const isCentred = !centerX && !centerY && hasAspect(optics, engine.getAspectRatio(camera));
      const isExpressed = (b === 0 || (a === 0 && isCentred)) && !(camera.ignoreCameraMaxZ && far < Infinity);
      // Babylon builds into the matrix that it was last given, which must not be the program's.
      if (frozen || !isExpressed) camera.freezeProjectionMatrix(Matrix.FromArray(projection));
      ours = isExpressed ? undefined : camera.getProjectionMatrix();
      if (isExpressed) camera.unfreezeProjectionMatrix();
      camera.getProjectionMatrix(true);
    },
    release() {
      if (!isYUp) camera.upVector.copyFrom(worldUp);
      camera.updateUpVectorFromRotation = updateUpVectorFromRotation;
      if (!frozenByProgram()) camera.unfreezeProjectionMatrix();
      camera.getProjectionMatrix(true);
    },
  };
}

/**
 * Babylon's `rotation`: about Z, then X, then Y. Its own conversion snaps near the poles.
 *
 * @param ahead 1 if the node's Z is its forward, and -1 if that is its back.
 */
function setEulerAngles(out: Vector3, { right, up, forward }: Frame, ahead: 1 | -1): void {
  const level = Math.sqrt(forward[0] ** 2 + forward[2] ** 2);
  const y =
    level > 1e-8 ? Math.atan2(ahead * forward[0], ahead * forward[2]) : Math.atan2(-right[2], right[0]);
  const cosine = Math.cos(y);
  const sine = Math.sin(y);
  out.x = Math.atan2(-ahead * forward[1], level);
  out.y = y;
  out.z = Math.atan2(up[2] * sine - up[0] * cosine, right[0] * cosine - right[2] * sine);
}
