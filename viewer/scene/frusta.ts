// A set of cameras as one line object, and so one draw call.
import { type ReadonlyCamera, unproject, type Vec2 } from 'eyepoint';
import { projectPoints } from 'eyepoint/batch';
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Line,
  LineBasicMaterial,
  LineDashedMaterial,
  LineSegments,
  type Object3D,
  Vector3,
} from 'three';
import { geometryOf } from './survey.js';

const NAME = 'eyepoint frusta';
const PLAIN = 0xd9603b;
const MARKED = 0x1fa971;
export const SECOND_COLOR = 0x2f7de1;
const MOST_ON_A_LINE = 60;

/** In shares of the image, from its top left. */
const IMAGE_CORNERS = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, 0],
];
/** A roof over the image's top edge shows which way is up. */
const ROOF = [
  [0.3, 0],
  [0.5, -0.25],
  [0.7, 0],
];
/** A camera's vertices are the image's corners, the same at the eye, and the roof. */
const VERTICES = 2 * IMAGE_CORNERS.length + ROOF.length;
const EDGES = [0, 1, 1, 2, 2, 3, 3, 0, 0, 4, 1, 5, 2, 6, 3, 7, 8, 9, 9, 10];

/** Pixels beyond a frustum's outline within which a click still chooses it. */
const CLICK_MARGIN = 6;

function verticesOf(camera: ReadonlyCamera, length: number): Vector3[] {
  const [width, height] = camera.viewport;
  const at = (depth: number) => (share: number[]) =>
    new Vector3(...unproject(camera, [share[0] * width, share[1] * height, depth]));
  const atEye = IMAGE_CORNERS.map(at(0));
  // The edges have the length, or a wide lens would dwarf the rest.
  const depth = length ** 2 / at(length)(IMAGE_CORNERS[0]).distanceTo(atEye[0]);
  return [...IMAGE_CORNERS.map(at(depth)), ...atEye, ...ROOF.map(at(depth))];
}

function frustaOf(cameras: readonly ReadonlyCamera[], length: number, origin: Vector3): LineSegments {
  const positions = new Float32Array(3 * VERTICES * cameras.length);
  const index = new Uint32Array(EDGES.length * cameras.length);
  for (const [i, camera] of cameras.entries()) {
    for (const [k, vertex] of verticesOf(camera, length).entries())
      vertex.sub(origin).toArray(positions, 3 * (i * VERTICES + k));
    for (const [k, end] of EDGES.entries()) index[i * EDGES.length + k] = i * VERTICES + end;
  }
  const geometry = geometryOf(positions)
    .setIndex(new BufferAttribute(index, 1))
    .setAttribute('color', new BufferAttribute(new Float32Array(positions.length), 3));
  return new LineSegments(geometry, new LineBasicMaterial({ vertexColors: true }));
}

interface Drawn {
  readonly cameras: readonly ReadonlyCamera[];
  readonly isTrajectory: boolean;
}

/** A trajectory has a frustum for only every so many frames. */
const strideOf = ({ cameras, isTrajectory }: Drawn) =>
  isTrajectory ? Math.ceil(cameras.length / MOST_ON_A_LINE) : 1;

export const drawnCount = (set: Drawn): number => Math.ceil(set.cameras.length / strideOf(set));

/**
 * Frusta, and through those of a trajectory a line.
 *
 * @param length Of each frustum's edges, in world units.
 */
export function drawSet(set: Drawn, length: number, color = PLAIN): LineSegments {
  const { cameras, isTrajectory } = set;
  const origin = new Vector3(...cameras[0].position);
  const stride = strideOf(set);
  const frusta = frustaOf(
    cameras.filter((_, i) => i % stride === 0),
    length,
    origin,
  );
  Object.assign(frusta, { name: color === PLAIN ? NAME : '', userData: { stride, color } });
  frusta.position.copy(origin);
  markFrustum(frusta, -1);
  if (!isTrajectory) return frusta;
  const eyes = cameras.map(({ position }) => new Vector3(...position).sub(origin));
  // A second set's line is dashed, so that the first shows through where they agree.
  const dashes = { dashSize: length / 4, gapSize: length / 4 };
  const material =
    color === PLAIN ? new LineBasicMaterial({ color }) : new LineDashedMaterial({ color, ...dashes });
  const line = new Line(new BufferGeometry().setFromPoints(eyes), material).computeLineDistances();
  return frusta.add(Object.assign(line, { renderOrder: Number(color !== PLAIN) }));
}

export const frustaIn = (object: Object3D): LineSegments | undefined =>
  object.getObjectByName(NAME) as LineSegments | undefined;

/** Colours one camera apart from the rest. */
export function markFrustum({ geometry, userData }: LineSegments, chosen: number): void {
  const colors = geometry.getAttribute('color');
  const [plain, marked] = [new Color(userData.color), new Color(MARKED)];
  const nearest = chosen < 0 ? chosen : Math.round(chosen / userData.stride);
  for (let i = 0; i < colors.count; i++)
    (Math.floor(i / VERTICES) === nearest ? marked : plain).toArray(colors.array, 3 * i);
  colors.needsUpdate = true;
}

/** Of the frusta that lie under a pixel, the index of the one whose middle is nearest to it. */
export function frustumAt(frusta: LineSegments, camera: ReadonlyCamera, [x, y]: Vec2): number | undefined {
  const origin = frusta.position.toArray();
  const world = Float64Array.from(frusta.geometry.attributes.position.array, (v, i) => v + origin[i % 3]);
  const pixels = projectPoints(camera, world, new Float64Array(world.length));
  let nearest: { index: number; miss: number } | undefined;
  for (let index = 0; index < pixels.length / 3 / VERTICES; index++) {
    const [xs, ys, depths] = [0, 1, 2].map((part) =>
      Array.from({ length: VERTICES }, (_, k) => pixels[3 * (index * VERTICES + k) + part]),
    );
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const isUnder = Math.max(left - x, x - right, top - y, y - bottom) <= CLICK_MARGIN;
    const miss = Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y);
    if (isUnder && Math.min(...depths) > camera.lens.near && miss < (nearest?.miss ?? Infinity))
      nearest = { index, miss };
  }
  return nearest && nearest.index * frusta.userData.stride;
}
