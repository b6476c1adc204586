import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { drag, touchScreen } from '../../support/browser.js';
import { useUiPage } from '../../support/ui-page.js';

const open = useUiPage();
const PHONE = { viewport: { width: 320, height: 560 }, hasTouch: true, isMobile: true };
const DEGREE = Math.PI / 180;
const angles = (page) => page.atRest(() => camera.getAngles());

describe('the view cube', () => {
  test('each face looks from its side and fits the bounds, in any convention', async () => {
    const page = await open();
    const pairs = await page.evaluate(() =>
      ['openGL', 'unreal', 'blender', 'openCV', 'ned'].flatMap((name) => {
        setUp({}, { convention: conventions[name], position: [6, 5, 4] }, { reducedMotion: true });
        const bounds = { min: [1, 2, 3], max: [2, 4, 6] };
        attachViewCube(controls, container, { bounds });
        const pairs = [...container.lastChild.shadowRoot.querySelectorAll('button')].map((button) => {
          const wanted = camera.clone();
          wanted.setView(viewFrom(camera, button.textContent.toLowerCase(), { bounds, padding: 30 }));
          button.click();
          // Seen from its own side, a label is upright and not mirrored.
          const { a, b, c, d } = new DOMMatrix(getComputedStyle(button).transform);
          return [
            [camera.viewMatrix(), a, b, c, d],
            [wanted.viewMatrix(), 1, 0, 0, 1],
          ];
        });
        controls.dispose();
        return pairs;
      }),
    );
    expect(pairs.length).toBe(30);
    for (const [got, wanted] of pairs) expect(got).toBeNear(wanted, 1e-9);
  });

  test('an edge and a corner are pressed, a drag orbits, and the arrow keys step', async () => {
    const page = await open(() => {
      setUp({}, {}, { reducedMotion: true }, container);
      attachViewCube(controls, container);
    });
    const { x, y, width } = await page.button('Front').boundingBox();
    await page.mouse.click(x + width - 4, y + width / 2);
    expect(await angles(page)).toBeNear([-45 * DEGREE, 0, 0], 1e-9);
    await page.button('Front').press('Enter');
    await page.mouse.click(x + 4, y + 4);
    expect(await angles(page)).toBeNear([45 * DEGREE, -Math.atan(Math.SQRT1_2), 0], 1e-9);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowLeft');
    expect(await angles(page)).toBeNear([90 * DEGREE, 0, 0], 1e-9);
    await drag(page, [x + width / 2, y + width / 2], [-40, 24]);
    expect(await angles(page)).toBeNear([90 * DEGREE - 0.8, -0.48, 0], 1e-9);
    expect(await page.evaluate(() => camera.target)).toBeWithin([0, 0, 0], 1e-9);
  });

  test('a walker turns on the spot, a map stays above ground, and on a globe the top is the sky', async () => {
    const page = await open(() => {
      setUp({ mode: walkMode() }, {}, { reducedMotion: true });
      attachViewCube(controls, container, { bounds: { center: [0, 0, 0], radius: 1 } });
    });
    await page.button('Left').press('Enter');
    expect(await page.atRest(() => [camera.position, camera.forward])).toBeNear(
      [
        [0, 0, 10],
        [1, 0, 0],
      ],
      1e-9,
    );
    await page.evaluate(() => controls.setMode(mapMode({ maxTilt: 1 })));
    await page.button('Bottom').press('Enter');
    expect((await angles(page)).pitch).toBeNear(1 - Math.PI / 2, 1e-9);
    await page.evaluate(() => {
      controls.dispose();
      const globe = createGlobe();
      setUp({ globe, mode: mapMode() }, {}, { reducedMotion: true });
      camera.setView(
        globe.viewWithTarget(camera, { latitude: 50, longitude: 8, distance: 900, yaw: 2, pitch: -0.5 }),
      );
      attachViewCube(controls, container);
    });
    await page.button('Top').click();
    expect(await page.atRest(() => controls.globe.eyeOf(camera))).toBeWithin(
      [50, 8, 900, 0, -Math.PI / 2, 0],
      1e-5,
    );
  });
});

