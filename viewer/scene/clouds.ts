// Between a camera file's points and those that three.js draws.
import type { Vec3 } from 'eyepoint';
import type { Points as FilePoints } from 'eyepoint/formats';
import { BufferAttribute, Color, Matrix4, type Object3D, Points, SRGBColorSpace, Vector3 } from 'three';
import { GREY } from '../../src/formats/parsing/ply-points.js';
import { drawnPartsOf } from './parts.js';
import { plainPoints } from './plain-look.js';
import { geometryOf } from './survey.js';

export const FILES_OWN = 'eyepoint points';

export function drawPoints(positions: Float64Array, bytes: Uint8Array): Points {
  const levels = Array.from({ length: 256 }, (_, i) => new Color().setRGB(i / 255, 0, 0, SRGBColorSpace).r);
  const colors = new Float32Array(bytes.length).map((_, i) => levels[bytes[i]]);
  const points = plainPoints(geometryOf(positions).setAttribute('color', new BufferAttribute(colors, 3)));
  return Object.assign(points, { name: FILES_OWN });
}

const packed = ({ array, itemSize, normalized }: BufferAttribute) => [array, itemSize, normalized] as const;

/** Points that came from a file of their own, as data that can cross to a worker. */
export type Cloud = ReturnType<typeof looseCloudsIn>[number];

export const looseCloudsIn = (object: Object3D) =>
  drawnPartsOf(object)
    .filter((part) => part instanceof Points && part.name !== FILES_OWN)
    .map(({ geometry: { attributes }, matrixWorld }) => ({
      position: packed(attributes.position as BufferAttribute),
      color: attributes.color && packed(attributes.color as BufferAttribute),
      matrix: matrixWorld.toArray(),
    }));

/** The clouds' points, after those that a file has of its own. */
export function pointsOf(
  clouds: readonly Cloud[],
  toFile: (point: Vec3) => Vec3,
  own?: FilePoints,
): FilePoints {
  let next = own?.positions.length ?? 0;
  const length = clouds.reduce((sum, { position }) => sum + position[0].length, next);
  const [positions, colors] = [new Float64Array(length), new Uint8Array(length).fill(GREY)];
  positions.set(own?.positions ?? []);
  colors.set(own?.colors ?? []);
  const [point, color] = [new Vector3(), new Color()];
  for (const cloud of clouds) {
    const places = new BufferAttribute(...cloud.position);
    const tints = cloud.color && new BufferAttribute(...cloud.color);
    const matrix = new Matrix4().fromArray(cloud.matrix);
    for (let i = 0; i < places.count; i++, next += 3) {
      positions.set(toFile(point.fromBufferAttribute(places, i).applyMatrix4(matrix).toArray()), next);
      const hex = tints && color.fromBufferAttribute(tints, i).getHex();
      if (tints) colors.set([hex >> 16, hex >> 8, hex], next);
    }
  }
  return { positions, colors };
}
