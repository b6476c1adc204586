import { createControls, createDepthPick } from 'eyepoint/playcanvas';
import * as pc from 'playcanvas';

/** A red card before a blue wall. */
export async function build({ isParallel, width, height }) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  document.body.replaceChildren(canvas);
  const app = new pc.Application(canvas);
  const camera = new pc.Entity();
  camera.addComponent('camera', {
    nearClip: 0.5,
    farClip: 100,
    orthoHeight: 3,
    projection: Number(!!isParallel),
  });
  camera.setPosition(0, 0, 10);
  app.root.addChild(camera);
  for (const [emissive, size, [x, y, z]] of [
    [pc.Color.BLUE, [40, 40], [0, 0, 0]],
    [pc.Color.RED, [3, 2], [1, 1, 4]],
  ]) {
    const [slab, material] = [new pc.Entity(), Object.assign(new pc.StandardMaterial(), { emissive })];
    material.update();
    slab.addComponent('render', { type: 'box', material });
    slab.setLocalScale(...size, 0.002);
    slab.setPosition(x, y, z - 0.001);
    app.root.addChild(slab);
  }
  app.start();
  await new Promise((resolve) => app.once('frameend', resolve));
  return {
    canvas,
    controls: createControls(camera),
    pick: createDepthPick(app, camera),
    draw: () => app.render(),
  };
}
