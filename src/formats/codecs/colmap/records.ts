// The records of a model. Their fields come in the same order in text and in binary.

import { finite } from '../../../math/checks.js';
import {
  type CameraRecord,
  type Frame,
  type Image,
  NO_MOVE,
  POINT_BYTES,
  type PointList,
  type Rig,
  type Sensor,
} from './model.js';

/** One of a model's files, read field by field. A method throws RangeError for what it cannot read. */
export interface Fields {
  readonly place: string;
  /** Calls `read` for each record. `prepare` is told how many there are, once that is known to fit the file. */
  each(
    noun: string,
    leastBytes: number,
    read: (index: number) => void,
    prepare?: (count: number) => void,
  ): void;
  whole(what: string, bytes: 1 | 4 | 8): number;
  real(what: string): number;
  /** A point's, which may be a NaN. */
  error(): number;
  model(): string;
  parameters(model: string): number[];
  isCameraSensor(): boolean;
  name(): string;
  /** These two end a record. The second writes from `start`, and returns where it has got to. */
  observations(): Uint8Array;
  track(elements: Uint32Array, start: number): number;
  /** How many numbers the tracks of so many points can have, at most. */
  roomForTracks(count: number): number;
}

const POSE = ['QW', 'QX', 'QY', 'QZ', 'TX', 'TY', 'TZ'];
const readPose = (fields: Fields) => POSE.map((what) => fields.real(what));

function listOf<T>(fields: Fields, noun: string, leastBytes: number, read: () => T) {
  const list: (T & { place: string; id: number })[] = [];
  fields.each(noun, leastBytes, () => {
    const { place } = fields;
    list.push({ place, id: fields.whole('the id', 4), ...read() });
  });
  return list;
}

const readSensor = (fields: Fields): Sensor => ({
  isCamera: fields.isCameraSensor(),
  id: fields.whole('a sensor id', 4),
});

const pointList = (count: number, room: number): PointList => ({
  ids: new Float64Array(count),
  positions: new Float64Array(3 * count),
  colors: new Uint8Array(3 * count),
  errors: new Float64Array(count),
  ends: new Uint32Array(count),
  elements: new Uint32Array(room),
});

/** Reads as many as a record says that it has. The end of its line or its file stops a count that lies. */
function several<T>(fields: Fields, what: string, read: (index: number) => T): T[] {
  const items: T[] = [];
  for (const count = fields.whole(what, 4); items.length < count; ) items.push(read(items.length));
  return items;
}

export const RECORDS = {
  cameras: (fields: Fields): CameraRecord[] =>
    listOf(fields, 'cameras', 40, () => {
      const model = fields.model();
      const [width, height] = [fields.whole('the width', 8), fields.whole('the height', 8)];
      return { model, width, height, parameters: fields.parameters(model) };
    }),

  images: (fields: Fields): Image[] =>
    listOf(fields, 'images', 73, () => ({
      pose: readPose(fields),
      cameraId: fields.whole('the camera id', 4),
      name: fields.name(),
      observations: fields.observations(),
    })),

  points3D(fields: Fields): PointList {
    let points = pointList(0, 0);
    function read(index: number): void {
      points.ids[index] = fields.whole('the id', 8);
      for (let i = 0; i < 3; i++)
        points.positions[3 * index + i] = finite('a coordinate', fields.real('a coordinate'));
      for (let i = 0; i < 3; i++) points.colors[3 * index + i] = fields.whole('a colour', 1);
      points.errors[index] = fields.error();
      points.ends[index] = fields.track(points.elements, points.ends[index - 1] ?? 0);
    }
    fields.each('points', POINT_BYTES, read, (count) => {
      points = pointList(count, fields.roomForTracks(count));
    });
    return { ...points, elements: points.elements.subarray(0, points.ends.at(-1) ?? 0) };
  },

  rigs: (fields: Fields): Rig[] =>
    listOf(fields, 'rigs', 8, () => ({
      sensors: several(fields, 'the number of sensors', (i) => ({
        ...readSensor(fields),
        // The first sensor is the one that the others' poses are from.
        pose: i === 0 ? NO_MOVE : fields.whole('HAS_POSE', 1) ? readPose(fields) : undefined,
      })),
    })),

  frames: (fields: Fields): Frame[] =>
    listOf(fields, 'frames', 68, () => ({
      rigId: fields.whole('the rig id', 4),
      pose: readPose(fields),
      data: several(fields, 'the number of data ids', () => ({
        ...readSensor(fields),
        dataId: fields.whole('a data id', 8),
      })),
    })),
};
