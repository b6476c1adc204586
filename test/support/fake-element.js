// As much of an 800 x 600 element as the stand-ins and their originals need, for tests in Node.
export function fakeElement() {
  const ownerDocument = new EventTarget();
  const element = Object.assign(new EventTarget(), {
    ownerDocument,
    style: {},
    clientWidth: 800,
    clientHeight: 600,
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 800, height: 600 }),
    setPointerCapture() {},
    releasePointerCapture() {},
    setAttribute() {},
    removeAttribute() {},
  });

  /** Sends an event that bubbles to the document. */
  function send(type, [x, y] = [0, 0], fields = {}) {
    const place = {
      clientX: x,
      clientY: y,
      pageX: x,
      pageY: y,
      pointerId: 1,
      pointerType: 'mouse',
      button: 0,
      deltaMode: 0,
    };
    for (const target of [element, ownerDocument])
      target.dispatchEvent(Object.assign(new Event(type), place, fields));
  }

  function drag([x, y], [dx, dy], fields, afterEach) {
    send('pointerdown', [x, y], fields);
    for (const share of [0.5, 1]) {
      send('pointermove', [x + dx * share, y + dy * share], fields);
      afterEach?.();
    }
    send('pointerup', [x + dx, y + dy], fields);
  }
  return { element, send, drag };
}

/** camera-controls makes these, and Node has none. */
export class FakeRect {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    Object.assign(this, { x, y, width, height });
  }
  get left() {
    return this.x;
  }
  get top() {
    return this.y;
  }
  get right() {
    return this.x + this.width;
  }
  get bottom() {
    return this.y + this.height;
  }
}
