// Our own JSON, which holds everything: a list of what `toJSON` gives, with names and points.
import * as z from 'zod';
import { conventions } from '../../camera/conventions.js';
import { cameraFromJSON, readVersioned } from '../../camera/json.js';
import type { Format, Writer } from '../format.js';
import type { Document } from '../parsing/document.js';
import { stemOf, textFile } from '../parsing/files.js';
import type { Scene } from '../types.js';

const FORMAT = 'eyepoint-cameras';

const schema = z.object({
  cameras: z.array(
    z.object({
      name: z.string(),
      camera: z.looseObject({}),
      time: z.number().optional(),
      hasNoLens: z.literal(true).optional(),
      otherLens: z.string().optional(),
    }),
  ),
  points: z
    .object({ positions: z.array(z.number()), colors: z.array(z.int().min(0).max(255)) })
    .refine(
      ({ positions, colors }) => positions.length % 3 === 0 && colors.length === positions.length,
      'both lists should have three numbers a point',
    )
    .optional(),
});

function readEyepoint(document: Document): Scene {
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
    cameras: cameras.map(({ camera, ...rest }, i) => ({
      ...rest,
      camera: document.at(['cameras', i], () => cameraFromJSON(camera)),
    })),
    ...(points && {
      points: { positions: Float64Array.from(points.positions), colors: Uint8Array.from(points.colors) },
    }),
  };
}

export const eyepoint: Format = {
  name: 'eyepoint',
  axes: 'RUB',
  convention: conventions.openGL,
  recognise: ({ json }) => /^eyepoint-camera/.test(String(Object(json?.value).format)) && 'sure',
  read: (inputs) => inputs.map(({ document }) => readEyepoint(document)),
};

export const eyepointWriter: Writer = {
  format: eyepoint,
  fileName: /\.eyepoint\.json$/i,
  holds: ['points', 'times', 'anyCamera'],
  write(named, warn, { points }) {
    for (const { name, otherLens, extras } of named)
      if (otherLens && extras) warn(`The lens has ${otherLens}, of which only the name was kept`, name);
    const cameras = named.map(({ name, camera, time, hasNoLens, otherLens }) => ({
      name,
      camera,
      time,
      hasNoLens,
      otherLens,
    }));
    const head = JSON.stringify({ format: FORMAT, version: 1, cameras }, null, 2);
    // With a line for each number, the points would take half as much room again.
    const cloud =
      points &&
      JSON.stringify({ positions: Array.from(points.positions), colors: Array.from(points.colors ?? []) });
    return [
      textFile(
        'cameras.eyepoint.json',
        cloud ? `${head.slice(0, -2)},\n  "points": ${cloud}\n}\n` : `${head}\n`,
      ),
    ];
  },
};
