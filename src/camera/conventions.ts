import { type Axes, type Convention, OPEN_GL } from './convention.js';

function preset(world: Axes, node: Axes, view: Axes, clip?: Partial<Convention>): Convention {
  return Object.freeze({ ...OPEN_GL, world, node, view, ...clip });
}

/**
 * The coordinate conventions of well-known renderers and tools, for the `convention` option of `Camera`.
 *
 * @example
 * ```ts
 * const zUp = new Camera({ convention: conventions.blender, position: [4, -4, 3], target: [0, 0, 0] });
 * ```
 */
export const conventions = Object.freeze({
  /** The default. Also three.js, PlayCanvas, Godot and glTF. */
  openGL: OPEN_GL,
  webGPU: preset('RUB', 'RUB', 'RUB', { depth: 'zero-to-one' }),
  vulkan: preset('RUB', 'RUB', 'RUB', { depth: 'zero-to-one', clipYDown: true }),
  /** Babylon.js has these axes too. */
  direct3D: preset('RUF', 'RUF', 'RUF', { depth: 'zero-to-one' }),
  unity: preset('RUF', 'RUF', 'RUB'),
  unreal: preset('FRU', 'FRU', 'RUF', { depth: 'zero-to-one', reversedDepth: true }),
  blender: preset('RFU', 'RUB', 'RUB'),
  /** REP 103: the pose is the body frame's, and the view is the optical frame. */
  ros: preset('FLU', 'FLU', 'RDF'),
  /** For poses of a ROS optical frame itself. */
  rosOptical: preset('FLU', 'RDF', 'RDF'),
  /** OpenCV and COLMAP: X right, Y down, Z forward. */
  openCV: preset('RDF', 'RDF', 'RDF'),
  /** Aviation's north, east, down. */
  ned: preset('FRD', 'FRD', 'RDF'),
});
