import type { CameraFile } from '../formats/types.js';

/** The path of the point cloud that a transforms.json names, if any. The file is searched, and not parsed. */
export function cloudNamedBy({ name, bytes }: CameraFile): string | undefined {
  if (!/\.json$/i.test(name)) return undefined;
  return new TextDecoder().decode(bytes).match(/"ply_file_path"\s*:\s*"([^"]+)"/)?.[1];
}
