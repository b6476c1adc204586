// What a drag, a pinch and the wheel do. The springs make them, unless the controls inside have a pick or another mode.
import { distanceBetween, dot, plus, times } from '../../math/tuples.js';
import type { Vec2 } from '../../math/types.js';
import { pickRay } from '../../queries/project.js';
import type { Box, Place } from '../stand-in.js';
import { isPerspective } from '../three-fields.js';
import { type Action, MOVES } from './actions.js';
import { tangentOf } from './fitting.js';
import type { CameraControlsMoves } from './moves.js';
import { tupleOf } from './orbit.js';
import { confined } from './settings.js';
import type { Spring } from './spring.js';

/** What one step of a dolly toward the scene multiplies the distance by. */
const STEP = 0.95;

function steer(...springs: Spring[]): void {
  for (const spring of springs) spring.isSteered = true;
}

export class Gestures {
  #box: Box = { left: 0, top: 0, width: 0, height: 0 };

  constructor(readonly controls: CameraControlsMoves) {}

  /** Returns whether the picture has a size, without which pixels mean nothing. */
  measure(): boolean {
    this.#box = this.controls.driver.measure() ?? this.#box;
    return this.#box.width * this.#box.height > 0;
  }

  /** A hand that takes hold stops what it is about to move. */
  grab(action: Action, place: Place): void {
    const { driver } = this.controls;
    const { azimuth, polar, distance, target, offset, zoom } = driver.take();
    const held = [
      action & MOVES.rotate ? [azimuth, polar] : [],
      action & (MOVES.truck | MOVES.screenPan) ? [target] : [],
      action & MOVES.dolly ? [distance] : [],
      action & MOVES.zoom ? [zoom] : [],
      action & MOVES.offset ? [offset] : [],
    ];
    for (const spring of held.flat()) spring.halt();
    driver.drive(() => driver.rig.grab(...driver.rig.pixelAt(place, this.#box)));
  }

  /** @param way The pixels by which the view is to move right and down: against the hand. */
  slide(action: Action, way: Vec2): void {
    if (action & MOVES.truck) this.#truck(way);
    if (action & MOVES.screenPan) this.#screenPan(way);
    if (action & MOVES.offset) this.#offset(way);
  }

  rotate([dx, dy]: Vec2): void {
    const { controls } = this;
    const { rig, model } = controls.driver;
    const radians = (2 * Math.PI) / this.#box.height;
    const [azimuth, polar] = [
      dx * radians * controls.azimuthRotateSpeed,
      dy * radians * controls.polarRotateSpeed,
    ];
    if (this.#isHeldInside()) rig.orbit(-azimuth, polar);
    else controls.rotate(azimuth, polar, true);
    steer(model.orbit.azimuth, model.orbit.polar);
  }

  /** @param steps Positive goes away from the scene. */
  scale(action: Action, steps: number, place: Place): void {
    const { controls } = this;
    const { rig, model } = controls.driver;
    const { dollyToCursor, dollySpeed } = controls;
    const factor = STEP ** (-steps * dollySpeed);
    const dollies = !!(action & MOVES.dolly);
    const changesSize = dollies === isPerspective(model.object);
    const pixel = dollyToCursor ? rig.pixelAt(place, this.#box) : undefined;
    if (changesSize && rig.takesGestures) {
      rig.dolly(factor, pixel);
      steer(model.orbit.target, model.orbit.distance, model.orbit.zoom);
      return;
    }
    if (dollies) this.#dolly(factor, changesSize ? pixel : undefined);
    else controls.zoomTo(controls.driver.take().zoom.now[0] / factor, true);
    steer(dollies ? model.orbit.distance : model.orbit.zoom);
    const [width, height] = rig.camera.viewport;
    if (pixel && changesSize) model.cursor = [(2 * pixel[0]) / width - 1, 1 - (2 * pixel[1]) / height];
  }

  #dolly(factor: number, pixel?: Vec2): void {
    const { controls } = this;
    const { driver, minDistance, maxDistance, infinityDolly } = controls;
    const { distance, target, back } = driver.take();
    const [from] = distance.end;
    // Toward the cursor, an eye that is already past a limit stays as far from the target as it is.
    const allowed =
      infinityDolly && pixel
        ? confined(from * factor, Math.min(minDistance, from), Math.max(maxDistance, from))
        : confined(from * factor, minDistance, maxDistance);
    const excess = allowed - from * factor;
    if (infinityDolly && excess) {
      const ray = pixel && pickRay(driver.rig.pipeline.goal.shown, ...pixel).direction;
      const way = ray ? times(ray, -excess / dot(ray, back)) : times(back, -excess);
      const end = plus(tupleOf(target.end), way);
      target.aim(ray ? driver.model.boundary.nearest(end) : end);
      driver.go([target], true);
      if (ray) steer(target);
    }
    controls.reach(allowed, true);
  }

  #truck(way: Vec2): void {
    const { controls } = this;
    const { rig, model } = controls.driver;
    // At the default speed of 2, a point that is held follows the hand.
    const scale = (-controls.truckSpeed * rig.camera.viewport[1]) / this.#box.height / 2;
    if (this.#isHeldInside()) rig.pan(way[0] * scale, way[1] * scale);
    else controls.truck(...this.#inWorldUnits(way), true);
    steer(model.orbit.target);
  }

  #screenPan(way: Vec2): void {
    const { controls } = this;
    const [right, down] = this.#inWorldUnits(way);
    controls.truck(right, 0, true);
    controls.forward(-down, true);
    steer(controls.driver.model.orbit.target);
  }

  #offset(way: Vec2): void {
    const { controls } = this;
    const { offset } = controls.driver.model.orbit;
    controls.setFocalOffset(...plus(tupleOf(offset.end), [...this.#inWorldUnits(way), 0]), true);
    steer(offset);
  }

  #isHeldInside(): boolean {
    const { rig } = this.controls.driver;
    return rig.hasOtherMode || !!rig.pipeline.goal.drag?.point;
  }

  #inWorldUnits([dx, dy]: Vec2): Vec2 {
    const { truckSpeed, driver } = this.controls;
    const { object, orbit } = driver.model;
    const { width, height } = this.#box;
    if (!isPerspective(object)) {
      const { left, right, top, bottom, zoom } = object;
      return [
        (truckSpeed * dx * (right - left)) / zoom / width,
        (truckSpeed * dy * (top - bottom)) / zoom / height,
      ];
    }
    const reach = distanceBetween(driver.rig.drawn.position, tupleOf(orbit.target.now));
    const scale = (truckSpeed * reach * tangentOf(object)) / height;
    return [dx * scale, dy * scale];
  }
}
