import { Group, Mesh, Points, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { linesIn } from '../../src/formats/parsing/files.js';
import type { Content } from '../scene/content.js';
import { plainMesh, plainPoints } from '../scene/plain-look.js';
import { readMaterials } from './mtl.js';
import { remarksOn, withoutBrokenEnd } from './obj-remarks.js';
import { triangulate } from './polygons.js';
import { nameOf, type Shelf, type Source } from './shelf.js';

/** A model that starts this far out, as a surveyed one does, would lose its detail to float32. */
const FAR = 1000;

/**
 * Three's loader cuts every polygon into a fan, draws an object that has one line as all lines, and rounds
 * coordinates to float32. So it is given triangles only, as offsets from an origin.
 */
function simplified(text: string): { text: string; origin: Vector3; remarks: string[] } {
  const vertices: Vector3[] = [];
  const origin = new Vector3();
  const used = new Set<Vector3>();
  let polylines = 0;
  const { lines, isBroken } = withoutBrokenEnd(linesIn(text.replace(/\\\r?\n/g, ' ')));
  const rewritten = lines.map((line, number) => {
    const words = line.replace(/#.*/, '').trim().split(/\s+/);
    const keyword = words.shift();
    if (keyword === 'v') {
      const vertex = new Vector3(Number(words[0]), Number(words[1]), Number(words[2]));
      if (!Number.isFinite(vertex.lengthSq()))
        throw new Error(`line ${number + 1} has a vertex that is not three numbers`);
      if (vertices.length === 0 && vertex.length() > FAR) origin.copy(vertex);
      vertices.push(vertex.sub(origin));
      if (origin.lengthSq() > 0) return ['v', ...vertex, ...words.slice(3)].join(' ');
    }
    if (keyword === 'l') polylines++;
    if (keyword !== 'f') return keyword === 'l' || keyword === 'p' ? '' : line;
    const corners = words.map((word) => {
      const index = Number.parseInt(word, 10);
      const corner = vertices[index < 0 ? vertices.length + index : index - 1];
      if (corner) return corner;
      throw new Error(
        `line ${number + 1} names vertex ${word.slice(0, 20)}, but there are ${vertices.length} so far`,
      );
    });
    for (const corner of corners) used.add(corner);
    if (corners.length === 3 && !line.includes('#')) return line;
    return triangulate(corners)
      .map((triangle) => `f ${triangle.map((i) => words[i]).join(' ')}`)
      .join('\n');
  });
  const endsInNewLine = /[\r\n]/.test(text.slice(-1));
  const remarks = remarksOn({
    vertices: vertices.length,
    used: used.size,
    polylines,
    isBroken,
    endsInNewLine,
  });
  return { text: rewritten.join('\n'), origin, remarks };
}

export function parseObj(given: string): {
  parts: (Mesh | Points)[];
  libraries: string[];
  origin: Vector3;
  remarks: string[];
} {
  const { text, origin, remarks } = simplified(given);
  const parsed = new OBJLoader().parse(text) as Group & { materialLibraries: string[] };
  const parts = parsed.children.filter((part) => part instanceof Mesh || part instanceof Points);
  return { parts, libraries: parsed.materialLibraries, origin, remarks };
}

export async function readObj(source: Source, shelf: Shelf): Promise<Content> {
  const { parts, libraries, origin, remarks } = parseObj(await shelf.text(source));
  shelf.notes.push(...remarks.map((remark) => `${nameOf(source)} ${remark}.`));
  const materials = await readMaterials(libraries, source, shelf);
  const object = new Group();
  object.position.copy(origin);
  for (const part of parts) {
    const shown = part instanceof Mesh ? plainMesh(part.geometry) : plainPoints(part.geometry);
    const [plain] = [shown.material].flat();
    const named = [part.material].flat().map(({ name }) => materials.get(name) ?? plain);
    // Scanners write vertex colours, and a library that only has a default.
    if (part instanceof Mesh && (!plain.vertexColors || part.geometry.hasAttribute('uv')))
      shown.material = named.length > 1 ? named : named[0];
    object.add(shown);
  }
  return { object };
}
