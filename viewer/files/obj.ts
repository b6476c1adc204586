import { Mesh, Points, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { triangulate } from './polygons.js';

/** Three's loader cuts every polygon into a fan, and draws an object that has one line as all lines. */
function withTrianglesOnly(text: string): string {
  const vertices: Vector3[] = [];
  const lines = text.replace(/\\\r?\n/g, ' ').split(/\r\n?|\n/);
  const rewritten = lines.map((line, number) => {
    const [keyword, ...words] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (keyword === 'v') {
      const vertex = new Vector3(Number(words[0]), Number(words[1]), Number(words[2]));
      if (!Number.isFinite(vertex.lengthSq()))
        throw new Error(`line ${number + 1} has a vertex that is not three numbers`);
      vertices.push(vertex);
    }
    if (keyword !== 'f') return keyword === 'l' || keyword === 'p' ? '' : line;
    const corners = words.map((word) => {
      const index = Number.parseInt(word, 10);
      const corner = vertices[index < 0 ? vertices.length + index : index - 1];
      if (corner) return corner;
      throw new Error(
        `line ${number + 1} names vertex ${word.slice(0, 20)}, but there are ${vertices.length} so far`,
      );
    });
    return triangulate(corners)
      .map((triangle) => `f ${triangle.map((i) => words[i]).join(' ')}`)
      .join('\n');
  });
  return rewritten.join('\n');
}

export const parseObj = (text: string): (Mesh | Points)[] =>
  new OBJLoader()
    .parse(withTrianglesOnly(text))
    .children.filter((part) => part instanceof Mesh || part instanceof Points);
