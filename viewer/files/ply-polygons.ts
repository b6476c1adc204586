// Three's PLY loader skips faces of more than four corners without a word, so they are looked for here.
import { type PlyHeader, plyType } from '../../src/formats/parsing/ply-header.js';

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
    const { getter, size } = plyType(type) ?? {};
    if (!getter || !size) throw new Error(`it has a property of the unknown type "${type}"`);
    return () => {
      offset += size;
      return body[getter](offset - size, isLittleEndian);
    };
  };
}

/**
 * The vertex indices of each face with more than four corners.
 *
 * @throws RangeError if the body ends before the last face.
 */
export function polygonsIn({ isText, isLittleEndian, elements }: PlyHeader, body: DataView): number[][] {
  const readerOf = isText ? textReaders(body) : binaryReaders(body, isLittleEndian);
  const polygons: number[][] = [];

  for (const element of elements) {
    const isFace = element.name === 'face';
    const properties = element.properties.map(({ name, type, lengthType }) => ({
      readLength: lengthType ? readerOf(lengthType) : () => 1,
      read: readerOf(type),
      isCorners: isFace && /^vertex_ind(ex|ices)$/.test(name),
    }));
    for (let remaining = properties.length && element.count; remaining > 0; remaining--) {
      for (const { readLength, read, isCorners } of properties) {
        const values: number[] = [];
        for (let length = readLength(); length > 0; length--) values.push(read());
        if (isCorners && values.length > 4) polygons.push(values);
      }
    }
    if (isFace) break;
  }
  return polygons;
}
