// Files and folders as real exporters and trainers leave them.
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { findPixels } from '../../support/browser.js';
import * as meshes from '../../support/meshes.js';
import {
  asChosen,
  chosenFiles,
  cloudPly,
  folderWith,
  photographedProject,
  under,
} from '../../support/projects.js';
import { CLOUD, ring } from '../../support/scans.js';
import { expectFramed, useViewer } from '../../support/viewer-page.js';

const openViewer = useViewer();
const { textFile } = meshes;

const edited = (file, change) => {
  const json = JSON.parse(file.buffer);
  change(json);
  return textFile(file.name, JSON.stringify(json));
};

/** Three logs a texture that it cannot load, which the viewer has put in a note. */
function forgiveTextures(page) {
  page.problems.splice(
    0,
    Infinity,
    ...page.problems.filter((text) => !text.includes("Couldn't load texture")),
  );
}

describe('a folder', () => {
  test('of Gaussian splatting shows its last trained cloud, framed without the strays', async () => {
    const dense = Array.from({ length: 2000 }, (_, i) => [Math.sin(i), Math.sin(2.3 * i), Math.cos(1.7 * i)]);
    const strays = [900, -700, 800].map((far) => [far, far / 2, -far]);
    const folder = folderWith({
      ...under('', chosenFiles(ring(8), 'splat')),
      cfg_args: 'Namespace(sh_degree=3)',
      'input.ply': cloudPly(CLOUD).buffer,
      'point_cloud/iteration_7000/point_cloud.ply': cloudPly(dense.slice(0, 500)).buffer,
      'point_cloud/iteration_30000/point_cloud.ply': cloudPly([...dense, ...strays]).buffer,
    });
    const page = await openViewer();
    await page.choose(folder, 1);
    expect(await page.status()).toMatch(/ · 8 cameras, 2,003 points$/);
    expect((await page.notes()).join()).toMatch(/Passed over: .*input.ply.*iteration_7000/);
    expect((await page.camera()).distance).toBeLessThan(40);
    expect((await page.red()).count).toBeGreaterThan(1000);
  });

  test("keeps its cameras beside another program's JSON", async () => {
    const page = await openViewer();
    const others = { 'args.json': '{"frames": 3}', 'results.json': '[{"id": 1, "psnr": 30}]' };
    await page.choose(folderWith({ ...under('', chosenFiles(ring(8), 'splat')), ...others }), 1);
    expect(await page.status()).toBe('cameras.json · 8 cameras');
  });

  test('opens the same from a zip, as macOS packs it, and one that unpacks past the limit is refused', async () => {
    const { files } = photographedProject();
    const packed = Object.entries({ ...files, '.DS_Store': Buffer.of(0) }).flatMap(([path, bytes]) => [
      [`scan/${path}`, bytes],
      [`__MACOSX/scan/._${path}`, Buffer.of(0)],
    ]);
    const page = await openViewer(asChosen({ name: 'scan.zip', bytes: zipSync(Object.fromEntries(packed)) }));
    expect(await page.status()).toMatch(/^scan.zip.* · 3 cameras, 1 point$/);
    await page.push('Next camera');
    await expect.poll(async () => (await page.green()).count).toBeGreaterThan(100);

    // The size stands in the entry's record in the directory.
    const bytes = Buffer.from(zipSync({ 'huge.stl': new Uint8Array(9) }, { level: 0 }));
    bytes.writeUInt32LE(600e6, bytes.indexOf('PK\x01\x02') + 24);
    await page.choose(asChosen({ name: 'huge.zip', bytes }));
    expect(await page.alert()).toBe(
      "Could not open huge.zip: it unpacks to 600 MB, and the viewer's limit is 500 MB.",
    );
  });
});

test("MeshLab's and Maya's materials, a PLY with normals twice and a padded STL all show", async () => {
  const [wall, , image] = meshes.texturedObj();
  const page = await openViewer();
  for (const lines of [
    ['Kd 1 0 0', 'Tr 1.000000'],
    ['Kd 0.00 0.00 0.00', 'map_Kd two tone.png'],
  ]) {
    await page.choose([wall, textFile('wall.mtl', 'newmtl paint', lines), image]);
    expect((await page.red()).count, lines[1]).toBeGreaterThan(15_000);
  }
  const normals = [...'xyz'].map((axis) => `property float n${axis}`);
  const stl = meshes.cubeStl();
  for (const [file, count] of [
    [{ ...stl, buffer: Buffer.concat([stl.buffer, Buffer.alloc(340)]) }, '12 triangles'],
    [
      textFile(
        'twice.ply',
        [
          'ply',
          'format ascii 1.0',
          'element vertex 3',
          ...[...'xyz'].map((axis) => `property double ${axis}`),
        ],
        [...normals, ...normals, 'element face 1', 'property list uchar int vertex_indices', 'end_header'],
        ['0 0 0', '1 0 0', '0 1 0'].map((corner) => `${corner} 0 0 1 0 0 1`),
        '3 0 1 2',
      ),
      '1 triangle',
    ],
  ]) {
    await page.choose(file);
    expect(await page.status()).toBe(`${file.name} · ${count}`);
    expect((await page.warm()).count).toBeGreaterThan(10_000);
  }
});

