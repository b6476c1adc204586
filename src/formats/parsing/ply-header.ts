// The header of a PLY file, which the readers of points and of meshes share.

interface PlyProperty {
  readonly name: string;
  readonly type: string;
  /** For a list: the type of the count that comes before its items. */
  readonly lengthType?: string;
}

interface PlyElement {
  readonly name: string;
  readonly count: number;
  readonly properties: readonly PlyProperty[];
}

export interface PlyHeader {
  /** In bytes, and so where the body starts. */
  readonly length: number;
  readonly isText: boolean;
  readonly isLittleEndian: boolean;
  readonly elements: readonly PlyElement[];
  /** The images that its comments name, as MeshLab writes them. */
  readonly textures: string[];
}

const MOST_BYTES = 2 ** 16;
/** A byte-order mark may come first. */
const HEADER = /^\W{0,3}ply(?=\s)[\s\S]*?[\r\n][ \t]*end_header(?:[ \t]*\r?\n|\s)?/;

/** Each type's two names, with its reader and its size in bytes. */
const TYPES = [
  ['char', 'int8', 'getInt8', 1],
  ['uchar', 'uint8', 'getUint8', 1],
  ['short', 'int16', 'getInt16', 2],
  ['ushort', 'uint16', 'getUint16', 2],
  ['int', 'int32', 'getInt32', 4],
  ['uint', 'uint32', 'getUint32', 4],
  ['float', 'float32', 'getFloat32', 4],
  ['double', 'float64', 'getFloat64', 8],
] as const;

/** A type's method on a `DataView`, and its size in bytes. Nothing for an unknown type. */
export function plyType(name: string) {
  const type = TYPES.find(([old, sized]) => name === old || name === sized);
  return type && { getter: type[2], size: type[3] };
}

function elementOf(text: string): PlyElement {
  const [name, count] = text.split(/\s+/);
  const properties = [...text.matchAll(/^[ \t]*property\s+(?:list\s+(\S+)\s+)?(\S+)\s+(\S+)/gm)].map(
    ([, lengthType, type, name]) => ({ name, type, lengthType }),
  );
  return { name, count: Math.max(Number.parseInt(count, 10) || 0, 0), properties };
}

/** Nothing if the bytes do not start with a whole header. */
export function readPlyHeader(bytes: Uint8Array): PlyHeader | undefined {
  // In this encoding a character is a byte.
  const [text] = new TextDecoder('latin1').decode(bytes.subarray(0, MOST_BYTES)).match(HEADER) ?? [];
  if (!text) return undefined;
  // Where lines end in a lone CR, an LF after the last is the body's first byte.
  const length = text.length - Number(/^[^\n]*\r\n$/.test(text));
  const names = new TextDecoder().decode(bytes.subarray(0, length));
  return {
    length,
    isText: /^[ \t]*format\s+ascii/m.test(text),
    isLittleEndian: !/^[ \t]*format\s+binary_big/m.test(text),
    elements: text
      .split(/^[ \t]*element\s+/m)
      .slice(1)
      .map(elementOf),
    textures: [...names.matchAll(/^[ \t]*comment[ \t]+TextureFile[ \t]+(.*\S)/gim)].map(([, name]) => name),
  };
}
