// The text of `toJSON`, which is that of camera-controls, so that either reads what the other has saved.
import { fail, flag, object, positive, readVec3 } from '../../math/checks.js';
import type { Vec3 } from '../../math/types.js';
import type { CameraControlsSettings } from './settings.js';

// biome-ignore format: one line
const NUMBERS = ['minDistance', 'maxDistance', 'minZoom', 'maxZoom', 'minPolarAngle', 'maxPolarAngle', 'minAzimuthAngle', 'maxAzimuthAngle', 'smoothTime', 'draggingSmoothTime', 'dollySpeed', 'truckSpeed'] as const;

export interface SavedView {
  readonly target: Vec3;
  readonly position: Vec3;
  readonly zoom: number;
  readonly focalOffset: Vec3;
}

type SavedSettings = Pick<CameraControlsSettings, (typeof NUMBERS)[number] | 'dollyToCursor'> & {
  enabled: boolean;
};

export interface Saved {
  readonly settings: SavedSettings;
  readonly view: SavedView;
  /** What `reset` goes back to. */
  readonly home: SavedView;
}

export function writeSaved({ settings, view, home }: Saved): string {
  const { MAX_VALUE } = Number;
  return JSON.stringify({
    enabled: settings.enabled,
    // JSON has no infinity.
    ...Object.fromEntries(
      NUMBERS.map((name) => [name, Math.max(Math.min(settings[name], MAX_VALUE), -MAX_VALUE)]),
    ),
    dollyToCursor: settings.dollyToCursor,
    ...view,
    ...Object.fromEntries(Object.entries(home).map(([name, value]) => [`${name}0`, value])),
  });
}

/** Checks all of it, so that bad text changes nothing. */
export function readSaved(json: string): Saved {
  const data = object('the saved state', JSON.parse(json));
  const viewOf = (suffix: string): SavedView => {
    const [target, position, focalOffset] = ['target', 'position', 'focalOffset'].map((name) =>
      readVec3(`the saved ${name}${suffix}`, data[name + suffix]),
    );
    return {
      target,
      position,
      zoom: positive(`the saved zoom${suffix}`, data[`zoom${suffix}`]),
      focalOffset,
    };
  };
  const settings: Record<string, unknown> = {};
  for (const name of NUMBERS) {
    const value = data[name];
    if (typeof value !== 'number') fail(`the saved ${name}`, 'a number', value, TypeError);
    settings[name] = Math.abs(value) < Number.MAX_VALUE ? value : value * Infinity;
  }
  for (const name of ['enabled', 'dollyToCursor']) settings[name] = flag(`the saved ${name}`, data[name]);
  return { settings: settings as SavedSettings, view: viewOf(''), home: viewOf('0') };
}
