import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createControls, createDepthPick } from 'eyepoint/babylon';

/** A red card, half of which is clipped away, and an instance of it, before a blue wall. */
export async function build({ isRightHanded = false, isParallel, width, height }) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  document.body.replaceChildren(canvas);
  const scene = new Scene(new Engine(canvas));
  scene.useRightHandedSystem = isRightHanded;
  const camera = new FreeCamera('', new Vector3(0, 0, 10), scene);
  camera.setTarget(Vector3.Zero());
  if (isParallel)
    Object.assign(camera, { mode: 1, orthoLeft: -4, orthoRight: 4, orthoTop: 3, orthoBottom: -3 });
  function slab(emissiveColor, size, x, y, z) {
    const mesh = CreateBox('', { ...size, depth: 0.002 }, scene);
    mesh.position.set(x, y, z - 0.001);
    mesh.material = Object.assign(new StandardMaterial('', scene), { emissiveColor, disableLighting: true });
    return mesh;
  }
  slab(Color3.Blue(), { width: 40, height: 40 }, 0, 0, 0);
  const card = slab(Color3.Red(), { width: 3, height: 2 }, 1, 1, 4);
  card.material.clipPlane = new Plane(1, 0, 0, -1);
  card.createInstance('').position.set(-2, -1.5, 3.999);
  await scene.whenReadyAsync();
  return {
    canvas,
    controls: createControls(camera),
    pick: createDepthPick(scene),
    draw: () => scene.render(),
  };
}
