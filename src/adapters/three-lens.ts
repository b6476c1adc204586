// A three.js camera's lens. Its view offset and film offset are the program's own, for tiles and for jitter, so
// they are read and never written. A shift of ours goes on top of them, in the matrix.
import type { OrthographicCamera, PerspectiveCamera } from 'three';
import { OPEN_GL } from '../camera/convention.js';
import type { Optics } from '../camera/optics.js';
import { fail } from '../math/checks.js';
import { DEGREES, type Fields, opticsFrom } from './engine-camera.js';
import { projectionOf } from './projection.js';

export type ThreeCamera = PerspectiveCamera | OrthographicCamera;

/** three's `WebGPUCoordinateSystem`, which older versions do not export. */
export const WEBGPU = 2001;
/** Stands for an infinite far plane, of which three makes NaN. The matrix is the same but for rounding. */
const ENDLESS = 1e20;

/** A canvas with no size gives an aspect of 0 or NaN. */
const sizeOr1 = (size: number) => (size > 0 && size < Infinity ? size : 1);

/** Keeps the program's own number where ours differs by rounding alone, so that a `fov` of 50 stays 50. */
const settled = (old: number, next: number) => (Math.abs(next - old) <= 1e-12 * Math.abs(next) ? old : next);

/** Half width, half height and centre of the window that three builds from the fields; in perspective, at depth 1. */
function findWindow(out: Float64Array, camera: ThreeCamera): Float64Array {
  const { zoom, view } = camera;
  const isPerspective = 'fov' in camera;
  const height = isPerspective ? 2 * Math.tan(camera.fov / DEGREES / 2) : sizeOr1(camera.top - camera.bottom);
  const width = isPerspective ? height * sizeOr1(camera.aspect) : sizeOr1(camera.right - camera.left);
  out[0] = width / 2 / zoom;
  out[1] = height / 2 / zoom;
  out[2] = isPerspective ? camera.filmOffset / camera.getFilmWidth() || 0 : (camera.right + camera.left) / 2;
  out[3] = isPerspective ? 0 : (camera.top + camera.bottom) / 2;
  if (view?.enabled && view.width * view.height > 0) {
    out[2] += out[0] * ((2 * view.offsetX + view.width) / view.fullWidth - 1);
    out[3] -= out[1] * ((2 * view.offsetY + view.height) / view.fullHeight - 1);
    out[0] *= view.width / view.fullWidth;
    out[1] *= view.height / view.fullHeight;
  }
  return out;
}

const window = new Float64Array(4);

/** Gives the fields' window the size of some optics. */
function writeSize(camera: ThreeCamera, { halfWidth, halfHeight }: Optics): void {
  const [oldWidth, oldHeight] = findWindow(window, camera);
  const [growth, stretch] = [halfHeight / oldHeight, (halfWidth / halfHeight) * (oldHeight / oldWidth)];
  if ('fov' in camera) {
    camera.fov = settled(camera.fov, 2 * Math.atan(Math.tan(camera.fov / DEGREES / 2) * growth) * DEGREES);
    camera.aspect = settled(camera.aspect, sizeOr1(camera.aspect) * stretch);
    return;
  }
  // The size goes into `zoom`, so that a program which sets the edges on a resize keeps it.
  camera.zoom = settled(camera.zoom, camera.zoom / growth);
  if (settled(1, stretch) === 1) return;
  const [middle, half] = [(camera.right + camera.left) / 2, ((camera.right - camera.left) / 2) * stretch];
  Object.assign(camera, { left: middle - half, right: middle + half });
}

export class ThreeLens {
  readonly #camera: ThreeCamera;
  readonly #isPerspective: boolean;
  /** The camera's own `updateProjectionMatrix`. */
  readonly #build: () => void;
  /** Optics of another projection than the camera's, which its fields say nothing about. */
  #foreign?: Optics;
  /** From the centre of the fields' window to ours, in half widths and half heights. */
  #shift = [0, 0];
  /** The projection matrix as `write` left it. */
  #written: readonly number[] = [];

  constructor(camera: ThreeCamera) {
    this.#camera = camera;
    this.#isPerspective = 'fov' in camera;
    this.#build = camera.updateProjectionMatrix;
  }

