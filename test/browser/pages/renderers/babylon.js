import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createControls } from 'eyepoint/babylon';

export function start(canvas, useRightHandedSystem) {
  const scene = Object.assign(new Scene(new Engine(canvas)), { useRightHandedSystem });
  scene.clearColor.set(0, 0, 0, 1);
  const controls = createControls(new FreeCamera('', Vector3.Zero(), scene));

  async function draw(balls) {
    for (const mesh of [...scene.meshes]) mesh.dispose();
    for (const { center, radius, color } of balls) {
      const mesh = CreateSphere('', { diameter: 2 * radius, segments: 12 }, scene);
      mesh.position.set(...center);
      mesh.material = new StandardMaterial('', scene);
      mesh.material.emissiveColor.set(...color);
    }
    controls.update(0);
    await scene.whenReadyAsync();
    scene.render();
  }
  return { camera: controls.camera, draw };
}