describe('the buttons', () => {
  test('zoom until a limit disables them, keep the focus, and go home', async () => {
    const page = await open(() => {
      setUp({ features: [limits({ distance: [5, 12] })] }, {}, { reducedMotion: true });
      attachButtons(controls, container);
    });
    const disabled = async () => [
      await page.atRest(() => camera.distance),
      await page.button('Zoom in').isDisabled(),
      await page.button('Zoom out').isDisabled(),
    ];
    await page.button('Zoom in').focus();
    for (let i = 0; i < 3; i++) await page.keyboard.press('Enter');
    expect(await disabled()).toEqual([expect.closeTo(5, 9), true, false]);
    await page.keyboard.press('Tab');
    for (let i = 0; i < 3; i++) await page.keyboard.press('Space');
    expect(await disabled()).toEqual([expect.closeTo(12, 9), false, true]);
    await page.button('Home').click();
    expect(await disabled()).toEqual([10, false, false]);
    await page.evaluate(() => Object.assign(controls, { enabled: false }) && 0);
    await page.button('Zoom in').click({ force: true });
    expect(await disabled()).toEqual([10, true, true]);
  });

  test('stop at the surface ahead, although the target is farther', async () => {
    const page = await open(() => {
      setUp({ pick: solidsOf(box(-1, -1, -1, 1, 1, 6)).pick, features: [limits({ distance: [2, 20] })] });
      attachButtons(controls, container);
    });
    for (let i = 0; i < 2; i++) await page.button('Zoom in').press('Enter');
    expect(await page.atRest(() => camera.position[2])).toBeNear(8, 1e-6);
    expect(await page.button('Zoom in').isDisabled()).toBe(true);
  });

  test('turn and pan by steps, have a compass on a map, and leave out what is not allowed', async () => {
    const page = await open(() => {
      setUp({}, {}, { reducedMotion: true });
      attachButtons(controls, container, { labels: { home: '<b>Start</b>' } });
    });
    const compass = page.button('Compass: face north');
    expect([
      await compass.count(),
      await page.button('Pan up').count(),
      await page.button('<b>Start</b>').count(),
    ]).toEqual([0, 0, 1]);
    for (const name of ['More moves', 'Pan up', 'Pan left']) await page.button(name).click();
    expect(await page.atRest(() => project(camera, [0, 0, 0]))).toBeWithin([460, 360, 10], 1e-6);
    for (const name of ['Turn right', 'Turn down']) await page.button(name).click();
    expect(await angles(page)).toBeNear([15 * DEGREE, -15 * DEGREE, 0], 1e-9);
    await page.evaluate(() => {
      attachment.setOptions({ allow: { pan: false } });
      controls.setMode(mapMode());
    });
    await compass.click();
    expect(await angles(page)).toBeNear([0, -15 * DEGREE, 0], 1e-9);
    expect(await page.button('Pan up').count()).toBe(0);
  });
});

test('the pivot is marked while a drag turns about it, and not in a pan', async () => {
  const page = await open(() => {
    setUp({ pick: solidsOf(box(-3, -3, -1, 3, 3, 1)).pick });
    attachPivot(controls, container);
  });
  const mark = page.locator('.pivot');
  for (const button of ['left', 'right']) {
    await page.mouse.move(450, 250);
    await page.mouse.down({ button });
    await page.mouse.move(480, 260, { steps: 3 });
    await page.evaluate(() => rest());
    if (button === 'left') expect(await mark.evaluate((mark) => centreOf(mark))).toBeWithin([450, 250], 0.1);
    else expect(await mark.isVisible()).toBe(false);
    await page.mouse.up({ button });
    expect(await mark.isVisible()).toBe(false);
  }
});

test('the scale bar is as long as its round length is at the target, at any scale and in either projection', async () => {
  const page = await open(() => {
    setUp();
    attachScaleBar(controls, container);
  });
  for (const [height, text, metres] of [
    [12, '2 m', 2],
    [0.3, '0.05 m', 0.05],
    [0.011, '2 mm', 0.002],
    [7e4, '10 km', 1e4],
  ]) {
    for (const isParallel of [false, true]) {
      await page.evaluate(
        ([height, isParallel]) => {
          camera.setDistance(height / 2);
          camera.setLens(isParallel ? orthographic({ height }) : perspective({ fovY: Math.PI / 2 }));
        },
        [height, isParallel],
      );
      const { width } = await page.getByRole('img', { name: `Scale: ${text}` }).boundingBox();
      expect(width).toBeWithin((600 * metres) / height, 0.05);
    }
  }
});

