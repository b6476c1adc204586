import { LoadingManager, Mesh } from 'three';
import wasm from 'three/addons/libs/draco/gltf/draco_decoder.wasm?url';
import js from 'three/addons/libs/draco/gltf/draco_wasm_wrapper.js?url';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Content } from '../model.js';
import { suitToStage } from './plain-look.js';

const draco = new DRACOLoader().setDecoderPath({ js, wasm });

/** Buffers and textures are looked for by name among the files that came with it, and nowhere else. */
export async function parseGltf(bytes: ArrayBuffer, companions: File[]): Promise<Content> {
  const urls: string[] = [];
  const missing = new Set<string>();
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = url.split(/[\\/]/).at(-1) ?? url;
    const file = companions.find((file) => [file.name, encodeURI(file.name)].includes(name));
    if (!file) missing.add(name);
    urls.push(URL.createObjectURL(file ?? new Blob()));
    return urls[urls.length - 1];
  });
  const needs = () => `it needs ${[...missing].join(', ')}; choose or drop the files together`;

  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    const { scene } = await loader.parseAsync(bytes, '');
    if (!scene) throw new Error('it has no scene');
    scene.traverse((part) => part instanceof Mesh && suitToStage(part.material));
    return {
      object: scene,
      isInMetres: true,
      warning: missing.size > 0 ? `for its textures ${needs()}` : undefined,
    };
  } catch (error) {
    if (missing.size > 0) throw new Error(needs());
    if (error instanceof SyntaxError)
      throw new Error(`it is neither a GLB file nor valid JSON (${error.message})`);
    throw error instanceof RangeError ? new Error('it ends before the data that it declares') : error;
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}
