import { createControls } from 'eyepoint/playcanvas';
import * as pc from 'playcanvas';

export function start(canvas) {
  const app = new pc.Application(canvas);
  const eye = new pc.Entity();
  eye.addComponent('camera', { clearColor: pc.Color.BLACK });
  app.root.addChild(eye);
  app.autoRender = false;
  app.start();
  const controls = createControls(eye);

  async function draw(balls) {
    for (const { entity } of app.root.findComponents('render')) entity.destroy();
    for (const { center, radius, color } of balls) {
      const material = Object.assign(new pc.StandardMaterial(), {
        useLighting: false,
        emissive: new pc.Color(...color),
      });
      material.update();
      const ball = new pc.Entity();
      ball.addComponent('render', { type: 'sphere', material });
      ball.setLocalPosition(...center);
      ball.setLocalScale(2 * radius, 2 * radius, 2 * radius);
      app.root.addChild(ball);
    }
    controls.update(0);
    app.renderNextFrame = true;
    await new Promise((resolve) => app.once('postrender', resolve));
  }
  return { camera: controls.camera, draw };
}
