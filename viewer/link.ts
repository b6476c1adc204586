// The part of a link after its "#": v=1&model=<name>&mode=<mode>&planes=<fit|fixed>&camera=<the camera's JSON>
// Before the camera there may be through=<the number, from 1, of the file's camera that is looked through>,
// and how that file is read: size=<width>x<height>, direction=<direction> and axes=<axes>.
import { type Camera, cameraFromJSON } from 'eyepoint';
import type { ReadOptions } from 'eyepoint/formats';
import { MODES, type ModeName } from './rules.js';

export interface Link {
  readonly model: string;
  readonly mode: ModeName;
  readonly fitsPlanes: boolean;
  readonly camera: Camera;
  /** The index of a file's camera. */
  readonly through?: number;
  readonly reading: ReadOptions;
}

const VERSION = '1';

export function writeLink({ model, mode, fitsPlanes, camera, through, reading }: Link): string {
  const fields = new URLSearchParams({ v: VERSION, model, mode, planes: fitsPlanes ? 'fit' : 'fixed' });
  if (through !== undefined) fields.set('through', String(through + 1));
  if (reading.imageSize) fields.set('size', reading.imageSize.join('x'));
  if (reading.direction) fields.set('direction', reading.direction);
  if (reading.axes) fields.set('axes', reading.axes);
  fields.set('camera', JSON.stringify(camera));
  return `#${fields}`;
}

/**
 * @returns Nothing for a fragment that is no link to a view.
 * @throws Error whose message is the cause.
 */
export function readLink(fragment: string): Link | undefined {
  const fields = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  if (!('v' in fields)) return undefined;
  if (fields.v !== VERSION) throw new Error(`it is of version ${fields.v}, and this viewer reads ${VERSION}`);
  if (!fields.camera?.endsWith('}') || !fields.model) throw new Error('it has been cut short');
  const mode = MODES.find((name) => name === fields.mode);
  if (!mode) throw new Error(`there is no mode called ${fields.mode}`);
  const camera = cameraFromJSON(JSON.parse(fields.camera));
  const through = fields.through ? Number(fields.through) - 1 : undefined;
  const { size, direction, axes } = fields;
  // Reading checks them.
  const reading = {
    ...(size && { imageSize: size.split('x').map(Number) }),
    ...(direction && { direction }),
    ...(axes && { axes }),
  } as ReadOptions;
  return { model: fields.model, mode, fitsPlanes: fields.planes !== 'fixed', camera, through, reading };
}