describe('the joystick', () => {
  test('walks while another finger looks round, and stops when it is lifted', async () => {
    const page = await open(() => {
      setUp({ mode: walkMode() });
      attachJoystick(controls, container);
    }, PHONE);
    const [x, y] = await page.locator('.joystick').evaluate((stick) => centreOf(stick));
    const touch = await touchScreen(page);
    await touch.down({ 0: [x, y] });
    await touch.move({ 0: [x, y - 80] });
    await expect.poll(() => page.evaluate(() => camera.position[2])).toBeLessThan(9.7);
    expect(await page.evaluate(() => camera.position[0])).toBeWithin(0, 1e-6);
    await touch.down({ 0: [x, y - 80], 1: [200, 200] });
    await touch.move({ 0: [x, y - 80], 1: [260, 200] });
    await expect.poll(() => page.evaluate(() => camera.position[0])).toBeGreaterThan(0.03);
    await touch.up();
    expect(await page.atRest(() => controls.active)).toBe(false);
  });

  test('gives its rates to onMove in place of the camera, by keys too, and zeros when it goes', async () => {
    const page = await open(() => {
      setUp();
      window.moves = [];
      window.detach = attachJoystick(controls, container, { onMove: (rates) => moves.push(rates) });
    });
    await page.locator('.joystick').focus();
    for (const key of ['ArrowUp', 'ArrowUp', 'ArrowLeft']) await page.keyboard.down(key);
    await page.evaluate(() => detach());
    expect(await page.evaluate(() => moves)).toBeNear([
      [0, 1],
      [-Math.SQRT1_2, Math.SQRT1_2],
      [0, 0],
    ]);
    expect(await page.atRest(() => camera.position)).toEqual([0, 0, 10]);
  });
});

describe('click to walk', () => {
  const inRoom = (pickKind, options) =>
    open(
      (pickKind) => {
        const { pick, cast } = solidsOf(ground(), box(-9, 0, 3, 9, 3, 4));
        const picks = { none: undefined, immediate: pick, late: (ray) => wait(3).then(() => pick(ray)) };
        const mode = walkMode({ speed: 20, ground: pick });
        setUp(
          { mode, pick: picks[pickKind], features: [collisions({ cast })] },
          { position: [0, 1.7, 10], target: [0, 0, 5] },
        );
        attachClickToWalk(controls, container);
      },
      { arg: pickKind, ...options },
    );
  const pixelOf = (page, point) => page.atRest((point) => project(camera, point).slice(0, 2), point);
  const eye = (page) => expect.poll(() => page.atRest(() => camera.position));

  test.each(['none', 'immediate', 'late'])(
    'with %s as its pick, a ring shows the place and a click leads there',
    async (kind) => {
      const page = await inRoom(kind);
      const pixel = await pixelOf(page, [1, 0, 6]);
      await page.mouse.move(...pixel);
      await expect
        .poll(() => page.locator('.ring path').evaluate((ring) => centreOf(ring)))
        .toBeWithin(pixel, 2);
      await page.mouse.click(...pixel);
      await eye(page).toBeWithin([1, 1.7, 6], 0.02);
    },
  );

  test('a tap on a wall leads to the floor before it, and a drag leads nowhere', async () => {
    const page = await inRoom('immediate', { hasTouch: true });
    await drag(page, [400, 400], [30, 0]);
    await eye(page).toBeWithin([0, 1.7, 10], 1e-6);
    await page.touchscreen.tap(...(await pixelOf(page, [0, 2, 4])));
    await eye(page).toBeWithin([0, 1.7, 4.51], 0.02);
  });

  test('the keyboard walks to the middle of the view, and in orbit mode nothing does', async () => {
    const page = await inRoom('immediate');
    await page.button('Walk ahead').press('Enter');
    await eye(page).toBeWithin([0, 1.7, 5], 0.01);
    await page.evaluate(() => controls.setMode(orbitMode()));
    await page.mouse.click(400, 590);
    await eye(page).toBeWithin([0, 1.7, 5], 0.01);
    expect(await page.button('Walk ahead').count()).toBe(0);
  });
});

