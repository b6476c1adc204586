import type { Object3D } from 'three';
import { warn } from '../../math/warnings.js';
import type { ThreeCamera } from '../three-fields.js';
import { ACTION, type Action } from './actions.js';
import { type CameraControlsEvent, EventDispatcher } from './events.js';

function retired(name: string, successor: string): 0 {
  warn(`${name} does nothing, as in camera-controls 3. Use ${successor}.`);
  return 0;
}

/** The plain properties of `CameraControls`. You may set any at any time. */
export class CameraControlsSettings extends EventDispatcher<CameraControlsEvent> {
  /** With `maxPolarAngle`, limits the vertical orbit, in radians from straight above the target. */
  minPolarAngle = 0;
  maxPolarAngle = Math.PI;
  /** With `maxAzimuthAngle`, limits the horizontal orbit, in radians. */
  minAzimuthAngle = -Infinity;
  maxAzimuthAngle = Infinity;
  /** With `maxDistance`, limits a dolly, in world units. */
  minDistance = Number.EPSILON;
  maxDistance = Infinity;
  /** Whether the user's dolly goes on at those limits, and takes the target along. */
  infinityDolly = false;
  /** With `maxZoom`, limits the camera's `zoom`. */
  minZoom = 0.01;
  maxZoom = Infinity;

  /** Seconds in which a transition covers about 60% of its way. */
  smoothTime = 0.25;
  /** The same for the user's gestures. */
  draggingSmoothTime = 0.125;
  /** World units a second, for the target, the distance and the focal offset. */
  maxSpeed = Infinity;
  /** The gap, in radians or world units, under which `rest` fires and promises resolve. */
  restThreshold = 0.01;

  azimuthRotateSpeed = 1;
  polarRotateSpeed = 1;
  dollySpeed = 1;
  /** At 2, what is at the target's depth follows the cursor. */
  truckSpeed = 2;
  dollyDragInverted = false;
  dollyToCursor = false;
  /** It does nothing, as in camera-controls 3. Use `ACTION.OFFSET`. */
  dragToOffset = false;
  /** At 0 the target slides along the boundary, and at 1 it stops there. */
  boundaryFriction = 0;
  /** Meshes that a perspective camera stays in front of, as seen from the target. */
  colliderMeshes: Object3D[] = [];

  mouseButtons: Record<'left' | 'middle' | 'right' | 'wheel', Action>;
  touches: Record<'one' | 'two' | 'three', Action>;

  constructor(camera: ThreeCamera) {
    super();
    const zooms = Object(camera).isOrthographicCamera;
    const [wheel, two] = zooms
      ? [ACTION.ZOOM, ACTION.TOUCH_ZOOM_TRUCK]
      : [ACTION.DOLLY, ACTION.TOUCH_DOLLY_TRUCK];
    this.mouseButtons = { left: ACTION.ROTATE, middle: ACTION.DOLLY, right: ACTION.TRUCK, wheel };
    this.touches = { one: ACTION.TOUCH_ROTATE, two, three: ACTION.TOUCH_TRUCK };
  }

  /** @deprecated Use `smoothTime`. */
  get dampingFactor(): number {
    return retired('dampingFactor', 'smoothTime');
  }

  set dampingFactor(_: number) {
    retired('dampingFactor', 'smoothTime');
  }

  /** @deprecated Use `draggingSmoothTime`. */
  get draggingDampingFactor(): number {
    return retired('draggingDampingFactor', 'draggingSmoothTime');
  }

  set draggingDampingFactor(_: number) {
    retired('draggingDampingFactor', 'draggingSmoothTime');
  }

  /** @deprecated Use `ACTION.SCREEN_PAN`. */
  set verticalDragToForward(_: boolean) {
    retired('verticalDragToForward', 'ACTION.SCREEN_PAN');
  }
}

/** Where limits cross, the lower one wins. */
export const confined = (value: number, min: number, max: number): number =>
  Math.max(Math.min(value, max), min);
