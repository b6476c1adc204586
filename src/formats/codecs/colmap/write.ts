// Writes the records of a model. Their fields come in the same order in text and in binary.
import type { Named, Warn } from '../../format.js';
import type { CameraFile, Points } from '../../types.js';
import type { Pose, Sensor } from './model.js';
import { rebuild } from './rebuild.js';

/** One of a model's files, written field by field. */
export interface Output {
  whole(value: number, bytes: 1 | 4 | 8): void;
  reals(values: Pose): void;
  model(name: string): void;
  sensorType(isCamera: boolean): void;
  name(name: string): void;
  /** These two end a record. */
  observations(bytes: Uint8Array): void;
  track(elements: ArrayLike<number>): void;
}

/** A list of records, and what a text file's header says of them. */
export interface Table {
  readonly name: string;
  readonly noun: string;
  readonly columns: readonly string[];
  readonly count: number;
  write(out: Output, index: number): void;
}

function tableOf<T>(
  name: string,
  columns: string[],
  records: readonly T[],
  write: (out: Output, record: T) => void,
): Table {
  return {
    name,
    noun: name,
    columns,
    count: records.length,
    write: (out, index) => write(out, records[index]),
  };
}

function writeSensor(out: Output, { isCamera, id }: Sensor): void {
  out.sensorType(isCamera);
  out.whole(id, 4);
}

export function writeModel(
  named: readonly Named[],
  cloud: Points | undefined,
  warn: Warn,
  fileOf: (table: Table) => CameraFile,
): CameraFile[] {
  const { cameras, images, points, rigs, frames } = rebuild(named, cloud, warn);
  const tables: (Table | undefined)[] = [
    tableOf('cameras', ['CAMERA_ID, MODEL, WIDTH, HEIGHT, PARAMS[]'], cameras, (out, camera) => {
      out.whole(camera.id, 4);
      out.model(camera.model);
      for (const side of [camera.width, camera.height]) out.whole(side, 8);
      out.reals(camera.parameters);
    }),
    tableOf(
      'images',
      ['IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME', 'POINTS2D[]'],
      images,
      (out, image) => {
        out.whole(image.id, 4);
        out.reals(image.pose);
        out.whole(image.cameraId, 4);
        out.name(image.name);
        out.observations(image.observations);
      },
    ),
    {
      name: 'points3D',
      noun: 'points',
      columns: ['POINT3D_ID, X, Y, Z, R, G, B, ERROR, TRACK[]'],
      count: points.count,
      write(out, index) {
        const { id, position, color, error, track } = points.at(index);
        out.whole(id, 8);
        out.reals(position);
        for (const level of color) out.whole(level, 1);
        out.reals([error]);
        out.track(track);
      },
    },
    rigs &&
      tableOf(
        'rigs',
        ['RIG_ID, NUM_SENSORS, REF_SENSOR_TYPE, REF_SENSOR_ID, SENSORS[]'],
        rigs,
        (out, { id, sensors }) => {
          for (const value of [id, sensors.length]) out.whole(value, 4);
          for (const [i, sensor] of sensors.entries()) {
            writeSensor(out, sensor);
            if (i > 0) out.whole(Number(!!sensor.pose), 1);
            if (i > 0) out.reals(sensor.pose ?? []);
          }
        },
      ),
    frames &&
      tableOf(
        'frames',
        ['FRAME_ID, RIG_ID, RIG_FROM_WORLD[], NUM_DATA_IDS, DATA_IDS[]'],
        frames,
        (out, frame) => {
          for (const id of [frame.id, frame.rigId]) out.whole(id, 4);
          out.reals(frame.pose);
          out.whole(frame.data.length, 4);
          for (const sensor of frame.data) {
            writeSensor(out, sensor);
            out.whole(sensor.dataId, 8);
          }
        },
      ),
  ];
  return tables.flatMap((table) => (table ? fileOf(table) : []));
}
