import { stateOf } from '../camera/readonly-camera.js';
import type { Vec2 } from '../math/types.js';
import { EngineControls } from './engine-controls.js';

/** A place in the window. */
export type Place = Pick<MouseEvent, 'clientX' | 'clientY'>;
/** The part of the window that the picture fills. */
export type Box = Pick<DOMRect, 'left' | 'top' | 'width' | 'height'>;

/** The `Controls` inside a stand-in for another library's. The stand-in listens to the element itself. */
export class StandInRig extends EngineControls {
  /** Whether `reducedMotion` is the user's preference, which the originals' own motion knows nothing of. */
  prefersReducedMotion = false;
  /** The camera's revision when the stand-in last told of a change. */
  #announced = -1;
  #preference?: MediaQueryList | null;

  /** Whether the camera has changed since this was last asked. */
  takeNews(): boolean {
    const { revision } = this.camera.watch;
    const isNews = revision !== this.#announced;
    this.#announced = revision;
    return isNews;
  }

  /** Takes a height for the viewport, so that pixels mean something. The aspect stays the camera's own. */
  fitHeight(height?: number): void {
    const { size } = stateOf(this.camera);
    if (height && height !== size[1])
      this.#quietly(() => this.camera.setViewport((height * size[0]) / size[1], height));
  }

  pixelAt({ clientX, clientY }: Place, box?: Box): Vec2 {
    const [across, down] = this.camera.viewport;
    if (!box?.width || !box.height) return [across / 2, down / 2];
    return [((clientX - box.left) / box.width) * across, ((clientY - box.top) / box.height) * down];
  }

  /** Follows `prefers-reduced-motion` in an element's window, as `attach` does. */
  watchPreference(element?: Element | null): void {
    const window = element?.ownerDocument?.defaultView;
    if (this.#preference !== undefined || !window) return;
    this.#preference = window.matchMedia?.('(prefers-reduced-motion: reduce)') ?? null;
    this.#preference?.addEventListener('change', this.#adoptPreference);
    if (this.#preference?.matches) this.#adoptPreference();
  }

  override dispose(): void {
    this.#preference?.removeEventListener('change', this.#adoptPreference);
    super.dispose();
  }

  /** A new lens or size is the program's own doing, and no news. */
  #quietly(change: () => void): void {
    const { watch } = this.camera;
    const wasAnnounced = this.#announced === watch.revision;
    change();
    if (wasAnnounced) this.#announced = watch.revision;
  }

  protected override read(): void {
    this.#quietly(this.#readEngine);
  }

  readonly #readEngine = (): void => super.read();

  readonly #adoptPreference = (): void => {
    this.reducedMotion = this.prefersReducedMotion = !!this.#preference?.matches;
  };
}
