// Where a walk begins.
import type { Camera } from 'eyepoint';
import { Vector3 } from 'three';
import { EYE_HEIGHT, type Site } from './rules.js';

/** Places tried along each side of a scan. */
const TRIES = 9;
/** Metres of room round the eye: the least, and more than enough. */
const [CRAMPED, ROOMY] = [0.5, 1.5];

/** A scan has no door to come in by. So this is its roomiest place near the middle that has ground under it, if any has. */
function placeInScan(
  camera: Camera,
  { model: { bounds, size, metre, cast }, floor }: Site,
): Vector3 | undefined {
  const [right, ahead, up] = [camera.right, camera.forward, camera.worldUp].map(
    (axis) => new Vector3(...axis),
  );
  const middle = bounds.getCenter(new Vector3());
  middle.addScaledVector(up, EYE_HEIGHT * metre - floor.dropFrom({ origin: middle.toArray() }));
  const metresTo = (from: Vector3, way: Vector3, most: number) =>
    (cast({ origin: from.toArray(), direction: way.toArray() }, most * metre)?.distance ?? Infinity) / metre;
  const ways = Array.from({ length: 8 }, (_, i) => right.clone().applyAxisAngle(up, (i * Math.PI) / 4));

  const places = Array.from({ length: TRIES ** 2 }, (_, i) => {
    const [x, y] = [i % TRIES, Math.floor(i / TRIES)].map((step) => (step + 0.5) / TRIES - 0.5);
    const eye = middle
      .clone()
      .addScaledVector(right, x * size)
      .addScaledVector(ahead, y * size);
    const drop = metresTo(eye, up.clone().negate(), 1.5 * EYE_HEIGHT);
    const room = Math.min(ROOMY, ...ways.map((way) => metresTo(eye, way, ROOMY)));
    const isFit = drop > 0.4 * EYE_HEIGHT && drop < Infinity && room > CRAMPED;
    return isFit
      ? [{ eye: eye.addScaledVector(up, (EYE_HEIGHT - drop) * metre), score: room - Math.hypot(x, y + 0.2) }]
      : [];
  });
  return places.flat().sort((a, b) => b.score - a.score)[0]?.eye;
}

function placeBefore(camera: Camera, { model: { bounds, size, metre }, floor }: Site): Vector3 {
  const halfDepth = bounds.getSize(new Vector3()).dot(new Vector3(...camera.forward.map(Math.abs))) / 2;
  const eye = bounds
    .getCenter(new Vector3())
    .addScaledVector(new Vector3(...camera.forward), -halfDepth - 0.6 * size);
  return eye.addScaledVector(
    new Vector3(...camera.worldUp),
    EYE_HEIGHT * metre - floor.dropFrom({ origin: eye.toArray() }),
  );
}

/** Makes a camera look ahead, and stands it on the ground: where it is if that is in the model, or else in a scan, or before the model. */
export function standNear(camera: Camera, site: Site): void {
  const { bounds, size, metre, splats, cast } = site.model;
  const eye = new Vector3(...camera.position);
  const height = site.floor.dropFrom({ origin: eye.toArray() });
  const isInside = bounds.distanceToPoint(eye) < (splats?.length ? metre / 2 : 0.1 * size) && height > 0;
  camera.setAngles({ pitch: 0, roll: 0 });
  if (isInside) {
    const up = new Vector3(...camera.worldUp);
    const drop =
      cast({ origin: eye.toArray(), direction: up.clone().negate().toArray() }, height + metre)?.distance ??
      height;
    camera.setPose(eye.addScaledVector(up, EYE_HEIGHT * metre - drop), camera.orientation);
  } else {
    const inScan = splats?.length ? placeInScan(camera, site) : undefined;
    camera.setPose(inScan ?? placeBefore(camera, site), camera.orientation);
  }
}
