// A three.js camera's lens. Its view offset and film offset are the program's own, for tiles and for jitter, so
// they are read and never written. A shift of ours goes on top of them, in the matrix.
import { type Convention, OPEN_GL } from '../camera/convention.js';
import type { Optics } from '../camera/optics.js';
import { matrix } from '../math/arithmetic.js';
import { fail } from '../math/checks.js';
import { DEGREES, type Fields, opticsFrom } from './engine-camera.js';
import { isSameProjection, opticsOfProjection, projectionOf } from './projection.js';
import {
  findWindow,
  type Guest,
  isPerspective,
  sizeOr1,
  type ThreeCamera,
  writeGuestAspect,
  writeGuestSize,
  writeSize,
} from './three-fields.js';

/** three's `WebGPUCoordinateSystem`, which older versions do not export. */
export const WEBGPU = 2001;
/** Stands for an infinite far plane, of which three makes NaN. The matrix is the same but for rounding. */
const ENDLESS = 1e20;

export class ThreeLens {
  /** Whether the matrix is a headset's. WebXR sets it outright, and `fov` to match its height alone. */
  isFromHeadset = false;
  readonly #camera: ThreeCamera;
  readonly #isPerspective: boolean;
  /** The camera's own `updateProjectionMatrix`. */
  readonly #build: () => void;
  /** Optics of another projection than the camera's class has, and the `zoom` that it had before them. */
  #foreign?: Optics;
  #zoom?: number;
  /** From the centre of the fields' window to ours, in half widths and half heights. */
  #shift = [0, 0];
  /** The projection matrix as it was last seen. */
  readonly #seen = matrix();
  /** Whether the program has written that matrix outright, and how often it has done so. */
  #isOutright = false;
  #outrightCount = 0;

  constructor(camera: ThreeCamera) {
    this.#camera = camera;
    this.#isPerspective = isPerspective(camera);
    this.#build = camera.updateProjectionMatrix;
    // No field of a camera that has three's defaults can be waiting for an update.
    if ((camera as Guest).fov === 50 && camera.near === 0.1 && camera.far === 2000)
      this.#seen.set(this.#projection);
  }

