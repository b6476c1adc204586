import { ShapeUtils, Vector2, Vector3 } from 'three';

/** Twice a polygon's area, along its normal. It is right for concave ones too. */
export function areaVector(corners: Vector3[]): Vector3 {
  const spokes = corners.map((corner) => corner.clone().sub(corners[0]));
  return spokes.slice(1).reduce((sum, spoke, i) => sum.add(spokes[i].clone().cross(spoke)), new Vector3());
}

/** Cuts a polygon into triangles that face its way, as indices of its corners. A fan would cover a concave one's gaps. */
export function triangulate(corners: Vector3[]): number[][] {
  const fan = corners.slice(2).map((_, i) => [0, i + 1, i + 2]);
  if (fan.length < 2) return fan;
  const normal = areaVector(corners).normalize();
  const facing = (triangle: number[]) => areaVector(triangle.map((i) => corners[i])).dot(normal);
  if (!fan.some((triangle) => facing(triangle) < 0)) return fan;

  const across = new Vector3(...(Math.abs(normal.x) < 0.7 ? [1, 0, 0] : [0, 1, 0])).cross(normal);
  const along = normal.clone().cross(across);
  const flat = corners.map((corner) => new Vector2(corner.dot(across), corner.dot(along)));
  return ShapeUtils.triangulateShape(flat, []).map((triangle) =>
    facing(triangle) < 0 ? triangle.reverse() : triangle,
  );
}
