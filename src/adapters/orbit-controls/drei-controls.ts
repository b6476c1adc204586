import type { Camera } from 'three';
import { wrapAngle } from '../../math/arithmetic.js';
import { finite } from '../../math/checks.js';
import type { Vec2 } from '../../math/types.js';
import type { ThreeCamera } from '../three-fields.js';
import { type Dialect, DREI } from './dialect.js';
import { azimuthOf, polarAngleOf } from './measures.js';
import { OrbitControls } from './orbit-controls.js';
import { NOTCH } from './wheel-and-keys.js';

/** drei's methods work apart from their object, as in `onClick={controls.reset}`. */
// biome-ignore format: one line
const BOUND = ['getPolarAngle', 'getAzimuthalAngle', 'setPolarAngle', 'setAzimuthalAngle', 'getDistance', 'listenToKeyEvents', 'stopListenToKeyEvents', 'saveState', 'reset', 'update', 'connect', 'dispose', 'dollyIn', 'dollyOut', 'getScale', 'setScale', 'getZoomScale'] as const;

/** What the `ref` of `<OrbitControls>` and `<MapControls>` holds: the members and the gestures of drei's. */
export class DreiControls extends OrbitControls<ThreeCamera> {
  /** Reverses both horizontal and vertical orbiting. */
  reverseOrbit = false;
  reverseHorizontalOrbit = false;
  reverseVerticalOrbit = false;

  /** @internal */
  constructor(camera: Camera) {
    super(camera as ThreeCamera);
    for (const name of BOUND) Object.assign(this, { [name]: this[name].bind(this) });
  }

  /** @internal */
  override get senses(): Vec2 {
    const senseOf = (isReversed: boolean) => (isReversed || this.reverseOrbit ? -1 : 1);
    return [senseOf(this.reverseHorizontalOrbit), senseOf(this.reverseVerticalOrbit)];
  }

  /** @internal */
  override get dialect(): Dialect {
    return DREI;
  }

  /** Orbits to a polar angle, in radians from straight above the target, with damping. */
  setPolarAngle(angle: number): void {
    const { rig } = this.driver;
    this.driver.act(() =>
      rig.orbit(0, wrapAngle(finite('angle', angle) - polarAngleOf(rig.pipeline.goal.camera))),
    );
  }

  /** Turns to an azimuth in radians, by the short way and with damping. */
  setAzimuthalAngle(angle: number): void {
    const { rig } = this.driver;
    this.driver.act(() =>
      rig.orbit(wrapAngle(azimuthOf(rig.pipeline.goal.camera) - finite('angle', angle)), 0),
    );
  }

  /** The factor by which one notch of the wheel multiplies the distance. */
  getZoomScale(): number {
    return NOTCH ** this.zoomSpeed;
  }

  /** @param dollyScale Default one notch. */
  override dollyIn(dollyScale = this.getZoomScale()): void {
    super.dollyIn(dollyScale);
  }

  /** @param dollyScale Default one notch. */
  override dollyOut(dollyScale = this.getZoomScale()): void {
    super.dollyOut(dollyScale);
  }

  /** Always returns 1, as in drei, because `setScale` applies its factor at once. */
  getScale(): number {
    return 1;
  }

  /** The same as `dollyIn`. */
  setScale(scale: number): void {
    this.dollyIn(scale);
  }
}
