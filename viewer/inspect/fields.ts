// What the inspector shows of a camera, and what an edit of each does.
import type { Camera, Lens, ReadonlyCamera } from 'eyepoint';
import { placesOf, transposed } from './numbers.js';

export interface Field {
  readonly label: string;
  readonly read: (camera: ReadonlyCamera) => readonly number[];
  /** Left out for what follows from the rest. */
  readonly write?: (camera: Camera, values: number[]) => void;
  /** How some values are taken, where there is a choice, and the values that say the other thing. */
  readonly explain?: (values: number[]) => { taken: string; other?: { name: string; values: number[] } };
}

const DEGREE = Math.PI / 180;

function aim(camera: Camera, eye: readonly number[], target: readonly number[]): void {
  const gap = Math.hypot(...eye.map((value, i) => value - target[i]));
  if (gap < 1e-12 * camera.distance) throw new Error('the position and the target must differ');
  const { roll } = camera.getAngles();
  camera.lookAt(eye, target);
  camera.setAngles({ roll });
}

export const POSE: Field[] = [
  {
    label: 'Position',
    read: (camera) => placesOf(camera).eye,
    write: (camera, eye) => aim(camera, eye, camera.target),
  },
  {
    label: 'Target',
    read: (camera) => placesOf(camera).target,
    write: (camera, at) => aim(camera, camera.position, at),
  },
  {
    label: 'Yaw, pitch, roll °',
    read(camera) {
      const { yaw, pitch, roll } = camera.getAngles();
      return [yaw, pitch, roll].map((angle) => Number((angle / DEGREE).toFixed(10)));
    },
    write: (camera, [yaw, pitch, roll]) =>
      camera.setAngles({ yaw: yaw * DEGREE, pitch: pitch * DEGREE, roll: roll * DEGREE }),
  },
  {
    label: 'Quaternion xyzw',
    read: (camera) => camera.orientation,
    write: (camera, orientation) => camera.setPose(camera.position, orientation),
  },
  { label: 'World up', read: (camera) => camera.worldUp },
];

const VIEWPORT: Field = { label: 'viewport', read: (camera) => camera.viewport };

const termsOf = (lens: Lens) => (lens.kind === 'calibrated' ? lens.distortion?.coefficients : undefined);
const DISTORTION: Field = { label: 'distortion', read: (camera) => termsOf(camera.lens) ?? [] };

/** One for each of the lens's numbers, under its name in the library. */
export function lensFields(lens: Lens): Field[] {
  const numeric = Object.entries(lens).filter(
    ([, value]) => typeof value === 'number' || Array.isArray(value),
  );
  const fields = numeric.map(([key, value]): Field => {
    const unit = key.startsWith('fov') ? DEGREE : 1;
    return {
      label: unit === 1 ? key : `${key} °`,
      read: (camera) => [Reflect.get(camera.lens, key)].flat().map((part) => part / unit),
      write(camera, values) {
        if (unit !== 1 && !(values[0] > 0 && values[0] < 180))
          throw new Error('it must be between 0 and 180');
        camera.setLens({ ...camera.lens, [key]: Array.isArray(value) ? values : values[0] * unit });
      },
    };
  });
  return [...fields, VIEWPORT, ...(termsOf(lens) ? [DISTORTION] : [])];
}

const isInMemoryOrder = (values: number[]) => values.slice(12, 15).some((value) => value !== 0);

/** These are read and written row by row. */
export const MATRICES: Field[] = [
  {
    label: 'View matrix',
    read: (camera) => transposed(camera.viewMatrix()),
    write(camera, rows) {
      try {
        camera.setViewMatrix(isInMemoryOrder(rows) ? rows : transposed(rows));
      } catch (error) {
        // The library's message speaks of memory order.
        if (/handedness/.test(String(error))) throw new Error('it is mirrored, for this convention');
        throw new Error('it must be a rotation and a translation, to four decimals');
      }
    },
    explain(values) {
      if (isInMemoryOrder(values))
        return { taken: 'Read in memory order, since the translation comes last.' };
      const other = transposed(values);
      if (isInMemoryOrder(other) || other.every((value, i) => value === values[i]))
        return { taken: 'Read in rows.' };
      const taken = 'Read in rows. With no translation, the order cannot be told.';
      return { taken, other: { name: 'Read in memory order', values: other } };
    },
  },
  { label: 'Projection matrix', read: (camera) => transposed(camera.projectionMatrix()) },
];
