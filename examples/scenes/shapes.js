// Simple shapes, for any scene.
import * as THREE from 'three';

export const paint = (color) => new THREE.MeshLambertMaterial({ color });

/** Adds a box, by its size and the middle of its underside. */
export function addBox(parent, color, [width, height, depth], [x, y, z]) {
  const box = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), paint(color));
  box.position.set(x, y + height / 2, z);
  parent.add(box);
  return box;
}

/** A chequered square of ground, so that motion shows. */
export function createGround(size, tile, colors) {
  const [light, dark] = colors.map((color) => [color >> 16, (color >> 8) & 255, color & 255, 255]);
  const map = new THREE.DataTexture(Uint8Array.from([light, dark, dark, light].flat()), 2, 2);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true, generateMipmaps: true });
  map.minFilter = THREE.NearestMipmapLinearFilter;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(size / tile / 2);
  const square = new THREE.PlaneGeometry(size, size, 16, 16).rotateX(-Math.PI / 2);
  return new THREE.Mesh(square, new THREE.MeshLambertMaterial({ map }));
}
