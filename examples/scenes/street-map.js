// A MapLibre map of made-up streets, which needs no network. There is no Eyepoint code here.
import { Map as MapLibre, MercatorCoordinate, setWorkerUrl } from 'maplibre-gl';
import 'maplibre-gl/dist/maplibre-gl.css';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url';
import * as THREE from 'three';

setWorkerUrl(workerUrl);
const SITE = [8.54, 47.37];
const origin = MercatorCoordinate.fromLngLat(SITE);
const metre = origin.meterInMercatorCoordinateUnits();

/** From metres round the site, with Y up and Z south, to the map's Mercator coordinates. */
export const toMercator = new THREE.Matrix4().set(
  metre,
  0,
  0,
  origin.x,
  0,
  0,
  metre,
  origin.y,
  0,
  metre,
  0,
  0,
  0,
  0,
  0,
  1,
);

export const placeOf = (east, south) =>
  new MercatorCoordinate(origin.x + east * metre, origin.y + south * metre).toLngLat().toArray();

const streets = [-60, -40, -20, 0, 20, 40, 60].flatMap((offset) => [
  [placeOf(offset + 10, -90), placeOf(offset + 10, 90)],
  [placeOf(-90, offset), placeOf(90, offset)],
]);

export const map = new MapLibre({
  container: document.querySelector('main'),
  center: SITE,
  zoom: 20.5,
  pitch: 58,
  bearing: -35,
  attributionControl: false,
  canvasContextAttributes: { antialias: true },
  style: {
    version: 8,
    sources: { streets: { type: 'geojson', data: { type: 'MultiLineString', coordinates: streets } } },
    layers: [
      { id: 'land', type: 'background', paint: { 'background-color': '#b5d69a' } },
      { id: 'streets', type: 'line', source: 'streets', paint: { 'line-color': '#fff', 'line-width': 60 } },
    ],
  },
});
await map.once('load');
