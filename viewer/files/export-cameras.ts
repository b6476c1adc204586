import { cameraFromJSON, convertPoint, type PathJSON, pathFromJSON, type Vec3 } from 'eyepoint';
import {
  adjustCameras,
  type CameraFile,
  type FormatName,
  framesOf,
  type Points,
  withImagePaths,
  writeCameras,
} from 'eyepoint/formats';
import { zipSync } from 'fflate';
import { uprightFor } from '../../src/formats/analysis/upright.js';
import { jsonFile } from '../../src/formats/parsing/files.js';
import { formatNamed } from '../../src/formats/registry.js';
import { moved, movedPoints } from '../../src/formats/scene/move-scene.js';
import { drawnIn, worldUpOf } from '../scene/axes.js';
import { type Cloud, pointsOf } from '../scene/clouds.js';
import type { CameraSet } from '../scene/content.js';

/** One file to download, and what it lacks. */
export interface Written {
  readonly file: CameraFile;
  readonly warnings: string[];
}

/** What is on screen beside the camera file's own content, and what is asked of the export. */
export interface Export {
  readonly format: FormatName;
  readonly clouds: readonly Cloud[];
  readonly up: Vec3;
  readonly isUpright: boolean;
}

function asOneFile(format: FormatName, { files, warnings }: ReturnType<typeof writeCameras>): Written {
  if (files.length === 1) return { file: files[0], warnings };
  const bytes = zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));
  return { file: { name: `${format}.zip`, bytes }, warnings };
}

export function exportCameras(set: CameraSet, { format, clouds, up: shownUp, isUpright }: Export): Written {
  // A transforms.json that stays one may need its names without .png.
  const names = set.format === 'nerf' && format === 'nerf' ? undefined : set.namesOnDisk;
  const cameras = set.cameras.map((named) => ({
    ...named,
    name: names?.get(named.name) ?? named.name,
    camera: cameraFromJSON(named.camera),
  }));
  const [shown, own] = [drawnIn(set.world), cameras[0].camera.convention];
  const up = convertPoint(shownUp, shown, own);
  const points =
    clouds.length > 0 ? pointsOf(clouds, (point) => convertPoint(point, shown, own), set.points) : set.points;

  let scene: { cameras: ReturnType<typeof adjustCameras>['cameras']; points?: Points } = { cameras, points };
  if (isUpright) {
    const turn = uprightFor(up, worldUpOf(own));
    const turned = {
      cameras: cameras.map((named) => moved(named, turn)),
      points: points && movedPoints(points, turn),
    };
    scene = adjustCameras(turned, { world: formatNamed(format).convention });
  } else if (format.startsWith('eyepoint')) {
    // No other format has a place for it.
    for (const { camera } of cameras) camera.setWorldUp(up);
  }
  const named = withImagePaths(scene.cameras, { from: set.format, to: format });
  const { file, warnings } = asOneFile(format, writeCameras(named, format, { points: scene.points }));
  return { file, warnings: [...set.warnings, ...warnings] };
}

export function exportPath(path: PathJSON, format: FormatName, fps: number): Written {
  if (format === 'eyepoint-path') return { file: jsonFile('path.eyepoint-path.json', path), warnings: [] };
  const played = pathFromJSON(path);
  const flat = played.keys.findIndex(({ lens }) => lens.kind === 'orthographic' || lens.kind === 'morph');
  if (format === 'nerfstudio-path' && flat >= 0)
    throw new Error(`key ${flat + 1} is orthographic, and nerfstudio plays only perspective views`);
  return asOneFile(format, writeCameras(framesOf(played, { fps }), format));
}
