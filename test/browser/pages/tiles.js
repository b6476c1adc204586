// The set-up of docs/globe.md, over a tileset that is generated here: one coarse tile, and four with a tower each.
import { TilesRenderer, WGS84_ELLIPSOID } from '3d-tiles-renderer';
import { clipPlanes, flyTo, mapMode, project } from 'eyepoint';
import { createGlobe } from 'eyepoint/globe';
import { createControls, createPick } from 'eyepoint/three';
import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

/** New York, whose streets are under the ellipsoid. */
const SITE = { latitude: 40.75, longitude: -73.99, height: -30 };
const { degToRad, radToDeg } = THREE.MathUtils;
const frame = WGS84_ELLIPSOID.getEastNorthUpFrame(
  degToRad(SITE.latitude),
  degToRad(SITE.longitude),
  SITE.height,
  new THREE.Matrix4(),
);

/** glTF has Y up, so north is -Z. */
function boxAt(east, north, width, [bottom, top], color) {
  const geometry = new THREE.BoxGeometry(width, top - bottom, width).translate(
    east,
    (top + bottom) / 2,
    -north,
  );
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color }));
}

const files = new Map();
async function tileOf(uri, [east, north], half, geometricError, ...meshes) {
  files.set(uri, await new GLTFExporter().parseAsync(meshes, { binary: true }));
  const box = [east, north, 35, half, 0, 0, 0, half, 0, 0, 0, 45];
  return { content: { uri }, boundingVolume: { box }, geometricError };
}

const quarters = [
  [250, 250],
  [-250, 250],
  [250, -250],
  [-250, -250],
];
const children = await Promise.all(
  quarters.map((at, i) =>
    tileOf(`${i}.glb`, at, 250, 0, boxAt(...at, 500, [-10, 0], 'green'), boxAt(...at, 60, [0, 80], 'red')),
  ),
);
const coarse = await tileOf('root.glb', [0, 0], 500, 100, boxAt(0, 0, 1000, [-10, 0], 'blue'));
const root = { ...coarse, transform: frame.toArray(), refine: 'REPLACE', children };
files.set('tileset.json', JSON.stringify({ asset: { version: '1.1' }, geometricError: 1e6, root }));

const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas });
renderer.setSize(innerWidth, innerHeight, false);
const camera = new THREE.PerspectiveCamera(50);
const tiles = new TilesRenderer('generated/tileset.json');
tiles.registerPlugin({ fetchData: async (url) => new Response(files.get(url.split('/').pop())) });
tiles.setCamera(camera);
tiles.setResolutionFromRenderer(camera, renderer);
const scene = new THREE.Scene().add(tiles.group);

const earth = createGlobe();
const controls = createControls(camera, {
  element: canvas,
  globe: earth,
  mode: mapMode(),
  pick: createPick(tiles.group),
  features: [clipPlanes()],
});
controls.camera.setView(earth.viewWithTarget(controls.camera, { ...SITE, distance: 50_000 }));

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  controls.update(timer.update().getDelta());
  tiles.update();
  renderer.render(scene, camera);
});

Object.assign(window, {
  controls,
  shownTiles: () => [...tiles.visibleTiles].map(({ content }) => content.uri.split('/').pop()).sort(),
  flyIn: () =>
    flyTo(controls, earth.viewWithTarget(controls.camera, { ...SITE, distance: 1200, pitch: -1 }), {
      duration: 1,
    }),
  /** The pixel of a point that is given east, north and up of the site. */
  pixelOf: (...local) =>
    project(controls.camera, new THREE.Vector3(...local).applyMatrix4(frame)).slice(0, 2),
  /** Where the engine's camera is, by the tile renderer's own ellipsoid, and by ours. */
  places() {
    const { lat, lon, height } = WGS84_ELLIPSOID.getPositionToCartographic(camera.position, {});
    return [[radToDeg(lat), radToDeg(lon), height], Object.values(earth.placeOf(controls.camera.position))];
  },
});