  /** The lens's fields leave out what a resize handler sets without meaning a new lens. */
  readFields({ lens, viewport, clipRange }: Fields): void {
    const camera = this.#camera as Guest;
    const foreign = this.#foreign;
    const { elements } = camera.projectionMatrix;
    for (let i = 0; i < 16; i++) if (elements[i] !== this.#seen[i]) this.#judgeMatrix();
    clipRange[0] = camera.near;
    clipRange[1] = camera.far;
    viewport[1] = 1;
    lens[4] = this.#outrightCount;
    if (foreign || (this.#isPerspective && !camera.view?.enabled && !camera.filmOffset)) {
      const goesByEdges = foreign && camera.aspect === foreign.halfWidth / foreign.halfHeight;
      lens[0] = this.#isPerspective ? camera.fov : 0;
      lens[1] = foreign ? 0 : camera.zoom;
      lens[2] = lens[3] = 0;
      viewport[0] = sizeOr1(
        goesByEdges ? (camera.right - camera.left) / (camera.top - camera.bottom) : camera.aspect,
      );
    } else {
      lens.set(findWindow(camera));
      viewport[0] = lens[0] / lens[1];
    }
  }

  read(): Optics {
    const camera = this.#camera;
    if (this.#isOutright) return opticsOfProjection(this.#seen, this.#convention);
    if (!isPerspective(camera) && (camera.top < camera.bottom || camera.right < camera.left)) {
      const { left, right, top, bottom } = camera;
      const rule =
        'unmirrored, with top over bottom and right over left. For y down, set its up to (0, -1, 0)';
      fail("an orthographic camera's edges", rule, { left, right, top, bottom });
    }
    this.#restoreZoom();
    return this.#opticsOfFields;
  }

  write(optics: Optics): void {
    const camera = this.#camera;
    Object.assign(camera, { near: optics.near, far: optics.far < Infinity ? optics.far : ENDLESS });
    this.#foreign = optics.b === Number(this.#isPerspective) ? undefined : optics;
    this.#restoreZoom();
    if (this.#foreign) {
      this.#zoom = camera.zoom;
      writeGuestAspect(camera as Guest, optics.halfWidth / optics.halfHeight);
    } else {
      writeSize(camera, optics);
      const [halfWidth, halfHeight, x, y] = findWindow(camera);
      const shift = [(optics.centerX - x) / halfWidth, (optics.centerY - y) / halfHeight];
      this.#shift = shift.map((share) => (Math.abs(share) < 1e-12 ? 0 : share));
    }
    const needsOurs = this.#foreign || this.#shift.some(Boolean);
    this.#setKind(optics.b === 0, needsOurs ? this.#buildOurs : this.#build);
    this.#seen.set(camera.projectionMatrix.elements);
    this.#isOutright = this.isFromHeadset = false;
  }

  release(): void {
    this.#restoreZoom();
    this.#setKind(!this.#isPerspective, this.#build);
  }

  get #convention(): Convention {
    const { coordinateSystem, reversedDepth = false } = this.#camera;
    return {
      ...OPEN_GL,
      depth: reversedDepth || coordinateSystem === WEBGPU ? 'zero-to-one' : OPEN_GL.depth,
      reversedDepth,
    };
  }

  get #opticsOfFields(): Optics {
    const camera = this.#camera;
    const [halfWidth, halfHeight, x, y] = findWindow(camera);
    const center = [x + this.#shift[0] * halfWidth, y + this.#shift[1] * halfHeight];
    const far = camera.far === ENDLESS && this.#isPerspective ? Infinity : camera.far;
    return opticsFrom(this.#isPerspective, [halfWidth, halfHeight, ...center], camera.near, far);
  }

  get #projection(): number[] {
    return projectionOf(this.#foreign ?? this.#opticsOfFields, this.#convention);
  }

  /** A matrix that differs from the fields is the program's own, unless three may have built it from earlier ones. */
  #judgeMatrix(): void {
    const { projectionMatrix, projectionMatrixInverse, fov } = this.#camera as Guest;
    const [m, expected] = [projectionMatrix.elements, this.#projection];
    const differs = !isSameProjection(expected, m) && m.every(Number.isFinite);
    const hasInverse = Math.abs(m[5] * projectionMatrixInverse.elements[5] - 1) < 1e-9;
    const hasOnlyItsTerms = m.every((entry, i) => !entry || expected[i]);
    this.#isOutright = differs && !(hasInverse && hasOnlyItsTerms && !isSameProjection(expected, this.#seen));
    this.isFromHeadset = differs && fov === DEGREES * 2 * Math.atan(1 / m[5]);
    if (this.#isOutright) this.#outrightCount++;
    this.#seen.set(m);
  }

  #restoreZoom(): void {
    this.#camera.zoom = this.#zoom ?? this.#camera.zoom;
    this.#zoom = undefined;
  }

  /** Renderers and resize handlers call `updateProjectionMatrix` at will, so ours takes its place. */
  readonly #buildOurs = (): void => {
    const { projectionMatrix, projectionMatrixInverse } = this.#camera;
    if (this.#foreign) writeGuestSize(this.#camera as Guest, this.#foreign);
    projectionMatrixInverse.copy(projectionMatrix.fromArray(this.#projection)).invert();
  };

  #setKind(isParallel: boolean, updateProjectionMatrix: () => void): void {
    // Shaders and `Raycaster` go by these flags.
    const flags = { isPerspectiveCamera: !isParallel, isOrthographicCamera: isParallel };
    Object.assign(this.#camera, flags, { updateProjectionMatrix }).updateProjectionMatrix();
  }
}
