import { DoubleSide, type Loader, LoadingManager, type MeshPhongMaterial, Texture } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { readImage } from './images.js';
import type { Shelf, Source } from './shelf.js';

/** Those options of a map that three's loader would take for part of the file's name. */
const UNKNOWN_OPTIONS =
  /\s-(blendu|blendv|cc|clamp|imfchan|texres|type|boost)\s+\S+|\s-t(\s+[-\d.]+){1,3}(?=\s)/g;

function visible(material: MeshPhongMaterial): MeshPhongMaterial {
  // MeshLab writes "Tr 1" for opaque.
  if (material.opacity === 0)
    Object.assign(material, { opacity: 1, transparent: material.alphaMap !== null });
  // Maya writes "Kd 0 0 0" where a texture gives the colour.
  if (material.map && material.color.getHex() === 0) material.color.setScalar(1);
  for (const [slot, value] of Object.entries(material))
    if (value instanceof Texture && !value.image) Object.assign(material, { [slot]: null });
  return material;
}

/** The materials of an OBJ file's libraries, by name, with such textures as are on the shelf. */
export async function readMaterials(
  libraries: string[],
  obj: Source,
  shelf: Shelf,
): Promise<Map<string, MeshPhongMaterial>> {
  const materials = new Map<string, MeshPhongMaterial>();
  const missing = new Set<string>();
  // One line may name one file with spaces in its name, or several files.
  const names = libraries.flatMap((line) => (shelf.find(line, obj) ? line : line.split(/(?<=\.mtl)\s+/i)));

  for (const name of new Set(names)) {
    const library = shelf.find(name, obj);
    if (!library) {
      missing.add(name);
      continue;
    }
    const paths = new Map<Texture, string>();
    // Three's own texture loader needs a page.
    const load = (path: string) => {
      const texture = new Texture();
      paths.set(texture, path);
      return texture;
    };
    const manager = new LoadingManager().addHandler(/./, { load } as unknown as Loader);
    const text = (await shelf.text(library)).replace(/\r\n?/g, '\n').replace(/\t/g, ' ');
    const loader = new MTLLoader(manager);
    loader.setMaterialOptions({ side: DoubleSide });
    const creator = loader.parse(text.replace(UNKNOWN_OPTIONS, ''), '');
    creator.preload();

    const firstWith = new Map<string, Texture>();
    for (const [texture, path] of paths) {
      const first = firstWith.get(path);
      if (first) texture.source = first.source;
      else {
        firstWith.set(path, texture);
        const file = shelf.find(path, library, [...paths.values()]);
        texture.image = file && (await readImage(file, shelf));
        if (!file) missing.add(path);
      }
    }
    for (const [key, material] of Object.entries(creator.materials))
      materials.set(key, visible(material as MeshPhongMaterial));
  }
  shelf.noteMissing(missing, obj);
  return materials;
}
