// Two painted panoramas, one by day and one by night. There is no camera code here.
import * as THREE from 'three';
import { scene } from './stage.js';

const [WIDTH, HEIGHT] = [2048, 1024];

function paintPanorama({ sky, hills, ground, light, seed }) {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext('2d');
  const fill = (color, draw) => {
    pen.fillStyle = color;
    pen.beginPath();
    draw();
    pen.fill();
  };
  const shade = pen.createLinearGradient(0, 0, 0, HEIGHT / 2);
  for (const [i, color] of sky.entries()) shade.addColorStop(i, color);
  fill(shade, () => pen.rect(0, 0, WIDTH, HEIGHT));
  fill(light, () => pen.ellipse(0.2 * WIDTH, 0.38 * HEIGHT, 22, 20, 0, 0, 7));
  for (const [layer, color] of hills.entries()) {
    fill(color, () => {
      pen.moveTo(0, HEIGHT);
      for (let x = 0; x <= WIDTH; x += 4) {
        const angle = (2 * Math.PI * x) / WIDTH + seed + layer;
        pen.lineTo(
          x,
          HEIGHT / 2 - (70 - 30 * layer) * (0.8 + 0.5 * Math.sin(5 * angle) + 0.25 * Math.sin(13 * angle)),
        );
      }
      pen.lineTo(WIDTH, HEIGHT);
    });
  }
  for (let row = 0; row < 16; row++)
    for (let column = 0; column < 32; column++)
      fill(ground[(row + column) % 2], () => pen.rect(column * 64, HEIGHT / 2 + 10 + row * 32, 64, 32));
  const texture = new THREE.CanvasTexture(canvas);
  return Object.assign(texture, {
    mapping: THREE.EquirectangularReflectionMapping,
    colorSpace: THREE.SRGBColorSpace,
  });
}

const PANORAMAS = {
  meadow: paintPanorama({
    sky: ['#3f86e0', '#d8ecff'],
    hills: ['#7f9fb8', '#4f8a58'],
    ground: ['#8fbf6a', '#82b25e'],
    light: '#fff6c8',
    seed: 0,
  }),
  dunes: paintPanorama({
    sky: ['#0d1240', '#e0785a'],
    hills: ['#5a3560', '#8a4a40'],
    ground: ['#c9955c', '#bd8850'],
    light: '#eef',
    seed: 2,
  }),
};

export function showPanorama(name) {
  scene.background = PANORAMAS[name];
}
