// Three's PLY loader skips faces of more than four corners without a word, so they are looked for here.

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

export const isText = (header: string): boolean => /^\s*format\s+ascii/m.test(header);

/** For a type's name, a function that reads the next number. */
type Readers = (type: string) => () => number;

function textReaders(body: DataView): Readers {
  const words = new TextDecoder().decode(body).matchAll(/\S+/g);
  return () => () => {
    const { value } = words.next();
    if (!value) throw new RangeError('no more numbers');
    return Number(value[0]);
  };
}

function binaryReaders(body: DataView, isLittleEndian: boolean): Readers {
  let offset = 0;
  return (type) => {
    const [, , get, size] = TYPES.find(([old, sized]) => type === old || type === sized) ?? [];
    if (!get || !size) throw new Error(`it has a property of the unknown type "${type}"`);
    return () => {
      offset += size;
      return body[get](offset - size, isLittleEndian);
    };
  };
}

/**
 * The vertex indices of each face with more than four corners.
 *
 * @throws RangeError if the body ends before the last face.
 */
export function polygonsIn(header: string, body: DataView): number[][] {
  const readerOf = isText(header)
    ? textReaders(body)
    : binaryReaders(body, /^\s*format\s+binary_little/m.test(header));
  const polygons: number[][] = [];

  for (const element of header.split(/^\s*element\s+/m).slice(1)) {
    const [kind, count] = element.split(/\s+/);
    const properties = [...element.matchAll(/^\s*property\s+(?:list\s+(\S+)\s+)?(\S+)\s+(\S+)/gm)].map(
      ([, lengthType, type, name]) => ({
        readLength: lengthType ? readerOf(lengthType) : () => 1,
        read: readerOf(type),
        isCorners: kind === 'face' && /^vertex_ind(ex|ices)$/.test(name),
      }),
    );
    for (let left = properties.length && Number(count); left > 0; left--) {
      for (const { readLength, read, isCorners } of properties) {
        const values: number[] = [];
        for (let length = readLength(); length > 0; length--) values.push(read());
        if (isCorners && values.length > 4) polygons.push(values);
      }
    }
    if (kind === 'face') break;
  }
  return polygons;
}
