// Runs in Jest, with no transform and no configuration.
const { Camera, project } = require('eyepoint');
const { readCameras, writeCameras } = require('eyepoint/formats');

test('the camera projects', () => {
  const camera = new Camera({ position: [0, 0, 5], target: [0, 0, 0], viewport: [800, 600] });
  expect(project(camera, [0, 0, 0])).toEqual([400, 300, 5]);
});

test('the built-in parsers read, and name what is wrong', () => {
  const camera = new Camera({ position: [1, 2, 3], viewport: [800, 600] });
  const { files } = writeCameras([{ name: 'a.png', camera }], 'ros');
  expect(readCameras(files).cameras[0].camera.viewport).toEqual([800, 600]);
  const bytes = new TextEncoder().encode('{ "camera_angle_x": "wide", "frames": [] }');
  expect(() => readCameras([{ name: 'transforms.json', bytes }])).toThrow(/camera_angle_x.*number/);
});
