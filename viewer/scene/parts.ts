import { InstancedMesh, type Material, type Mesh, type Object3D, SkinnedMesh, Texture } from 'three';

const isDrawn = (part: Object3D): part is Mesh => 'geometry' in part;

export function drawnPartsOf(object: Object3D): Mesh[] {
  const parts: Mesh[] = [];
  object.traverse((part) => isDrawn(part) && parts.push(part));
  return parts;
}

export const texturesOf = (material: Material): Texture<ImageBitmap | null>[] =>
  Object.values(material).filter((value) => value instanceof Texture);

/** Frees what an object holds on the GPU, and its decoded images. */
export function disposeObject(object: Object3D): void {
  for (const part of drawnPartsOf(object)) {
    part.geometry.dispose();
    if (part instanceof InstancedMesh) part.dispose();
    if (part instanceof SkinnedMesh) part.skeleton.dispose();
    for (const material of [part.material].flat()) {
      for (const texture of texturesOf(material)) {
        texture.dispose();
        texture.image?.close();
      }
      material.dispose();
    }
  }
}
