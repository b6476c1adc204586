// Our own JSON, which holds everything: a list of what `toJSON` gives, with names and points.
import * as z from 'zod';
import { cameraFromJSON, readVersioned } from '../camera/json.js';
import type { Document } from './document.js';
import { jsonFile, stemOf } from './files.js';
import type { Scene, Writer } from './types.js';

const FORMAT = 'eyepoint-cameras';

const schema = z.object({
  cameras: z.array(z.object({ name: z.string(), camera: z.looseObject({}) })),
  points: z
    .object({ positions: z.array(z.number()), colors: z.array(z.int().min(0).max(255)) })
    .refine(
      ({ positions, colors }) => positions.length % 3 === 0 && colors.length === positions.length,
      'both lists should have three numbers a point',
    )
    .optional(),
});

export function readEyepoint(document: Document): Scene {
  if (Object(document.value).format === 'eyepoint-camera') {
    return {
      cameras: [
        { name: stemOf(document.name), camera: document.at([], () => cameraFromJSON(document.value)) },
      ],
    };
  }
  document.at([], () => readVersioned(document.value, FORMAT));
  const { cameras, points } = document.check(schema);
  return {
    cameras: cameras.map(({ name, camera }, i) => ({
      name,
      camera: document.at(['cameras', i], () => cameraFromJSON(camera)),
    })),
    ...(points && {
      points: { positions: Float64Array.from(points.positions), colors: Uint8Array.from(points.colors) },
    }),
  };
}

export const eyepointWriter: Writer = {
  holdsPoints: true,
  write: (cameras, _warn, { points }) => [
    jsonFile('cameras.eyepoint.json', {
      format: FORMAT,
      version: 1,
      cameras: cameras.map(({ name, camera }) => ({ name, camera })),
      points: points && { positions: Array.from(points.positions), colors: Array.from(points.colors ?? []) },
    }),
  ],
};