describe('all of them together', () => {
  const everything = () => {
    setUp({ mode: mapMode() }, { position: [4, 5, 6] }, { reducedMotion: true });
    window.undos = [...attachAll(), addMarker({ position: [0, 0, 0], view: { yaw: 1 } }, 'span').detach];
  };

  test.each([{ colorScheme: 'light' }, { colorScheme: 'dark' }, { forcedColors: 'active' }])(
    'axe finds nothing with %o',
    async (media) => {
      const page = await open(everything, media);
      await page.button('More moves').click();
      await page.evaluate(axe.source);
      const { violations, passes } = await page.evaluate(() => window.axe.run());
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain('button-name');
      const colour = await page.locator('.bar').evaluate((bar) => getComputedStyle(bar).backgroundColor);
      expect(colour).toBe(media.colorScheme === 'dark' ? 'rgb(35, 39, 46)' : 'rgb(255, 255, 255)');
    },
  );

  test.each([
    [800, 600, { right: 300, bottom: 100 }],
    [320, 560, { top: 50 }],
    [360, 360, {}],
    [640, 240, { left: 100 }],
  ])(
    'at %i by %i on a touch screen they overlap neither each other nor the insets',
    async (width, height, insets) => {
      const page = await open(everything, { ...PHONE, viewport: { width, height } });
      await page.evaluate((insets) => camera.setInsets(insets), insets);
      await page.button('More moves').tap();
      const boxes = await page
        .locator('.cube, .bar, .steps, .joystick, .scale, .movers')
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
      const { left = 0, right = 0, top = 0, bottom = 0 } = insets;
      const overlap = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      expect(boxes.length).toBe(6);
      for (const box of boxes) {
        expect(
          Math.min(box.left - left, box.top - top, width - right - box.right, height - bottom - box.bottom),
        ).toBeGreaterThan(5);
        expect(boxes.filter((other) => overlap(box, other))).toEqual([]);
      }
    },
  );

  test('Tab reaches each, and shows where it is', async () => {
    const page = await open(everything);
    const stops = [];
    for (let i = 0; i < 14; i++) {
      await page.keyboard.press('Tab');
      stops.push(
        await page.evaluate(() => {
          const focused = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
          const isSeen =
            getComputedStyle(focused).opacity !== '0' && focused.getBoundingClientRect().height > 10;
          return isSeen && (focused.ariaLabel ?? focused.textContent).split(/[.:]/)[0];
        }),
      );
    }
    expect(stops.join()).toBe(
      '3D view,Joystick,Front,Back,Left,Right,Top,Bottom,Compass,Zoom in,Zoom out,Home,More moves,Mark',
    );
  });

  test.each(['detaching', 'dispose'])(
    'they cost nothing at rest, and %s leaves no element, rule or listener',
    async (how) => {
      const page = await open(() => {
        window.listeners = new Set();
        for (const [name, note] of [
          ['addEventListener', 'add'],
          ['removeEventListener', 'delete'],
        ]) {
          const real = EventTarget.prototype[name];
          EventTarget.prototype[name] = function (type, listener, ...rest) {
            listeners[note](listener);
            real.call(this, type, listener, ...rest);
          };
        }
      });
      await page.evaluate(everything);
      const left = await page.atRest(async (how) => {
        const real = requestAnimationFrame;
        let requests = 0;
        window.requestAnimationFrame = (callback) => ++requests && real(callback);
        await new Promise((resolve) => setTimeout(resolve, 200));
        const idleRequests = requests;
        if (how === 'dispose') controls.dispose();
        else for (const undo of [...undos, ...undos, attachment]) undo();
        return [
          idleRequests,
          container.innerHTML.replace(/<canvas.*canvas>/, ''),
          document.adoptedStyleSheets.length,
          listeners.size,
        ];
      }, how);
      expect(left).toEqual([0, '<span>Mark</span>', 0, 0]);
    },
  );

  test('a bad argument is named, and leaves nothing behind', async () => {
    const page = await open(() => setUp());
    const messages = await page.evaluate(() =>
      [
        () => attachViewCube(controls, canvas),
        () => attachViewCube(controls, container, { bounds: [1, 2] }),
        () => attachButtons(controls, container, { home: { positon: [0, 0, 0] } }),
        () => attachButtons(controls, container, { labels: { hom: 'x' } }),
        () => attachScaleBar(camera, container),
        () => attachMarker(controls, canvas, { position: [0, 0] }),
        () => attachJoystick(controls, null),
      ].map((attach) => {
        try {
          return attach();
        } catch ({ message }) {
          return message.split(' must')[0];
        }
      }),
    );
    expect(messages).toEqual([
      'container',
      'bounds',
      'home',
      'each key of labels',
      'controls',
      "a marker's position",
      'container',
    ]);
    expect(await page.evaluate(() => container.children.length)).toBe(1);
  });
});
