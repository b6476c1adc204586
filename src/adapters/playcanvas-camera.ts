import {
  ASPECT_MANUAL,
  type CameraComponent,
  type Entity,
  Mat4,
  PROJECTION_ORTHOGRAPHIC,
  PROJECTION_PERSPECTIVE,
  Quat,
  Vec2,
  Vec3,
  VIEW_CENTER,
} from 'playcanvas';
import { OPEN_GL } from '../camera/convention.js';
import type { Optics } from '../camera/optics.js';
import { fail } from '../math/checks.js';
import { DEGREES, type EngineCamera, hasAspect, opticsFrom, setMatrix } from './engine-camera.js';
import { isSameProjection, opticsOfProjection, projectionOf } from './projection.js';

/** The camera component that was given, or that of the entity that was. */
export function componentOf(camera: Entity | CameraComponent): CameraComponent {
  const component = 'nearClip' in Object(camera) ? (camera as CameraComponent) : (camera as Entity)?.camera;
  if (!component?.entity)
    fail('camera', 'an entity with a camera component', Object(camera).name ?? camera, TypeError);
  return component;
}

type Calculation = CameraComponent['calculateProjection'];

export function engineOf(camera: CameraComponent): EngineCamera {
  const { entity } = camera;
  const [localPosition, localRotation] = [new Vec3(), new Quat()];
  /** Our `calculateProjection`, and the program's, which comes back on release. */
  let ours: Calculation = null;
  let theirs: Calculation = null;
  const calculated = new Mat4();

  /** The matrix of the program's own calculation, while that is in charge. */
  function calculatedByProgram(): Float32Array | undefined {
    if (!camera.calculateProjection || camera.calculateProjection === ours) return undefined;
    theirs = camera.calculateProjection;
    theirs(calculated.set(projectionOf(opticsOfFields(), OPEN_GL)), VIEW_CENTER);
    return calculated.data;
  }

  function opticsOfFields(): Optics {
    const { aspectRatio, projectionOffset } = camera;
    const isPerspective = camera.projection === PROJECTION_PERSPECTIVE;
    const tangent = Math.tan(camera.fov / DEGREES / 2) / (camera.horizontalFov ? aspectRatio : 1);
    const halfHeight = isPerspective ? tangent : camera.orthoHeight;
    const halfWidth = halfHeight * aspectRatio;
    const window = [halfWidth, halfHeight, projectionOffset.x * halfWidth, projectionOffset.y * halfHeight];
    return opticsFrom(isPerspective, window, camera.nearClip, camera.farClip);
  }

  function setCalculation(calculate: Calculation): void {
    camera.calculateProjection = calculate;
    // A calculation writes over the engine's cached matrix, which only a setter makes it build again.
    camera.projectionOffset = camera.projectionOffset.clone();
    calculate?.(camera.projectionMatrix, VIEW_CENTER);
  }

  return {
    native: camera,
    convention: OPEN_GL,
    readPoseFields(out) {
      entity.getLocalPosition().toArray(out.position);
      entity.getLocalRotation().toArray(out.rotation);
    },
    readOtherFields(out) {
      const { lens, clipRange, viewport } = out;
      lens[0] = camera.projection;
      lens[1] = camera.fov;
      lens[2] = Number(camera.horizontalFov);
      lens[3] = camera.orthoHeight;
      camera.projectionOffset.toArray(lens, 4);
      // Any change to its entries changes this sum.
      lens[6] = calculatedByProgram()?.reduce((sum, entry, i) => sum + entry * Math.sqrt(i + 2), 0) ?? 0;
      clipRange[0] = camera.nearClip;
      clipRange[1] = camera.farClip;
      viewport[0] = camera.aspectRatio;
      viewport[1] = 1;
      camera.rect.toArray(out.rect);
      setMatrix(out.parent, entity.parent?.getWorldTransform().data);
    },
    readPose: () => ({ position: entity.getPosition(), forward: entity.forward, up: entity.up }),
    isInXr: () => camera.system.app.xr?.active === true && camera.system.app.xr.camera === entity,
    readOptics() {
      const own = calculatedByProgram();
      return own ? opticsOfProjection(own, OPEN_GL) : opticsOfFields();
    },
    writePose({ position, orientation }) {
      entity.setLocalPosition(localPosition.fromArray(position));
      entity.setLocalRotation(localRotation.fromArray(orientation));
    },
    writeOptics(optics) {
      const { a, b, centerX, centerY, halfWidth, halfHeight, near, far } = optics;
      const [projection, own] = [projectionOf(optics, OPEN_GL), calculatedByProgram()];
      if (own && isSameProjection(projection, own)) return;
      camera.projection = b ? PROJECTION_PERSPECTIVE : PROJECTION_ORTHOGRAPHIC;
      // The engine's sorting and shadows cannot take an infinite plane.
      Object.assign(camera, {
        nearClip: near,
        farClip: far < Infinity ? far : Math.max(camera.farClip, 2 * near),
      });
      if (a === 0) camera.fov = 2 * Math.atan(camera.horizontalFov ? halfWidth : halfHeight) * DEGREES;
      if (b === 0) camera.orthoHeight = halfHeight;
      if (camera.aspectRatioMode === ASPECT_MANUAL) camera.aspectRatio = halfWidth / halfHeight;
      camera.projectionOffset = new Vec2(centerX / halfWidth, centerY / halfHeight);
      const isExpressed = a * b === 0 && far < Infinity && hasAspect(optics, camera.aspectRatio);
      ours = isExpressed ? null : (matrix: Mat4) => matrix.set(projection);
      setCalculation(ours);
    },
    release: () => calculatedByProgram() ?? setCalculation(theirs),
  };
}
