import { Input } from '../formats/parsing/input.js';
import { FORMATS } from '../formats/registry.js';
import type { CameraFile } from '../formats/types.js';

/** The paths, from a camera file's folder, of others that belong to it: its points, times, lens or buffers. They need not exist. */
export function companionsOf(file: CameraFile): string[] {
  const input = new Input(file);
  return FORMATS.flatMap((format) => format.companionsOf?.(input) ?? []);
}