  /** The lens's fields leave out what a resize handler sets without meaning a new lens. */
  readFields({ lens, viewport, clipRange }: Fields): void {
    const camera = this.#camera;
    clipRange[0] = camera.near;
    clipRange[1] = camera.far;
    viewport[1] = 1;
    const isPlain = 'fov' in camera && !camera.view?.enabled && !camera.filmOffset;
    if (isPlain) {
      lens[0] = camera.fov;
      lens[1] = camera.zoom;
      lens[2] = lens[3] = 0;
      viewport[0] = sizeOr1(camera.aspect);
    } else {
      findWindow(window, camera);
      for (let i = 0; i < 4; i++) lens[i] = this.#foreign ? 0 : window[i];
      viewport[0] = window[0] / window[1];
    }
  }

  read(): Optics {
    const camera = this.#camera;
    if (!('fov' in camera) && (camera.top < camera.bottom || camera.right < camera.left)) {
      const { left, right, top, bottom } = camera;
      const rule =
        'unmirrored, with top over bottom and right over left. For y down, set its up to (0, -1, 0)';
      fail("an orthographic camera's edges", rule, { left, right, top, bottom });
    }
    const [halfWidth, halfHeight, x, y] = findWindow(window, camera);
    const center = [x + this.#shift[0] * halfWidth, y + this.#shift[1] * halfHeight];
    const far = camera.far === ENDLESS && this.#isPerspective ? Infinity : camera.far;
    return opticsFrom(this.#isPerspective, [halfWidth, halfHeight, ...center], camera.near, far);
  }

  write(optics: Optics): void {
    const camera = this.#camera;
    Object.assign(camera, { near: optics.near, far: optics.far < Infinity ? optics.far : ENDLESS });
    this.#foreign = optics.b === Number(this.#isPerspective) ? undefined : optics;
    if (!this.#foreign) {
      writeSize(camera, optics);
      const [halfWidth, halfHeight, x, y] = findWindow(window, camera);
      const shift = [(optics.centerX - x) / halfWidth, (optics.centerY - y) / halfHeight];
      this.#shift = shift.map((share) => (Math.abs(share) < 1e-12 ? 0 : share));
    }
    const needsOurs = this.#foreign || this.#shift.some(Boolean);
    this.#setKind(optics.b === 0, needsOurs ? this.#buildOurs : this.#build);
    this.#written = [...camera.projectionMatrix.elements];
  }

  release(): void {
    this.#setKind(!this.#isPerspective, this.#build);
  }

  /** Whether the matrix is a headset's. WebXR sets it outright, and `fov` to match its height alone. */
  get isFromHeadset(): boolean {
    const camera = this.#camera;
    const { elements } = camera.projectionMatrix;
    if (!('fov' in camera) || camera.fov !== DEGREES * 2 * Math.atan(1 / elements[5])) return false;
    const differsFrom = (other: ArrayLike<number>) =>
      [0, 8, 9].some((i) => Math.abs(elements[i] - other[i]) > 1e-9);
    // A program may have set a field, and left the matrix for us to bring up to date.
    return differsFrom(this.#written) && differsFrom(projectionOf(this.#foreign ?? this.read(), OPEN_GL));
  }

  /** Renderers and resize handlers call `updateProjectionMatrix` at will, so ours takes its place. */
  readonly #buildOurs = (): void => {
    const { projectionMatrix, projectionMatrixInverse, coordinateSystem } = this.#camera;
    const reversedDepth = this.#camera.reversedDepth === true;
    const depth = reversedDepth || coordinateSystem === WEBGPU ? 'zero-to-one' : OPEN_GL.depth;
    projectionMatrix.fromArray(
      projectionOf(this.#foreign ?? this.read(), { ...OPEN_GL, depth, reversedDepth }),
    );
    projectionMatrixInverse.copy(projectionMatrix).invert();
  };

  #setKind(isParallel: boolean, updateProjectionMatrix: () => void): void {
    // Shaders and `Raycaster` go by these flags.
    const flags = { isPerspectiveCamera: !isParallel, isOrthographicCamera: isParallel };
    Object.assign(this.#camera, flags, { updateProjectionMatrix }).updateProjectionMatrix();
  }
}
