// OpenSfM's reconstruction.json, and the shots.geojson that ODM makes of it. A rotation is a Rodrigues vector, world to
// camera, RDF. Z is up. Lengths in the image are shares of its longer side, from its middle.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import { rotationOf } from '../../math/rotations.js';
import type { Vec3 } from '../../math/types.js';
import type { Format, Reading } from '../format.js';
import type { Document } from '../parsing/document.js';
import { GREY } from '../parsing/ply-points.js';
import { extrasOf, fileExtras, otherKeys } from '../scene/extras.js';
import { setExtrinsics } from '../scene/extrinsics.js';
import { naturalOrder } from '../scene/names.js';
import { brownFrom, type FileLens, lensless, panoramaLens, withLens } from '../scene/pinhole.js';
import { rowsOf, setRows } from '../scene/pose-matrix.js';
import type { NamedCamera, Scene } from '../types.js';

const triple = z.tuple([z.number(), z.number(), z.number()]);
const [number, term] = [z.number().optional(), z.number().default(0)];
// biome-ignore format: by kind
const lensSchema = z.object({
  projection_type: z.string().default('perspective'), width: z.number(), height: z.number(),
  focal: number, focal_x: number, focal_y: number, c_x: term, c_y: term,
  k1: term, k2: term, k3: term, k4: term, p1: term, p2: term,
});
const poseShape = { rotation: triple, translation: triple };
const reconstruction = z.object({
  cameras: z.record(z.string(), lensSchema),
  shots: z.record(z.string(), z.looseObject({ ...poseShape, camera: z.string() })),
  points: z
    .record(z.string(), z.object({ coordinates: triple, color: triple.default([GREY, GREY, GREY]) }))
    .default({}),
});
const geoShot = lensSchema
  .pick({ width: true, height: true })
  .extend({ ...poseShape, filename: z.string(), focal: z.number() });

function lensOf(given: z.infer<typeof lensSchema>): FileLens {
  const { projection_type: type, width, height, focal, focal_x = focal, focal_y = focal_x } = given;
  if (/^(spherical|equirectangular)$/.test(type)) return panoramaLens([width, height]);
  const longer = Math.max(width, height);
  const [fx, fy] = [Number(focal_x) * longer, Number(focal_y) * longer];
  const [cx, cy] = [width / 2 + given.c_x * longer, height / 2 + given.c_y * longer];
  const isKnown = /^(perspective|simple_radial|radial|brown|fisheye|fisheye_opencv)$/.test(type);
  const distortion = isKnown ? brownFrom(given, type.startsWith('fisheye')) : undefined;
  return {
    calibration: { fx, fy, cx, cy, width, height, pixelCenter: 0.5, distortion },
    otherLens: isKnown ? undefined : `the model ${type.slice(0, 40)}`,
  };
}

function shotOf(name: string, lens: FileLens, rotation: Vec3, translation: Vec3): NamedCamera {
  const optical = setExtrinsics(lensless(name).camera, rotationOf(rotation), translation);
  const named = withLens(name, lens, conventions.blender);
  setRows(named.camera, rowsOf(optical, 'RDF'), 'RDF', () => {});
  return named;
}

const byName = (a: NamedCamera, b: NamedCamera) => naturalOrder(a.name, b.name);

function readReconstructions(document: Document, { warn }: Reading): Scene {
  const all = document.check(z.array(reconstruction.loose()));
  if (all.length > 1)
    warn(`The file has ${all.length} reconstructions, which may not be registered to each other`);
  const cameras = all.flatMap((given, i) => {
    const file = fileExtras('opensfm', document.name, otherKeys(given, Object.keys(reconstruction.shape)));
    return Object.entries(given.shots).map(([name, { rotation, translation, camera, ...others }]) =>
      document.at([i, 'shots', name], () => {
        if (!Object.hasOwn(given.cameras, camera)) throw new RangeError('its camera is not in the file');
        return {
          ...shotOf(name, lensOf(given.cameras[camera]), rotation, translation),
          extras: extrasOf(file, others),
        };
      }),
    );
  });
  const points = all.flatMap((given) => Object.values(given.points));
  const positions = Float64Array.from(points.flatMap(({ coordinates }) => coordinates));
  const colors = Uint8Array.from(points.flatMap(({ color }) => color));
  return { cameras: cameras.sort(byName), points: points.length > 0 ? { positions, colors } : undefined };
}

function readShots(document: Document, { warn }: Reading): Scene {
  warn("ODM's shots have no principal point or distortion; its opensfm/reconstruction.json has them");
  const file = fileExtras('opensfm', document.name);
  const features = document.check(z.array(z.object({ properties: geoShot.loose() })), 'features');
  const cameras = features.map(({ properties }, i) =>
    document.at(['features', i], () => {
      const { filename, rotation, translation, width, height, focal, ...others } = properties;
      const named = shotOf(filename, lensOf(lensSchema.parse({ width, height, focal })), rotation, [0, 0, 0]);
      // Here the translation is the camera's centre, in the map's coordinates.
      named.camera.setPosition(translation);
      return { ...named, extras: extrasOf(file, others) };
    }),
  );
  return { cameras: cameras.sort(byName) };
}

export const opensfm: Format = {
  name: 'opensfm',
  axes: 'RDF',
  direction: 'world-to-camera',
  convention: conventions.blender,
  imageDir: '',
  photographFolders: ['images', '../images', '.'],
  places: ['reconstruction.json', 'opensfm/reconstruction.json', 'odm_report/shots.geojson'],
  recognise({ json }) {
    const value = Object(json?.value);
    const isShots = 'rotation' in Object(value.features?.[0]?.properties);
    return (isShots || 'shots' in Object(value[0])) && 'likely';
  },
  read: (inputs, reading) =>
    inputs.map(({ document }) =>
      (document.has('features') ? readShots : readReconstructions)(document, reading),
    ),
};
