// Agisoft Metashape's camera XML: camera to chunk, with axes right, down and forward.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading } from '../format.js';
import { numberList, yamlNumber } from '../parsing/calibration-yaml.js';
import type { Document } from '../parsing/document.js';
import { FormatError } from '../parsing/files.js';
import { otherKeys } from '../scene/extras.js';
import {
  brownFrom,
  centred,
  distortionFrom,
  type FileLens,
  imageSizeOf,
  lensless,
  panoramaLens,
  withLens,
} from '../scene/pinhole.js';
import { inRows, productOf, type Rows, setRows } from '../scene/pose-matrix.js';
import { warnOfLoss } from '../scene/warnings.js';
import type { NamedCamera, Scene } from '../types.js';

/** An element that may come any number of times. */
const many = <T extends z.ZodType>(item: T) => z.preprocess((value) => [value ?? []].flat(), z.array(item));
/** An empty element is read as an empty string. */
const element = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => value || {}, z.looseObject(shape));
/** The numbers in an element, which may have attributes too. */
const numbers = (count: number) =>
  z.preprocess((value) => Object(value)['#text'] ?? value, numberList(count)).optional();
const [text, number, term] = [z.string().optional(), yamlNumber.optional(), yamlNumber.default(0)];

const resolution = z.object({ '@width': yamlNumber, '@height': yamlNumber }).optional();
// biome-ignore format: by kind
const calibrationShape = {
  '@class': text, '@type': text, resolution,
  f: number, fx: number, fy: number, cx: term, cy: term, b1: term, b2: term,
  k1: term, k2: term, k3: term, k4: term, p1: term, p2: term, p3: term, p4: term,
};
const sensorSchema = element({
  '@id': text,
  '@type': text,
  resolution,
  calibration: many(element(calibrationShape)),
  property: many(element({ '@name': text, '@value': text })),
});
const transformSchema = z
  .object({ rotation: numbers(9), translation: numbers(3), scale: numbers(1) })
  .or(z.literal(''))
  .optional();
const cameraShape = {
  '@id': text,
  '@label': text,
  '@sensor_id': text,
  '@component_id': text,
  '@enabled': text,
  transform: numbers(16),
  orientation: text,
};
const cameraList = many(element(cameraShape));
const chunkShape = {
  sensors: element({ sensor: many(sensorSchema) }),
  components: element({
    '@active_id': text,
    component: many(element({ '@id': text, transform: transformSchema })),
  }),
  cameras: element({ camera: cameraList, group: many(element({ camera: cameraList })) }),
  transform: transformSchema,
};

type Chunk = z.infer<z.ZodObject<typeof chunkShape>>;

function lensOf(sensor: z.infer<typeof sensorSchema>, name: string, reading: Reading): FileLens | undefined {
  const given = sensor.calibration.find((one) => one['@class'] === 'adjusted') ?? sensor.calibration[0];
  const size = given?.resolution ?? sensor.resolution;
  const [width, height] = imageSizeOf(size?.['@width'], size?.['@height'], name, reading);
  const type = given?.['@type'] ?? sensor['@type'] ?? 'frame';
  if (type === 'spherical') return panoramaLens([width, height]);
  const property = (key: string) => Number(sensor.property.find((one) => one['@name'] === key)?.['@value']);
  const f = given?.f ?? given?.fy ?? property('focal_length') / property('pixel_height');
  if (!Number.isFinite(f)) return undefined;
  if (given?.['@class'] !== 'adjusted')
    reading.warn('A sensor has no adjusted calibration, so its nominal one was read');
  const isFisheye = /^(equidistant_)?fisheye$/.test(type);
  const model = type === 'frame' || isFisheye ? undefined : `the type ${type.slice(0, 40)}`;
  if (!given)
    return {
      calibration: {
        ...centred(f, [width, height]),
        distortion: isFisheye ? distortionFrom('fisheye', [0, 0, 0, 0]) : undefined,
      },
      otherLens: model,
    };

  const isOld = given.f === undefined && given.fx !== undefined;
  if (isOld)
    reading.warn(
      "An old file's principal point was taken to be measured from the corner, which is unconfirmed",
    );
  const [cx, cy] = isOld ? [given.cx, given.cy] : [width / 2 + given.cx, height / 2 + given.cy];
  // Its tangential terms are swapped against OpenCV's.
  const distortion = brownFrom({ ...given, p1: given.p2, p2: given.p1 }, isFisheye);
  const skew = given.b2
    ? [`a skew b2, which is worth up to ${((Math.abs(given.b2) * height) / 2 / f).toPrecision(2)} px`]
    : [];
  const unread = [
    ...['p3', 'p4'].filter((key) => given[key]),
    ...Object.keys(otherKeys(given, Object.keys(calibrationShape))),
  ];
  const otherLens = [model ?? [], skew, unread].flat().join(', ') || undefined;
  return {
    calibration: { ...centred(f, [width, height]), fx: given.fx ?? f + given.b1, cx, cy, distortion },
    otherLens,
  };
}