describe('a texture', () => {
  const [wall, library, image] = meshes.texturedObj();

  test('that is missing is named, and its namesake does not stand in', async () => {
    const page = await openViewer();
    const both = ['newmtl paint', 'map_Kd metal/diffuse.png', 'newmtl other', 'map_Kd wood/diffuse.png'];
    const files = { 'wall.obj': wall.buffer, 'wall.mtl': both.join('\n'), 'wood/diffuse.png': image.buffer };
    await page.choose(folderWith(files), 1);
    expect(await page.notes()).toEqual([expect.stringContaining('without metal/diffuse.png')]);
    expect((await page.red()).count).toBe(0);
  });

  test('that cannot be decoded is named', async () => {
    const page = await openViewer();
    for (const files of [[wall, library], meshes.texturedGltf().slice(0, 2)]) {
      await page.choose([...files, textFile(image.name, 'a TGA, perhaps')]);
      expect(await page.notes()).toEqual([expect.stringMatching(/tone.png is not an image/)]);
    }
    forgiveTextures(page);
  });

  test('of a PLY, or of a specular-glossiness material, is shown', async () => {
    const ply = textFile(
      'wall.ply',
      ['ply', 'format ascii 1.0', 'comment TextureFile two tone.png', 'element vertex 4'],
      [...'xyzst'].map((name) => `property float ${name}`),
      ['element face 1', 'property list uchar int vertex_indices', 'end_header'],
      ['0 0', '1 0', '1 1', '0 1'].map((corner) => `${corner} 0 ${corner}`),
      '4 0 1 2 3',
    );
    const [gltf, ...rest] = meshes.texturedGltf();
    const glossy = edited(gltf, (json) => {
      const name = 'KHR_materials_pbrSpecularGlossiness';
      json.extensionsUsed = json.extensionsRequired = [name];
      json.materials = [{ extensions: { [name]: { diffuseTexture: { index: 0 } } } }];
    });
    const page = await openViewer();
    for (const files of [
      [ply, image],
      [glossy, ...rest],
    ]) {
      await page.choose(files);
      expect((await page.red()).y, files[0].name).toBeLessThan((await page.green()).y - 100);
      expect((await page.red()).count).toBeGreaterThan(15_000);
    }
    expect(await page.notes()).toEqual([expect.stringContaining('specular-glossiness')]);
    await page.choose(ply);
    expect(await page.notes()).toEqual([expect.stringContaining('without two tone.png')]);
  });
});

test('polished metal is not black', async () => {
  const [gltf, buffer] = meshes.twoCubesGltf();
  const metal = edited(gltf, ({ materials }) =>
    Object.assign(materials[0].pbrMetallicRoughness, { metallicFactor: 1, roughnessFactor: 0 }),
  );
  const page = await openViewer([metal, buffer]);
  const black = findPixels(await page.still(), (r, g, b) => r + g + b < 60);
  expect((await page.red()).count).toBeGreaterThan(20_000);
  expect(black.count).toBeLessThan(100);
});

test('an OBJ that is cut off says so', async () => {
  const page = await openViewer();
  for (const [bytes, note] of [
    [8, 'is cut off in the middle of a line'],
    [70, 'may be cut off'],
  ]) {
    await page.choose(meshes.cutShort(meshes.redBoxObj(), bytes));
    expect(await page.notes()).toEqual([expect.stringContaining(note)]);
  }
});

test('what is no model is refused with the real cause', async () => {
  const [gltf, buffer] = meshes.twoCubesGltf();
  const page = await openViewer();
  for (const [files, cause] of [
    [
      [edited(gltf, ({ nodes }) => Object.assign(nodes[1], { mesh: 7 })), buffer],
      'nodes[1].mesh is 7, but "meshes" has 1 entry',
    ],
    [
      textFile(
        'scan.xyz',
        CLOUD.map((point) => point.join(' ')),
      ),
      'the viewer does not read .xyz files',
    ],
    [textFile('part.stl', '<!DOCTYPE html>', '<html>'.padEnd(400)), 'it is a web page'],
    [textFile('part.glb', 'version https://git-lfs.github.com/spec/v1'), 'it is a Git LFS pointer'],
  ]) {
    await page.choose(files);
    expect(await page.alert()).toContain(cause);
  }
});

test('there is a way back to the courtyard', async () => {
  const page = await openViewer(meshes.redBoxObj());
  await page.push('Back to the courtyard');
  expect(await page.status()).toMatch(/^Courtyard/);
  expectFramed(await page.warm());
});
