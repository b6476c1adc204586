import type { EngineCamera } from '../engine-camera.js';
import { engineOf } from '../three-camera.js';
import type { ThreeCamera } from '../three-fields.js';

export interface ZoomedLens {
  /** The `zoom` that the lasting pose's lens has. */
  zoom: number;
  /** The one that three's camera was last given. */
  written: number;
}

/** A three.js camera whose `zoom` is the controls' own: a write to it is undone, and `fov` is left alone. */
export function engineWithZoom(object: ThreeCamera, lens: ZoomedLens): EngineCamera {
  const engine = engineOf(object);
  return {
    ...engine,
    readOtherFields(out) {
      engine.readOtherFields(out);
      if (object.zoom === lens.written || engine.isInXr?.()) return;
      Object.assign(object, { zoom: lens.written }).updateProjectionMatrix();
      engine.readOtherFields(out);
    },
    writeOptics(optics) {
      object.zoom = lens.zoom;
      engine.writeOptics(optics);
      lens.written = object.zoom;
    },
  };
}