/** A camera's pose in the world. The chunk repeats its active component's transform, so only one of them is applied. */
function inWorld(rows: Rows, componentId: string | undefined, { components, transform }: Chunk): Rows {
  const own = components.component.find((one) => one['@id'] === componentId)?.transform;
  const isActive = componentId === undefined || componentId === (components['@active_id'] ?? componentId);
  const {
    rotation = [1, 0, 0, 0, 1, 0, 0, 0, 1],
    translation = [0, 0, 0],
    scale: [scale] = [1],
  } = (isActive && transform) || own || {};
  const scaled = rows.slice(0, 3).map(([x, y, z, w]) => [x, y, z, w * scale]);
  return productOf(
    inRows(rotation, 3).map((row, i) => [...row, translation[i]]),
    scaled,
  );
}

const camerasIn = ({ cameras }: Chunk) => [cameras, ...cameras.group].flatMap(({ camera }) => camera);

function readChunk(chunk: Chunk, document: Document, reading: Reading): NamedCamera[] {
  const { warn } = reading;
  const sensors = new Map(chunk.sensors.sensor.map((sensor) => [sensor['@id'], sensor]));
  const all = camerasIn(chunk);
  if (new Set(all.flatMap((camera) => camera['@component_id'] ?? [])).size > 1)
    warn('The cameras are in several components, which are not registered to each other');
  warnOfLoss(warn, Object.keys(otherKeys(chunk, [...Object.keys(chunkShape), '@label', '@enabled'])));
  return all.flatMap((given, i) => {
    const name = given['@label'] ?? String(i);
    const { transform } = given;
    if (!transform) warn('Cameras that are not aligned were left out', name);
    if (!transform) return [];
    if (given['@enabled'] === 'false') warn('Cameras that are disabled were read too', name);
    if ((given.orientation ?? '1') !== '1')
      warn(
        'Some photographs have an EXIF orientation, and their cameras are those of the unturned pixels',
        name,
      );
    warnOfLoss(warn, Object.keys(otherKeys(given, Object.keys(cameraShape))), name);
    const sensor = sensors.get(given['@sensor_id']);
    const lens = sensor && document.at(['chunk', 'sensors'], () => lensOf(sensor, name, reading));
    return document.at(['chunk', 'cameras', 'camera', i], () => {
      const named = lens ? withLens(name, lens, conventions.blender) : lensless(name, conventions.blender);
      setRows(named.camera, inWorld(inRows(transform), given['@component_id'], chunk), 'RDF', (text) =>
        warn(text, name),
      );
      return named;
    });
  });
}

function readMetashape(document: Document, reading: Reading): Scene {
  const chunks = document.check(many(element(chunkShape)), 'chunk');
  const all = chunks.flatMap(camerasIn);
  if (all.length > 0 && !all.some(({ transform }) => transform))
    throw new FormatError(
      document.name,
      `none of its ${all.length} cameras is aligned; run Align Photos, and export again`,
    );
  if (chunks.length > 1)
    reading.warn(`The file has ${chunks.length} chunks, and the cameras of all were read`);
  return { cameras: chunks.flatMap((chunk) => readChunk(chunk, document, reading)) };
}

export const metashape: Format = {
  name: 'metashape',
  axes: 'RDF',
  convention: conventions.blender,
  imageDir: '',
  recognise: (input) => input.syntax === 'xml' && input.document.has('chunk') && 'likely',
  read: (inputs, reading) => inputs.map(({ document }) => readMetashape(document, reading)),
};
