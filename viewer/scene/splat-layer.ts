// Draws Gaussian splats with Spark. This module is loaded only when some are opened.
import { ExtSplats, SparkRenderer, SplatMesh } from '@sparkjsdev/spark';
import type { ReadonlyCamera } from 'eyepoint';
import { Camera, Scene, type WebGLRenderer } from 'three';
import type { SplatSet } from './splats.js';

/**
 * Splats must be drawn from back to front, and Spark sorts them in the background. Left to itself it would skip small
 * turns and give no word of which view is sorted, so it is asked for each view in turn.
 */
export class SplatLayer extends Scene {
  readonly #spark: SparkRenderer;
  readonly #meshes: SplatMesh[];
  /** The view that was asked for last, and the end of its sorting. */
  #asked = '';
  #sorted: Promise<void> = Promise.resolve();
  #waiting = 0;

  constructor(renderer: WebGLRenderer, sets: readonly SplatSet[]) {
    super();
    this.#spark = new SparkRenderer({
      renderer,
      autoUpdate: false,
      enableLod: false,
      accumExtSplats: true,
      // As the trainers draw them, so that a render matches its photograph.
      sortRadial: false,
      preBlurAmount: 0.3,
      blurAmount: 0,
    });
    this.#meshes = sets.map(
      ({ packed }) => new SplatMesh({ extSplats: new ExtSplats(packed), raycastable: false }),
    );
    this.add(this.#spark, ...this.#meshes);
  }

  /** Resolves once the splats are in order for a camera. Draw at once, before anything else asks. */
  sortFor({ position, orientation }: ReadonlyCamera): Promise<void> {
    const view = `${position} ${orientation}`;
    if (view === this.#asked) return this.#sorted;
    const camera = new Camera();
    camera.position.fromArray(position);
    camera.quaternion.fromArray(orientation);
    camera.updateMatrixWorld();
    this.#asked = view;
    this.#waiting++;
    this.#sorted = Promise.all([this.#sorted, ...this.#meshes.map(({ initialized }) => initialized)])
      .then(() => this.#spark.update({ scene: this, camera }))
      .finally(() => this.#waiting--);
    return this.#sorted;
  }

  /** For a view that moves: sorts for it unless that is done or a sort is under way. Nothing if there is no need to draw again. */
  follow(camera: ReadonlyCamera): Promise<void> | undefined {
    const before = this.#sorted;
    return this.#waiting > 0 || this.sortFor(camera) !== before ? this.#sorted : undefined;
  }

  /** Has the next view sorted anew, as it must be once the GPU has lost its copy. */
  forget(): void {
    this.#asked = '';
  }

  release(): void {
    this.removeFromParent();
    this.#spark.dispose();
    for (const mesh of this.#meshes) mesh.dispose();
  }
}
