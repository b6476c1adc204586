import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { DepthRenderer } from '@babylonjs/core/Rendering/depthRenderer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { pointAlong } from '../../controls/picking.js';
import { callback, onlyKeys } from '../../math/checks.js';
import type { Ray } from '../../math/types.js';
import { isDrawn } from './babylon-bounds.js';
import { type DepthPick, NEAR_PIXELS, nativeCameraOf, nearestDrawn, pixelOfRay } from './depth.js';

// The values of Babylon's constants.
const [FLOAT, NEAREST] = [1, 1];

/** In double precision, which Babylon's own matrices are not. */
function transformed(point: readonly number[], m: ArrayLike<number>): number[] {
  const [x, y, z, w] = [0, 1, 2, 3].map(
    (i) => m[i] * point[0] + m[4 + i] * point[1] + m[8 + i] * point[2] + m[12 + i],
  );
  return [x / w, y / w, z / w];
}

/**
 * Makes a `pick` that finds what is drawn under the cursor by Babylon's depth renderer: skinned, morphed,
 * instanced, clipped and alpha-tested meshes. It answers a frame or two later. It passes gizmos, a skybox and
 * blended materials.
 *
 * @param options.filter Return false to leave out a mesh.
 * @example
 * ```ts
 * controls.pick = createDepthPick(scene);
 * ```
 */
export function createDepthPick(
  scene: Scene,
  options: { filter?: (mesh: AbstractMesh) => boolean } = {},
): DepthPick {
  const { filter = () => true } = onlyKeys('options', options, ['filter']);
  callback('filter', filter);
  const engine = scene.getEngine();
  const renderer = new DepthRenderer(scene, FLOAT, null, false, NEAREST, true);
  const map = renderer.getDepthMap();
  let isDisposed = false;

  /** Waits for the shaders, which the first pick has to compile. */
  async function prepare(camera: Camera): Promise<void> {
    map.activeCamera = camera;
    map.renderList = scene.meshes.filter(
      (mesh) => isDrawn(mesh) && mesh.layerMask & camera.layerMask && filter(mesh),
    );
    for (let tries = 0; tries < 200 && !isDisposed && !map.isReadyForRendering(); tries++)
      await new Promise((resolve) => setTimeout(resolve, 10));
  }

  async function pick(ray: Ray): Promise<number | undefined> {
    const camera = nativeCameraOf<Camera>(ray) ?? scene.activeCamera;
    if (!camera || isDisposed) return undefined;
    await prepare(camera);
    const { width, height } = camera.viewport.toGlobal(
      engine.getRenderWidth(true),
      engine.getRenderHeight(true),
    );
    const size = [width, height].map(Math.round);
    const [view, projection] = [camera.getViewMatrix().m, camera.getProjectionMatrix().m];
    const inView = (distance: number) => transformed(pointAlong(ray, distance), view);
    const toNdc = (distance: number) => transformed(inView(distance), projection);
    const pixel = pixelOfRay(toNdc, camera.minZ, size);
    if (!pixel || isDisposed) return undefined;
    if (map.getRenderWidth() !== size[0] || map.getRenderHeight() !== size[1])
      map.resize({ width: size[0], height: size[1] });
    scene.incrementRenderId();
    map.render();
    const [start, next] = [inView(0)[2], inView(1)[2]];
    const radius = Math.round(NEAR_PIXELS / engine.getHardwareScalingLevel());
    // Rows count from the bottom.
    const middle = [pixel[0], size[1] - 1 - pixel[1]];
    const [left, bottom] = middle.map((at) => Math.max(at - radius, 0));
    const [columns, rows] = [left, bottom].map((from, i) => Math.min(middle[i] + radius + 1, size[i]) - from);
    const values = (await map.readPixels(
      0,
      0,
      null,
      true,
      false,
      left,
      bottom,
      columns,
      rows,
    )) as Float32Array | null;
    const depthAt = (dx: number, dy: number) => {
      const [x, y] = [middle[0] + dx - left, middle[1] + dy - bottom];
      return (x >= 0 && x < columns && values?.[4 * (y * columns + x)]) || undefined;
    };
    const depth = nearestDrawn(depthAt, radius);
    return depth === undefined || isDisposed ? undefined : (depth - start) / (next - start);
  }

  function dispose(): void {
    if (!isDisposed) map.dispose();
    isDisposed = true;
  }

  return Object.assign(pick, { dispose });
}
