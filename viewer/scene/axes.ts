import {
  type Axes,
  Camera,
  type Convention,
  conventions,
  convert,
  type ReadonlyCamera,
  type Vec3,
} from 'eyepoint';
import { Vector3 } from 'three';

/** Each axis that may be up, with the right-handed world that it usually means. */
export const UP_AXES = {
  '+Y': { up: [0, 1, 0], world: 'RUB' },
  '+Z': { up: [0, 0, 1], world: 'RFU' },
  '+X': { up: [1, 0, 0], world: 'UBR' },
  '−Y': { up: [0, -1, 0], world: 'RDF' },
  '−Z': { up: [0, 0, -1], world: 'FRD' },
  '−X': { up: [-1, 0, 0], world: 'DBL' },
} as const;

export type UpAxis = keyof typeof UP_AXES;

/** The axis within an angle of a direction, if there is one. */
export const axisAlong = (direction: Vec3, radians = 1e-6): UpAxis | undefined =>
  (Object.keys(UP_AXES) as UpAxis[]).find(
    (name) => new Vector3(...UP_AXES[name].up).angleTo(new Vector3(...direction)) <= radians,
  );

export function isRightHanded(convention: Convention): boolean {
  const { right, up, forward } = new Camera({ convention });
  return new Vector3(...right).cross(new Vector3(...up)).dot(new Vector3(...forward)) < 0;
}

/** The world in which three.js can show a convention's scene: its own, unless that is left-handed. */
export const rightHandedWorldOf = (convention: Convention): Axes =>
  (isRightHanded(convention) ? convention : conventions.openGL).world;

/** What three.js draws with, in a right-handed world's own coordinates. */
export const drawnIn = (world: Axes): Convention => ({ ...conventions.openGL, world });

/** The viewer's camera, with the same numbers, as one that knows which world they are in and so can be converted. */
export function twinIn(world: Axes, camera: ReadonlyCamera): Camera {
  const twin = new Camera({ convention: drawnIn(world), viewport: camera.viewport, worldUp: camera.worldUp });
  twin.setView(camera.getView());
  return twin;
}

export const worldUpOf = (convention: Convention): Vec3 => new Camera({ convention }).worldUp;

/** The camera as its matrices draw: without its distortion. */
export function asPinhole(camera: Camera): Camera {
  if (camera.lens.kind === 'calibrated') camera.setLens({ ...camera.lens, distortion: undefined });
  return camera;
}

/** A file's camera, as three.js can draw with it. */
export const asShown = (camera: ReadonlyCamera): Camera =>
  asPinhole(convert(camera, drawnIn(rightHandedWorldOf(camera.convention))));
