// Two cameras of one engine on one canvas: the left half, and the top right quarter.
import { project } from 'eyepoint';

const element = document.querySelector('#view');
const RECTS = [
  [0, 0, 0.5, 1],
  [0.5, 0.5, 0.5, 0.5],
];

const ENGINES = {
  async 'Babylon.js'() {
    const { Engine } = await import('@babylonjs/core/Engines/engine.js');
    const { Scene } = await import('@babylonjs/core/scene.js');
    const { FreeCamera } = await import('@babylonjs/core/Cameras/freeCamera.js');
    const { Vector3 } = await import('@babylonjs/core/Maths/math.vector.js');
    const { createControls } = await import('eyepoint/babylon');
    const scene = new Scene(new Engine(element));
    return RECTS.map(([x, y, width, height]) => {
      const camera = new FreeCamera('', new Vector3(0, 0, -10), scene);
      const controls = createControls(camera, { element, smoothing: 0 });
      Object.assign(camera.viewport, { x, y, width, height });
      return { controls, projection: () => camera.getProjectionMatrix().m };
    });
  },
  async PlayCanvas() {
    const { Application, Entity, Vec4 } = await import('playcanvas');
    const { createControls } = await import('eyepoint/playcanvas');
    const app = new Application(element);
    return RECTS.map((rect) => {
      const entity = new Entity();
      app.root.addChild(entity);
      entity.addComponent('camera', { rect: new Vec4(...rect) });
      entity.setPosition(0, 0, 10);
      const controls = createControls(entity, { element, smoothing: 0 });
      function projection() {
        app.render();
        return entity.camera.projectionMatrix.data;
      }
      return { controls, projection };
    });
  },
};

window.setUp = async (name) => {
  const views = await ENGINES[name]();
  window.report = () =>
    views.map(({ controls, projection }) => {
      controls.update(0);
      const matrix = projection();
      const { camera } = controls;
      return {
        viewport: camera.viewport,
        aspect: matrix[5] / matrix[0],
        origin: project(camera, [0, 0, 0]).slice(0, 2),
      };
    });
  window.report();
};
