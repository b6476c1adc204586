// The opening scene, in metres with Y up.
import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  IcosahedronGeometry,
  LatheGeometry,
  Mesh,
  MeshLambertMaterial,
  Shape,
  Vector2,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Content } from './content.js';

const COLORS = {
  paving: 0xd9cfbf,
  inlay: 0xbfb19c,
  stone: 0xece0cb,
  roof: 0xc06a48,
  water: 0x5fa8c9,
  leaves: 0x5f8f55,
  wood: 0x85603f,
};

type Add = (color: keyof typeof COLORS, geometry: BufferGeometry) => void;

const BAY = 3;
const TERRACE = 1.26;

/** A box that stands on (x, y, z). */
const block = (width: number, height: number, depth: number, x: number, y: number, z: number) =>
  new BoxGeometry(width, height, depth).translate(x, y + height / 2, z);

/** A wall along X, pierced by round arches. */
function arcade(bays: number, height = 3.8): BufferGeometry {
  const half = (bays * BAY) / 2;
  const radius = 1.15;
  const outline = new Shape().moveTo(-half, 0);
  for (let middle = BAY / 2 - half; middle < half; middle += BAY) {
    outline.lineTo(middle - radius, 0).absarc(middle, 2.1, radius, Math.PI, 0, true);
    outline.lineTo(middle + radius, 0);
  }
  outline.lineTo(half, 0).lineTo(half, height).lineTo(-half, height);
  return new ExtrudeGeometry(outline, { depth: 0.5, bevelEnabled: false, curveSegments: 8 }).translate(
    0,
    0,
    -0.25,
  );
}

function addFloor(add: Add): void {
  add('paving', block(25, 0.1, 27, 0, -0.1, -1.5));
  for (let x = -6; x <= 6; x += 2) {
    for (let z = -2; z <= 10; z += 2) if ((x + z) % 4 === 0) add('inlay', block(2, 0.02, 2, x, 0, z));
  }
}

function addCloisters(add: Add): void {
  for (const side of [-1, 1]) {
    for (const x of [8.5, 11.5])
      add(
        'stone',
        arcade(5)
          .rotateY(Math.PI / 2)
          .translate(side * x, 0, 3.5),
      );
    add(
      'roof',
      block(4.2, 0.22, 15.6, 0, 0, 0)
        .rotateZ(side * 0.12)
        .translate(side * 10, 3.98, 3.5),
    );
    add('stone', block(0.5, 0.4, 15, side * 11.5, 3.8, 3.5));
  }
}

function addTerrace(add: Add): void {
  add('paving', block(23.5, TERRACE, 8, 0, 0, -10.5));
  for (let step = 1; step < 7; step++) add('stone', block(6, step * 0.18, 0.34, 0, 0, -4.29 - step * 0.34));
  for (const side of [-1, 1]) add('stone', block(8.5, 0.8, 0.3, side * 7.5, TERRACE, -6.65));
  add('stone', arcade(5).translate(4.25, TERRACE, -14));
  // A tower that one can walk through.
  for (let quarter = 0; quarter < 4; quarter++) {
    for (const y of [0, 3.8]) {
      const wall = arcade(1).translate(0.25, 0, 1.5);
      add('stone', wall.rotateY((quarter * Math.PI) / 2).translate(-8.5, TERRACE + y, -11.5));
    }
  }
  add('roof', new ConeGeometry(3, 2.2, 4).rotateY(Math.PI / 4).translate(-8.5, TERRACE + 8.7, -11.5));
}

function addGarden(add: Add): void {
  // biome-ignore format: the fountain's profile, as radius and height
  const profile = [[2, 0], [2, 0.6], [1.75, 0.6], [1.75, 0.2], [0.3, 0.2], [0.2, 1.3], [0.8, 1.6], [0, 1.6]];
  add(
    'stone',
    new LatheGeometry(
      profile.map(([x, y]) => new Vector2(x, y)),
      16,
    ).translate(0, 0, 4),
  );
  add('water', new CylinderGeometry(1.76, 1.76, 0.45, 16).translate(0, 0.225, 4));
  for (const [x, y, z] of [
    [-5.5, 0, -2.5],
    [5.5, 0, -2.5],
    [8.5, TERRACE, -10],
    [-5.5, 0, 9.5],
  ]) {
    add('wood', new CylinderGeometry(0.12, 0.18, 2.4, 7).translate(x, y + 1.2, z));
    add('leaves', new IcosahedronGeometry(1.3, 1).translate(x, y + 3.3, z));
  }
  for (const x of [-5.5, 5.5]) add('wood', block(0.55, 0.48, 2.4, x, 0, 4));
}

export function courtyard(): Content {
  const parts = new Map<keyof typeof COLORS, BufferGeometry[]>();
  const add: Add = (color, geometry) =>
    parts.set(color, [...(parts.get(color) ?? []), geometry.index ? geometry.toNonIndexed() : geometry]);
  for (const build of [addFloor, addCloisters, addTerrace, addGarden]) build(add);

  const object = new Group();
  for (const [color, geometries] of parts) {
    const mesh = new Mesh(mergeGeometries(geometries), new MeshLambertMaterial({ color: COLORS[color] }));
    mesh.geometry.computeVertexNormals();
    mesh.castShadow = mesh.receiveShadow = true;
    object.add(mesh);
  }
  return { object, isInMetres: true };
}
