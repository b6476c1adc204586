// Draws the few pixels round the cursor with the scene's own materials, and reads their depth.
import {
  type Camera,
  DepthTexture,
  FloatType,
  Mesh,
  MeshBasicMaterial,
  NearestFilter,
  NoBlending,
  type Object3D,
  OrthographicCamera,
  PlaneGeometry,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { pointAlong, viewers } from '../../controls/picking.js';
import { callback, fail, onlyKeys } from '../../math/checks.js';
import type { Ray } from '../../math/types.js';
import { WEBGPU } from '../three-lens.js';
import { type DepthPick, NEAR_PIXELS, nearestDrawn, pixelOfRay } from './depth.js';
import { leavesMark, materialsOf, type SceneOptions, visitParts } from './three-parts.js';

/** A `WebGLRenderer` or a `WebGPURenderer`. */
export interface DepthRenderer {
  readonly domElement: HTMLCanvasElement | OffscreenCanvas;
  getPixelRatio(): number;
}

type View = Camera & { near: number; far: number };

/** The patch reaches so many device pixels from its middle. WebGPU wants rows of 256 bytes. */
const RADIUS = 7;
const [WIDTH, HEIGHT] = [16, 2 * RADIUS + 1];

/** Sets properties until the function that it returns is called. */
function override(target: object, values: Record<string, unknown>): () => void {
  const before = Object.fromEntries(Object.keys(values).map((key) => [key, Object(target)[key]]));
  Object.assign(target, values);
  return () => Object.assign(target, before);
}

/** Keeps from the drawing what is no surface, and from mirrors the drawing of their own. Returns what undoes that. */
function holdOff(scene: Object3D, filter: SceneOptions['filter']): (() => void)[] {
  const kept = new Set<Object3D>();
  visitParts(scene, filter, (part) => kept.add(part));
  const undo: (() => void)[] = [];
  scene.traverseVisible((part) => {
    const materials = materialsOf(part);
    if (materials.length === 0) return;
    // Hiding it would hide its descendants, and one light less would recompile every material.
    if (!kept.has(part) || !materials.some((material) => material.depthWrite && leavesMark(material)))
      undo.push(override(part.layers, { mask: 0 }));
    else if ('isReflector' in part || 'isRefractor' in part || 'isWater' in part)
      undo.push(override(part, { onBeforeRender() {} }));
  });
  return undo;
}

/** A function from a value of the depth buffer to the depth ahead of the eye; nothing where it is empty. */
function depthReader(renderer: WebGLRenderer, view: View): (value: number) => number | undefined {
  const { near, far, coordinateSystem } = view;
  const isReversed = !!Object(view).reversedDepth;
  const { logarithmicDepthBuffer } = renderer.capabilities ?? Object(renderer);
  const isLogarithmic = logarithmicDepthBuffer && !isReversed && 'isPerspectiveCamera' in view;
  const inverse = view.projectionMatrixInverse.clone();
  return (value) => {
    if (value === (isReversed ? 0 : 1)) return undefined;
    if (isLogarithmic)
      return 'isWebGPURenderer' in renderer ? near * (far / near) ** value : (far + 1) ** value - 1;
    const z = isReversed || coordinateSystem === WEBGPU ? value : 2 * value - 1;
    return -new Vector3(0, 0, z).applyMatrix4(inverse).z;
  };
}

/** The targets that a patch is drawn into and read from. */
class Patch {
  readonly #drawn = new WebGLRenderTarget(WIDTH, HEIGHT, {
    depthTexture: new DepthTexture(WIDTH, HEIGHT, FloatType),
  });
  /** A depth buffer cannot be read, so it is copied into a colour. */
  readonly #copy = new WebGLRenderTarget(WIDTH, HEIGHT, {
    type: FloatType,
    depthBuffer: false,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  readonly #quad = new Mesh(
    new PlaneGeometry(2, 2),
    new MeshBasicMaterial({
      map: this.#drawn.depthTexture,
      blending: NoBlending,
      toneMapped: false,
      depthTest: false,
    }),
  );
  readonly #flat = new OrthographicCamera(-1, 1, 1, -1, -1, 1);

  constructor(readonly renderer: WebGLRenderer) {}

  /** The view keeps its whole size and is shifted, so that points, wide lines and levels of detail stay as they are. */
  draw(scene: Object3D, view: View, [x, y]: readonly number[], [width, height]: readonly number[]): void {
    const { renderer } = this;
    const isNodes = 'isWebGPURenderer' in renderer;
    const previous = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ] as const;
    // Only for a target with this mark does WebGL use the programs that it has compiled for the canvas.
    if (!isNodes) {
      Object.assign(this.#drawn, { isXRRenderTarget: true });
      this.#drawn.texture.colorSpace = renderer.outputColorSpace;
    }
    this.#drawn.viewport.set(RADIUS - x, RADIUS - (isNodes ? y : height - 1 - y), width, height);
    const undo = [
      override(renderer, {
        autoClear: true,
        autoClearDepth: true,
        transmissionResolutionScale: WIDTH / Math.min(width, height),
      }),
      override(renderer.shadowMap, { autoUpdate: false, needsUpdate: false }),
      override(renderer.xr, { enabled: false }),
    ];
    try {
      renderer.setRenderTarget(this.#drawn);
      renderer.render(scene, view);
      undo.push(override(renderer, { clippingPlanes: [] }));
      renderer.setRenderTarget(this.#copy);
      renderer.render(this.#quad, this.#flat);
    } finally {
      for (const each of undo) each();
      renderer.setRenderTarget(...previous);
    }
  }

  /** Four numbers for each pixel, of which the first is the depth buffer's. */
  read(): Promise<ArrayLike<number>> {
    const out = 'isWebGPURenderer' in this.renderer ? undefined : new Float32Array(4 * WIDTH * HEIGHT);
    return this.renderer.readRenderTargetPixelsAsync(this.#copy, 0, 0, WIDTH, HEIGHT, out as Float32Array);
  }

  dispose(): void {
    for (const each of [this.#drawn, this.#copy, this.#quad.geometry, this.#quad.material]) each.dispose();
  }
}

/**
 * Makes a `pick` that finds whatever is drawn under the cursor, with no BVH: skinned, displaced, clipped and
 * alpha-tested meshes, points, wide lines and sprites. It draws a few pixels, and answers a frame or two later
 * without waiting for the GPU. It passes gizmos, helpers and whatever writes no depth, such as glass and splats.
 *
 * @param options.filter Return false to leave out an object and its descendants.
 * @throws TypeError if the renderer cannot read pixels asynchronously, as before three 0.165.
 * @example
 * ```ts
 * controls.pick = createDepthPick(renderer, scene, camera);
 * ```
 */
export function createDepthPick(
  renderer: DepthRenderer,
  scene: Object3D,
  camera: Camera,
  options: Pick<SceneOptions, 'filter'> = {},
): DepthPick {
  const { filter } = onlyKeys('options', options, ['filter']);
  if (filter !== undefined) callback('filter', filter);
  if (!Object(renderer).readRenderTargetPixelsAsync)
    fail('renderer', 'a WebGLRenderer or WebGPURenderer of three 0.165 or later', renderer, TypeError);
  let patch: Patch | undefined = new Patch(renderer as WebGLRenderer);
  // The renderer keeps buffers for each camera, and those of the real one are to stay as they are.
  const view = new (camera.constructor as new () => View)();

  function sizeFor(ray: Ray): number[] {
    const viewport = viewers.get(ray)?.viewport;
    const { width, height } = renderer.domElement;
    return viewport && viewport[1] > 1
      ? viewport.map((side) => Math.round(side * renderer.getPixelRatio()))
      : [width, height];
  }

  async function pick(ray: Ray): Promise<number | undefined> {
    camera.updateWorldMatrix(true, false);
    view.copy(camera, false);
    Object.assign(view, { matrixWorldAutoUpdate: false, _reversedDepth: Object(camera).reversedDepth });
    const size = sizeFor(ray);
    const inView = (distance: number) =>
      new Vector3(...pointAlong(ray, distance)).applyMatrix4(view.matrixWorldInverse);
    const toNdc = (distance: number) => inView(distance).applyMatrix4(view.projectionMatrix).toArray();
    const pixel = pixelOfRay(toNdc, view.near, size);
    if (!patch || !pixel) return undefined;
    const undo = holdOff(scene, filter);
    try {
      patch.draw(scene, view, pixel, size);
    } finally {
      for (const each of undo) each();
    }
    // The camera will have moved on by the time of the answer.
    const [start, next, depthOf] = [-inView(0).z, -inView(1).z, depthReader(patch.renderer, view)];
    // A lost context rejects with nothing.
    const values = await patch.read().catch((error) => (error ? Promise.reject(error) : undefined));
    const radius = Math.min(Math.round(NEAR_PIXELS * renderer.getPixelRatio()), RADIUS);
    const depth =
      values && nearestDrawn((dx, dy) => depthOf(values[4 * ((RADIUS + dy) * WIDTH + RADIUS + dx)]), radius);
    return depth === undefined || !patch ? undefined : (depth - start) / (next - start);
  }

  function dispose(): void {
    patch?.dispose();
    patch = undefined;
  }

  return Object.assign(pick, { dispose });
}
