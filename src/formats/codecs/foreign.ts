// Well-known formats that are not read, so that a refusal can say what the file is.
import type { Input } from '../parsing/input.js';

const TO_COLMAP = 'export a COLMAP model';
const TO_GLTF = 'export glTF';

/** How each begins, what it is, and what to do. */
const FOREIGN: [head: RegExp, what: string, advice: string][] = [
  [/^NVM_V3/, "VisualSFM's NVM", TO_COLMAP],
  [/^# Bundle file/, "Bundler's .out", TO_COLMAP],
  [
    /"sfm_data_version"|<sfm_data_version>/,
    "OpenMVG's sfm_data",
    `${TO_COLMAP} with openMVG_main_openMVG2Colmap`,
  ],
  [/^MVSI/, "OpenMVS's scene", `${TO_COLMAP} with InterfaceCOLMAP`],
  [/<BlocksExchange\b/, "Bentley's BlocksExchange", TO_COLMAP],
  [/xmlns:xcr=/, "RealityCapture's XMP", 'export its CSV of camera parameters'],
  [/^SQLite format 3/, 'an SQLite database, such as COLMAP keeps its features in', 'give the sparse model'],
  [/^#usda|^PXR-USDC|^PK.{28}[^\0]*\.usd[ac]?/s, 'USD', TO_GLTF],
  [/^Kaydara FBX|^; FBX/, 'FBX', TO_GLTF],
  [/^Ogawa/, 'Alembic', TO_GLTF],
  [/<COLLADA\b/, 'COLLADA', TO_GLTF],
  [/^#ROSBAG|^.MCAP/, 'a ROS bag', 'save its poses as TUM, with evo_traj'],
];

export function foreignFormatOf({ head }: Input): string | undefined {
  const [, what, advice] = FOREIGN.find(([start]) => start.test(head)) ?? [];
  return what && `${what}, which is not read; ${advice}`;
}
