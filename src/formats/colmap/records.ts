// The records of a model. Their fields come in the same order in text and in binary.
import { finite } from '../../math/checks.js';
import { fromColmapCamera } from './camera-models.js';
import { type Frame, type Image, type Model, NO_MOVE, type PointList, pointList, type Rig } from './model.js';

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
  model(): string;
  parameters(model: string): number[];
  isCameraSensor(): boolean;
  name(): string;
  /** These two end a record. The first returns how many there were. */
  skipObservations(): number;
  skipTrack(): void;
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

export const RECORDS = {
  cameras: (fields: Fields): Model['cameras'] =>
    listOf(fields, 'cameras', 40, () => {
      const model = fields.model();
      const [width, height] = [fields.whole('the width', 8), fields.whole('the height', 8)];
      return {
        calibration: fromColmapCamera({ model, width, height, parameters: fields.parameters(model) }),
      };
    }),

  images: (fields: Fields): Image[] =>
    listOf(fields, 'images', 73, () => ({
      pose: readPose(fields),
      cameraId: fields.whole('the camera id', 4),
      name: fields.name(),
      observations: fields.skipObservations(),
    })),

  points3D(fields: Fields): PointList {
    let points = pointList(0);
    function read(index: number): void {
      points.ids[index] = fields.whole('the id', 8);
      for (let i = 0; i < 3; i++)
        points.positions[3 * index + i] = finite('a coordinate', fields.real('a coordinate'));
      for (let i = 0; i < 3; i++) points.colors[3 * index + i] = fields.whole('a colour', 1);
      fields.skipTrack();
    }
    fields.each('points', 51, read, (count) => {
      points = pointList(count);
    });
    return points;
  },

  rigs: (fields: Fields): Rig[] =>
    listOf(fields, 'rigs', 8, () => {
      const cameras: Rig['cameras'] = new Map();
      for (let i = 0, count = fields.whole('the number of sensors', 4); i < count; i++) {
        const [isCamera, id] = [fields.isCameraSensor(), fields.whole('a sensor id', 4)];
        // The first sensor is the one that the others' poses are from.
        const pose = i === 0 ? NO_MOVE : fields.whole('HAS_POSE', 1) ? readPose(fields) : undefined;
        if (isCamera) cameras.set(id, pose);
      }
      return { cameras };
    }),

  frames: (fields: Fields): Frame[] =>
    listOf(fields, 'frames', 68, () => {
      const [rigId, pose, images] = [fields.whole('the rig id', 4), readPose(fields), [] as Frame['images']];
      for (let left = fields.whole('the number of data ids', 4); left > 0; left--) {
        const isCamera = fields.isCameraSensor();
        const image = { cameraId: fields.whole('a sensor id', 4), id: fields.whole('a data id', 8) };
        if (isCamera) images.push(image);
      }
      return { rigId, pose, images };
    }),
};
