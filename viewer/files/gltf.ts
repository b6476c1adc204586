import { Light, LoadingManager, Mesh } from 'three';
import wasm from 'three/addons/libs/draco/gltf/draco_decoder.wasm?url';
import js from 'three/addons/libs/draco/gltf/draco_wasm_wrapper.js?url';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { Content } from '../scene/content.js';
import { suitToStage } from '../scene/plain-look.js';
import { approximateGlossiness, checkIndices, imageNameOf, urisIn } from './gltf-json.js';
import { undecodable } from './images.js';
import { nameOf, type Shelf, type Source, TOGETHER } from './shelf.js';

const draco = new DRACOLoader().setDecoderPath({ js, wasm });

/** Buffers and textures are looked for on the shelf, and nowhere else. */
export async function readGltf(source: Source, shelf: Shelf): Promise<Content> {
  const bytes = await shelf.bytes(source);
  const missing = new Set<string>();
  let uris: string[] = [];
  const manager = new LoadingManager().setURLModifier((uri) => {
    if (/^(data|blob):/.test(uri)) return uri;
    const found = shelf.find(uri, source, uris);
    if (!found) missing.add(uri);
    return found ? shelf.urlOf(found) : URL.createObjectURL(new Blob());
  });

  const prepare = ({ json }: GLTFParser) => ({
    name: 'EYEPOINT_prepare',
    async beforeRoot() {
      checkIndices(json);
      uris = urisIn(json);
      if (approximateGlossiness(json))
        shelf.notes.push(
          `${nameOf(source)} has specular-glossiness materials, which are shown by their diffuse colour.`,
        );
    },
  });

  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    const { scene, parser } = await loader.register(prepare).parseAsync(bytes, '');
    if (!scene) throw new Error('it has no scene');
    scene.traverse((part) => {
      if (part instanceof Mesh) suitToStage(part.material);
      // A file's lamps are in physical units, which would burn the picture out.
      if (part instanceof Light) part.intensity = 0;
    });
    const textures = await parser.getDependencies('texture');
    const lost = textures.flatMap((texture, i) => (texture ? [] : imageNameOf(parser.json, i)));
    shelf.notes.push(...[...new Set(lost)].filter((name) => !missing.has(name)).map(undecodable));
    shelf.noteMissing(missing, source);
    return { object: scene, isInMetres: true };
  } catch (error) {
    const needed = [...missing].join(', ');
    if (needed) throw new Error(`it needs ${needed}; ${TOGETHER}`);
    if (error instanceof SyntaxError)
      throw new Error(`it is neither a GLB file nor valid JSON (${error.message})`);
    if (/setKTX2Loader/.test(String(error)))
      throw new Error('its textures are KTX2, which the viewer cannot decode');
    throw error instanceof RangeError ? new Error('it ends before the data that it declares') : error;
  }
}
