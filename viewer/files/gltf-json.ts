// What three's loader does not look for in a glTF's JSON.

// biome-ignore lint/suspicious/noExplicitAny: it is any JSON at all until it has been checked
type Json = Record<string, any>;

/** The list that each key's number is a place in. */
const LISTS: Record<string, string> = {
  scene: 'scenes',
  nodes: 'nodes',
  children: 'nodes',
  joints: 'nodes',
  mesh: 'meshes',
  skin: 'skins',
  camera: 'cameras',
  material: 'materials',
  attributes: 'accessors',
  indices: 'accessors',
  bufferView: 'bufferViews',
  buffer: 'buffers',
  index: 'textures',
  source: 'images',
};
const SHOWN = [
  'scene',
  'scenes',
  'nodes',
  'meshes',
  'skins',
  'materials',
  'textures',
  'accessors',
  'bufferViews',
];
const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';

/** @throws Error for a number that points past its list, where the loader would fail on `undefined`. */
export function checkIndices(json: Json): void {
  function check(value: unknown, place: string, list?: string): void {
    const { length = 0 } = json[list ?? ''] ?? {};
    if (typeof value === 'number' && list && !json[list]?.[value])
      throw new Error(
        `${place} is ${value}, but "${list}" has ${length} ${length === 1 ? 'entry' : 'entries'}`,
      );
    if (typeof value !== 'object' || !value) return;
    for (const [key, inner] of Object.entries(value)) {
      const isItem = Array.isArray(value) || place.endsWith('.attributes');
      if (key !== 'extras' && key !== 'extensions')
        check(
          inner,
          Array.isArray(value) ? `${place}[${key}]` : `${place}.${key}`,
          isItem ? list : LISTS[key],
        );
    }
  }
  for (const key of SHOWN) check(json[key], key, key === 'scene' ? LISTS[key] : undefined);
}

/** Gives specular-glossiness materials their colour and roughness, and tells whether there were any. */
export function approximateGlossiness(json: Json): boolean {
  const glossy: Json[] = (json.materials ?? []).filter(
    (material: Json) =>
      material.extensions?.[SPECULAR_GLOSSINESS] && !material.pbrMetallicRoughness?.baseColorTexture,
  );
  for (const material of glossy) {
    const {
      diffuseFactor,
      diffuseTexture,
      glossinessFactor = 0.5,
    } = material.extensions[SPECULAR_GLOSSINESS];
    material.pbrMetallicRoughness = {
      baseColorFactor: diffuseFactor,
      baseColorTexture: diffuseTexture,
      metallicFactor: 0,
      roughnessFactor: Math.max(1 - glossinessFactor, 0.3),
    };
  }
  return glossy.length > 0;
}

export const urisIn = ({ images = [], buffers = [] }: Json): string[] =>
  [...images, ...buffers].flatMap(({ uri = 'data:' }) => (uri.startsWith('data:') ? [] : uri));

/** A texture's image, as a user would know it. */
export function imageNameOf({ textures, images }: Json, texture: number): string {
  const { source } = textures[texture];
  const { uri = 'data:', name } = images?.[source] ?? {};
  return uri.startsWith('data:') ? (name ?? `Texture ${texture}`) : uri;
}
