import { fail, object, oneOf } from '../math/checks.js';
import { Camera } from './camera.js';
import type { CameraJSON, View } from './readonly-camera.js';

/** Defaults would hide damage: whatever the restored value has, the saved one must have had. */
function requireFields(saved: object, restored: object, prefix = ''): void {
  for (const field of Object.keys(restored)) {
    if (Reflect.get(saved, field) === undefined) fail(prefix + field, 'given', undefined, TypeError);
  }
}

/** Saved data, or its JSON text, once its format and version are known to be right. */
export function readVersioned<T extends { format: string; version: 1 }>(
  json: unknown,
  format: T['format'],
): T {
  // Trimming drops the byte-order mark that some editors add.
  const saved: T = object('json', typeof json === 'string' ? JSON.parse(json.trim()) : json);
  oneOf('format', saved.format, [format]);
  return saved.version === 1
    ? saved
    : fail('version', '1, the latest that this release reads', saved.version);
}

/**
 * Restores a camera that `camera.toJSON()` saved.
 *
 * @param json The saved object, or its JSON text.
 * @throws SyntaxError if the text is not JSON. RangeError or TypeError, naming the field, if the data is not
 * a saved camera, is damaged, or has a later format version.
 * @example
 * ```ts
 * const saved = JSON.stringify(camera);
 * const restored = cameraFromJSON(saved);
 * ```
 */
export function cameraFromJSON(json: unknown): Camera {
  const saved = readVersioned<CameraJSON>(json, 'eyepoint-camera');
  const { convention, viewport, lastViewport = viewport, worldUp, movement } = saved;
  const camera = new Camera({ convention, viewport: lastViewport, worldUp, movement });
  camera.setViewport(viewport?.[0], viewport?.[1]);
  if (saved.insets !== undefined) camera.setInsets(saved.insets);
  camera.setView(saved as View);
  requireFields(saved, { convention, worldUp, movement });
  requireFields(saved.lens, camera.lens, 'lens.');
  return camera;
}
