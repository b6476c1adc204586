// The part of a link after its "#": v=1&model=<name>&mode=<mode>&planes=<fit|fixed>&camera=<the camera's JSON>
// Before the camera there may be through=<the number, from 1, of the file's camera that is looked through>.
import { type Camera, cameraFromJSON } from 'eyepoint';
import { MODES, type ModeName } from './navigation.js';

export interface Link {
  readonly model: string;
  readonly mode: ModeName;
  readonly fitsPlanes: boolean;
  readonly camera: Camera;
  /** The index of a file's camera. */
  readonly through?: number;
}

const VERSION = '1';

export function writeLink({ model, mode, fitsPlanes, camera, through }: Link): string {
  const fields = new URLSearchParams({ v: VERSION, model, mode, planes: fitsPlanes ? 'fit' : 'fixed' });
  if (through !== undefined) fields.set('through', String(through + 1));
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
  return { model: fields.model, mode, fitsPlanes: fields.planes !== 'fixed', camera, through };
}
