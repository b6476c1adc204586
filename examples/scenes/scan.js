// The room of splats as a mesh of Spark's. For a scan of your own, write `new SplatMesh({ url })`.
import { SplatMesh } from '@sparkjsdev/spark';
import * as THREE from 'three';
import { createRoom, upsideDown } from './splat-room.js';

export function meshOf({ positions, scales, rotations, opacities, colors }) {
  const [center, scale, rotation, color] = [
    new THREE.Vector3(),
    new THREE.Vector3(),
    new THREE.Quaternion(),
    new THREE.Color(),
  ];
  function constructSplats(splats) {
    splats.ensureSplats(opacities.length);
    for (const [i, opacity] of opacities.entries()) {
      center.fromArray(positions, 3 * i);
      scale.fromArray(scales, 3 * i);
      splats.pushSplat(
        center,
        scale,
        rotation.fromArray(rotations, 4 * i),
        opacity,
        color.fromArray(colors, 3 * i),
      );
    }
  }
  return new SplatMesh({ constructSplats });
}

export const mesh = meshOf(upsideDown(createRoom(60_000)));
