// The .sfm of Meshroom and AliceVision: JSON whose numbers are strings. Poses are camera to world, RDF.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import type { Format, Reading } from '../format.js';
import { numberList, yamlNumber } from '../parsing/calibration-yaml.js';
import type { Document } from '../parsing/document.js';
import { FormatError } from '../parsing/files.js';
import { GREY } from '../parsing/ply-points.js';
import { otherKeys } from '../scene/extras.js';
import { naturalOrder } from '../scene/names.js';
import { brownFrom, type Calibration, distortionFrom, type FileLens, withLens } from '../scene/pinhole.js';
import { inRows, productOf, setRows } from '../scene/pose-matrix.js';
import { ASSUMED_CORNER, warnOfLoss } from '../scene/warnings.js';
import type { Scene } from '../types.js';

/** An empty list is written as an empty string. */
const listOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => value || [], z.array(z.object(shape)));
const id = z.coerce.string();
const transform = z
  .object({ rotation: numberList(9), center: numberList(3) })
  .transform(({ rotation, center }) => inRows(rotation, 3).map((row, i) => [...row, center[i]]));

const schema = z.object({
  version: numberList(3),
  views: listOf({
    path: z.string(),
    poseId: id,
    intrinsicId: id,
    rigId: id.optional(),
    subPoseId: yamlNumber.optional(),
    isPoseIndependant: id.optional(),
  }),
  intrinsics: listOf({
    intrinsicId: id,
    width: yamlNumber,
    height: yamlNumber,
    type: z.string(),
    distortionType: z.string().optional(),
    undistortionType: z.string().default('none'),
    distortionParams: numberList().default([]),
    principalPoint: numberList(2),
    pxFocalLength: z.preprocess((value) => [value ?? []].flat(), numberList()),
    focalLength: yamlNumber.optional(),
    sensorWidth: yamlNumber.optional(),
    pixelRatio: yamlNumber.default(1),
  }),
  poses: listOf({ poseId: id, pose: z.object({ transform }) }),
  rigs: listOf({ rigId: id, subPoses: listOf({ pose: transform }) }),
  structure: listOf({ X: numberList(3), color: numberList(3).default([GREY, GREY, GREY]) }),
});

type Intrinsic = z.infer<typeof schema>['intrinsics'][number];

/** Nothing for a model that a camera cannot describe. */
function distortionOf(model: string, terms: number[]): Pick<Calibration, 'distortion'> | undefined {
  const [k1 = 0, k2 = 0, k3 = 0, p1 = 0, p2 = 0] = terms;
  if (/^(pinhole|none|radialk?[13]|brown)$/.test(model))
    return { distortion: brownFrom({ k1, k2, k3, k4: 0, p1, p2 }) };
  if (/^fisheye4?$/.test(model)) return { distortion: distortionFrom('fisheye', terms) };
  return model === 'fisheye1' ? { distortion: distortionFrom('fov', terms) } : undefined;
}

/** @param version As one number, such as 10205 for 1.2.5. */
function lensOf(given: Intrinsic, version: number, { warn }: Reading): FileLens {
  const { width, height, type, pixelRatio, principalPoint, undistortionType } = given;
  const focal = (Number(given.focalLength) / Number(given.sensorWidth)) * width;
  const [fx = focal, fy = version < 10205 ? fx / pixelRatio : fx * pixelRatio] = given.pxFocalLength;
  if (pixelRatio !== 1) warn('The pixel ratio was taken to change fy alone, which is unconfirmed');
  const [cx, cy] =
    version < 10201 ? principalPoint : [width / 2 + principalPoint[0], height / 2 + principalPoint[1]];
  // Newer files keep the distortion's model apart from the projection's.
  const model = type === 'pinhole' ? (given.distortionType ?? type) : type;
  const terms = distortionOf(model, given.distortionParams);
  const other = terms ? undistortionType !== 'none' && undistortionType : model;
  return {
    calibration: { fx, fy, cx, cy, width, height, pixelCenter: 0.5, ...terms },
    otherLens: other ? `the model ${other.slice(0, 40)}` : undefined,
  };
}

function readMeshroom(document: Document, reading: Reading): Scene {
  const { warn } = reading;
  const file = document.check(schema);
  if (file.poses.length === 0 && file.views.length > 0)
    throw new FormatError(
      document.name,
      `none of its ${file.views.length} views has a pose; give the cameras.sfm of the StructureFromMotion node`,
    );
  warn(ASSUMED_CORNER);
  warnOfLoss(
    warn,
    Object.keys(
      otherKeys(document.value, [...Object.keys(schema.shape), 'featuresFolders', 'matchesFolders']),
    ),
  );
  const version = file.version.reduce((sum, part) => 100 * sum + part);
  const lenses = new Map(
    file.intrinsics.map((given) => [given.intrinsicId, lensOf(given, version, reading)]),
  );
  const poses = new Map(file.poses.map(({ poseId, pose }) => [poseId, pose.transform]));
  const rigs = new Map(file.rigs.map(({ rigId, subPoses }) => [rigId, subPoses]));

  const cameras = file.views.flatMap((view, i) =>
    document.at(['views', i], () => {
      const { path: name, rigId = '', subPoseId = 0, isPoseIndependant } = view;
      const [pose, lens] = [poses.get(view.poseId), lenses.get(view.intrinsicId)];
      if (!pose) warn('Views with no pose were left out', name);
      if (!pose) return [];
      if (!lens) throw new RangeError(`the intrinsic ${view.intrinsicId.slice(0, 20)} is not in the file`);
      const mount = /^(0|false)$/.test(isPoseIndependant ?? '') && rigs.get(rigId)?.[subPoseId]?.pose;
      const named = withLens(name, lens);
      setRows(named.camera, mount ? productOf(pose, mount) : pose, 'RDF', (text) => warn(text, name));
      return named;
    }),
  );
  // The views are in the order of their ids, which are hashes.
  cameras.sort((a, b) => naturalOrder(a.name, b.name));
  if (file.structure.length === 0) return { cameras };
  warn("The points' observations were left out");
  const positions = Float64Array.from(file.structure.flatMap(({ X }) => X));
  return {
    cameras,
    points: { positions, colors: Uint8Array.from(file.structure.flatMap(({ color }) => color)) },
  };
}

export const meshroom: Format = {
  name: 'meshroom',
  axes: 'RDF',
  convention: conventions.openCV,
  imageDir: '',
  recognise: ({ json }) => json?.has('views') && Array.isArray(Object(json.value).version) && 'likely',
  read: (inputs, reading) => inputs.map(({ document }) => readMeshroom(document, reading)),
};
