import { type Camera, EventDispatcher, MOUSE, TOUCH, Vector3 } from 'three';
import type { Vec2 } from '../../math/types.js';
import { type Dialect, THREE_ORBIT } from './dialect.js';

/** `start` and `end` come before and after a gesture, and `change` comes when the camera has moved. */
export interface OrbitControlsEventMap {
  change: object;
  start: object;
  end: object;
}

/** The values of `state`. */
export const STATE = {
  none: -1,
  rotate: 0,
  dolly: 1,
  pan: 2,
  touchRotate: 3,
  touchPan: 4,
  touchDollyPan: 5,
  touchDollyRotate: 6,
} as const;

/**
 * The properties of `OrbitControls`. You may set any at any time, and it takes effect at the next `update`.
 */
export class OrbitSettings<TCamera extends Camera = Camera> extends EventDispatcher<OrbitControlsEventMap> {
  /** A `PerspectiveCamera` or an `OrthographicCamera`. */
  object: TCamera;
  domElement: HTMLElement | SVGElement | null = null;
  /** Set it to false to ignore input. */
  enabled = true;
  /** The kind of drag under way, numbered as three numbers them; -1 for none. */
  state: number = STATE.none;
  /** The world point that the camera looks at and orbits. */
  target = new Vector3();

  /** The target stays between `minTargetRadius` and `maxTargetRadius` of this point. */
  cursor = new Vector3();
  minTargetRadius = 0;
  maxTargetRadius = Infinity;
  /** With `maxDistance`, limits the distance from the camera to the target, in world units. */
  minDistance = 0;
  maxDistance = Infinity;
  /** With `maxZoom`, limits an orthographic camera's `zoom`. */
  minZoom = 0;
  maxZoom = Infinity;
  /** With `maxPolarAngle`, limits the vertical orbit, in radians from straight above the target. */
  minPolarAngle = 0;
  maxPolarAngle = Math.PI;
  /** With `maxAzimuthAngle`, limits the horizontal orbit, in radians. They apply only if both are finite. */
  minAzimuthAngle = -Infinity;
  maxAzimuthAngle = Infinity;

  /** With damping, call `update` on every frame. */
  enableDamping = false;
  /** The fraction of the remaining motion that is made in 1/60 of a second, at any frame rate. */
  dampingFactor = 0.05;
  autoRotate = false;
  /** Full turns per minute. */
  autoRotateSpeed = 2;

  enableRotate = true;
  rotateSpeed = 1;
  keyRotateSpeed = 1;
  enablePan = true;
  panSpeed = 1;
  /** The CSS pixels that each press of an arrow key pans by. */
  keyPanSpeed = 7;
  /** If true, the camera pans in the plane of the screen; if false, along the ground. */
  screenSpacePanning = true;
  enableZoom = true;
  zoomSpeed = 1;
  zoomToCursor = false;

  /** Key codes, for `listenToKeyEvents`. */
  keys = { LEFT: 'ArrowLeft', UP: 'ArrowUp', RIGHT: 'ArrowRight', BOTTOM: 'ArrowDown' };
  mouseButtons: { LEFT?: MOUSE | null; MIDDLE?: MOUSE | null; RIGHT?: MOUSE | null } = {
    LEFT: MOUSE.ROTATE,
    MIDDLE: MOUSE.DOLLY,
    RIGHT: MOUSE.PAN,
  };
  touches: { ONE?: TOUCH | null; TWO?: TOUCH | null } = { ONE: TOUCH.ROTATE, TWO: TOUCH.DOLLY_PAN };

  constructor(object: TCamera) {
    super();
    this.object = object;
  }

  /** @internal See `Controls`. */
  get [Symbol.toStringTag](): string {
    return 'OrbitControls';
  }

  /** @internal */
  get dialect(): Dialect {
    return THREE_ORBIT;
  }

  /** @internal The signs of sideways and of upward turns. */
  get senses(): Vec2 {
    return [1, 1];
  }
}

/** Makes the left button and one finger pan, along the ground. */
export function setUpAsMap(settings: OrbitSettings): void {
  settings.screenSpacePanning = false;
  Object.assign(settings.mouseButtons, { LEFT: MOUSE.PAN, RIGHT: MOUSE.ROTATE });
  Object.assign(settings.touches, { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_ROTATE });
}
