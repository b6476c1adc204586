import type { ReadonlyCamera } from 'eyepoint';
import {
  Camera,
  DirectionalLight,
  Group,
  HemisphereLight,
  MeshStandardMaterial,
  type Object3D,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { Backdrop } from './backdrop.js';
import { FILES_OWN } from './clouds.js';
import type { Floor } from './floor.js';
import type { Model } from './model.js';
import { disposeObject, drawnPartsOf } from './parts.js';
import type { SplatLayer } from './splat-layer.js';
import { isCentres, type SplatSet } from './splats.js';
import { createSurroundings } from './surroundings.js';

/** The layer of what `paint` shows and `draw` does not. */
export const OUTSIDE_ONLY = 1;

/** Pixels. A canvas of more may take the whole tab down. */
const MOST_PIXELS = 8192 * 8192;

/** Draws a model with three.js. Its camera is an empty shell: both matrices come from ours. */
export class Stage {
  readonly backdrop = new Backdrop();
  /** Whether splats are drawn as such, or as their centres. */
  drawsSplats = true;
  #splats?: SplatLayer;
  /** What splats stand in for: their centres, and the sparse points that they were trained from. */
  #dots: Object3D[] = [];
  readonly #surroundings = createSurroundings();
  #grid?: Object3D;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #shell = new Camera();
  readonly #shown = new Group();
  readonly #sky = new HemisphereLight(0xffffff, 0x8d8780);
  readonly #sun = new DirectionalLight(0xfff4e2, 1.7);
  /** Lights what the sun does not reach, so that every side of a model shows its shape. */
  readonly #headlight = new DirectionalLight(0xffffff, 0.45);

  /** @param redraw Asks for a `draw`, once splats have been sorted for the last. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly redraw: () => void,
  ) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    // The sun and the model stand still, so shadows are drawn once.
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#shell.matrixAutoUpdate = false;
    this.#shell.add(this.#headlight, this.#headlight.target);
    this.#headlight.position.set(-0.4, 0.3, 1);
    this.#scene.add(this.backdrop, this.#shell, this.#shown, this.#sky, this.#sun, this.#sun.target);
    canvas.addEventListener('webglcontextrestored', () => {
      this.#refreshShadows();
      this.#splats?.forget();
    });
  }

  get hasSplats(): boolean {
    return this.#splats !== undefined;
  }

  /**
   * Loads Spark, and makes a model's splats ready to draw.
   *
   * @throws Error if Spark cannot run.
   */
  async prepareSplats(sets: readonly SplatSet[], camera: ReadonlyCamera): Promise<SplatLayer> {
    const { SplatLayer } = await import('./splat-layer.js');
    const layer = new SplatLayer(this.#renderer, sets);
    await layer.sortFor(camera).catch((error) => {
      layer.release();
      throw error;
    });
    return layer;
  }

  /** Takes the place of the last model's. */
  setSplats(layer?: SplatLayer): void {
    this.#splats?.release();
    this.#splats = layer;
    if (layer) this.#scene.add(layer);
  }

  show({ object, bounds, size }: Model, { grid }: Floor): void {
    for (const old of this.#shown.children) if (old !== object) disposeObject(old);
    this.#shown.clear().add(object, grid);
    // Splats write no depth, so the grid goes under them.
    this.#grid = Object.assign(grid, { renderOrder: this.#splats ? -0.5 : 0 });
    this.#dots = drawnPartsOf(object).filter((part) => isCentres(part) || part.name === FILES_OWN);
    const materials = drawnPartsOf(object).flatMap(({ material }) => material);
    // Making it ready takes a moment, which only physically based materials repay.
    const isPhysical = materials.some((material) => material instanceof MeshStandardMaterial);
    this.#scene.environment = isPhysical ? this.#surroundings : null;
    this.#scene.environmentRotation.copy(grid.rotation);
    this.#sky.intensity = isPhysical ? 0 : 1.45;
    this.#sky.position.set(0, 1, 0).applyQuaternion(grid.quaternion);
    const { position, target, shadow } = this.#sun;
    bounds.getCenter(target.position);
    position
      .copy(new Vector3(-0.55, 1, 0.7).applyQuaternion(grid.quaternion).setLength(size))
      .add(target.position);
    const half = 0.8 * size;
    Object.assign(shadow.camera, {
      left: -half,
      right: half,
      bottom: -half,
      top: half,
      near: 0,
      far: 2 * size,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = size * 1.5e-3;
    this.#refreshShadows();
  }

  draw(camera: ReadonlyCamera): void {
    this.#drawAt(camera, Math.min(devicePixelRatio, 2));
    // A sort fails only when its splats are released.
    if (this.drawsSplats) this.#splats?.follow(camera)?.then(this.redraw, () => {});
  }

  /**
   * A canvas for `capture`.
   *
   * @throws Error if it would be too large.
   */
  newPicture(width: number, height: number): OffscreenCanvas {
    const longest = this.#renderer.capabilities.maxTextureSize;
    if (Math.max(width, height) > longest || width * height > MOST_PIXELS)
      throw new Error(
        `${width} × ${height} is past the limit of ${longest} pixels a side, and ${Math.floor(MOST_PIXELS / 1e6)} million in all`,
      );
    return new OffscreenCanvas(width, height);
  }

  /**
   * Fills a canvas with what a camera sees, on the page's colour. It takes over the stage, so `draw` has to follow.
   *
   * @throws Error if the GPU cannot draw at that size.
   */
  async capture(camera: ReadonlyCamera, picture: OffscreenCanvas): Promise<void> {
    const { width, height } = picture;
    if (this.drawsSplats) await this.#splats?.sortFor(camera);
    this.#drawAt(camera, width / camera.viewport[0]);
    const { drawingBufferWidth, drawingBufferHeight } = this.#renderer.getContext();
    if (drawingBufferWidth < width - 1 || drawingBufferHeight < height - 1)
      throw new Error(`this browser cannot draw ${width} × ${height} pixels`);
    const context = picture.getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.fillStyle = getComputedStyle(document.documentElement).backgroundColor;
    context.fillRect(0, 0, width, height);
    context.drawImage(this.#renderer.domElement, 0, 0, width, height);
  }

  /**
   * Paints what a camera sees over another canvas, which shares the model's one copy on the GPU that way.
   * It borrows a corner of the stage, so `draw` has to follow.
   */
  paint(camera: ReadonlyCamera, canvas: HTMLCanvasElement): void {
    const stage = this.#renderer.domElement;
    const ratio = this.#renderer.getPixelRatio();
    const [across, down] = camera.viewport.map((side) => Math.floor(side * ratio));
    this.#render(camera, true);
    Object.assign(canvas, { width: across, height: down });
    canvas.getContext('2d')?.drawImage(stage, 0, stage.height - down, across, down, 0, 0, across, down);
  }

  #drawAt(camera: ReadonlyCamera, ratio: number): void {
    const [width, height] = camera.viewport;
    const size = this.#renderer.getSize(new Vector2());
    if (size.x !== width || size.y !== height || this.#renderer.getPixelRatio() !== ratio)
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    this.#render(camera, false);
  }

  #render(camera: ReadonlyCamera, isFromOutside: boolean): void {
    const shell = this.#shell;
    // They are sorted for one view at a time, so the one from outside has their centres.
    if (this.#splats) this.#splats.visible = this.drawsSplats && !isFromOutside;
    for (const dots of this.#dots) dots.visible = !this.#splats?.visible;
    shell.layers[isFromOutside ? 'enable' : 'disable'](OUTSIDE_ONLY);
    this.backdrop.visible = !isFromOutside && this.backdrop.isSeenBy(camera);
    if (this.#grid) this.#grid.visible = !this.backdrop.visible;
    this.#renderer.setViewport(0, 0, ...camera.viewport);
    camera.worldMatrix(shell.matrix.elements);
    camera.projectionMatrix(shell.projectionMatrix.elements);
    shell.matrixWorldNeedsUpdate = true;
    // Shaders ask these, as to find the direction to the eye.
    Object.assign(shell, {
      isOrthographicCamera: camera.lens.kind === 'orthographic',
      near: camera.lens.near,
      far: camera.lens.far,
    });
    this.#renderer.render(this.#scene, shell);
  }

  #refreshShadows(): void {
    this.#renderer.shadowMap.needsUpdate = true;
  }
}
