import { readFileSync } from 'node:fs';
import { cameraFromJSON, pathFromJSON, project } from 'eyepoint';
import { readCameras } from 'eyepoint/formats';
import { describe, expect, test } from 'vitest';

const POINT = [0.5, 1, -0.25];
const bytesOf = (name) => readFileSync(`test/reference/saved-by-0.1.0/${name}`);
const [cameras, paths] = ['cameras.json', 'paths.json'].map((name) => JSON.parse(bytesOf(name)));
const asSaved = (value) => JSON.parse(JSON.stringify(value));

describe('what release 0.1.0 saved', () => {
  test.for(cameras)(
    'a camera with a $saved.lens.kind lens opens whole, and shows the same picture',
    ({ saved, matrix, pixel }) => {
      const camera = cameraFromJSON(saved);
      expect(asSaved(camera)).toEqual(saved);
      expect([camera.viewProjectionMatrix(), project(camera, POINT)]).toBeNear([matrix, pixel], 1e-9);
    },
  );

  test.for(paths)('path %# opens whole, and goes the same way', ({ saved, duration, pixels }) => {
    const [path, camera] = [pathFromJSON(saved), cameraFromJSON(saved.camera)];
    const seen = [0, 0.2, 0.45, 0.7, 1].map((share) => {
      camera.setView(path.viewAt(share * duration));
      return project(camera, POINT);
    });
    expect(asSaved(path)).toEqual(saved);
    expect([path.duration, seen]).toBeNear([duration, pixels], 1e-9);
  });

  test('a set opens with its names, cameras and points', () => {
    const set = readCameras([{ name: 'set.json', bytes: bytesOf('set.eyepoint.json') }]);
    expect(asSaved(set.cameras)).toEqual(
      cameras.map(({ saved }, i) => ({ name: `take ${i}.jpg`, camera: saved })),
    );
    expect([...set.points.positions, ...set.points.colors]).toEqual([...POINT, 1, 2, 3, 255, 0, 0, 1, 2, 3]);
    expect(set.warnings).toEqual([]);
  });
});
