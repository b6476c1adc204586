// A world of That Open's, whose frames the test runs.
import * as OBC from '@thatopen/components';
import { BoxGeometry, Mesh, Vector3 } from 'three';

const stage = document.querySelector('#stage');
stage.replaceChildren();
const components = new OBC.Components();
const world = components.get(OBC.Worlds).create();
world.scene = new OBC.SimpleScene(components);
world.renderer = new OBC.SimpleRenderer(components, stage);
world.camera = new OBC.OrthoPerspectiveCamera(components);
const box = new Mesh(new BoxGeometry(8, 4, 6));
world.scene.three.add(box).updateMatrixWorld();
world.meshes.add(box);
const viewpoint = Object.assign(components.get(OBC.Viewpoints), { world }).create();

function frame(seconds) {
  world.camera.update(seconds);
  world.camera.three.updateMatrixWorld();
}

function rest() {
  for (let i = 0; i < 300; i++) frame(1 / 60);
  const { three, controls } = world.camera;
  return [
    three.matrixWorld.elements,
    three.projectionMatrix.elements,
    controls.getTarget(new Vector3()).toArray(),
  ];
}

addEventListener('pointermove', () => frame(0));
addEventListener('pointerdown', () => frame(0));
Object.assign(window, { world, box, viewpoint, rest });
