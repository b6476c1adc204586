import { IcosahedronGeometry } from 'three';

/** Triangles as x, y, z, red, green, blue for each corner. */
export function verticesOf(balls) {
  const { array, count } = new IcosahedronGeometry(1, 3).getAttribute('position');
  const corner = ({ center, radius, color }, i) => [
    ...center.map((x, axis) => x + radius * array[3 * i + axis]),
    ...color,
  ];
  return Float32Array.from(
    balls.flatMap((ball) => Array.from({ length: count }, (_, i) => corner(ball, i)).flat()),
  );
}
